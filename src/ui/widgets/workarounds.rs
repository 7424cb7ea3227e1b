//! Ways round faults and gaps of the toolkit. Each says which version makes it needless or, where
//! no fix is known, in which version it was met.

use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::{gdk, glib};

use super::set_css_class;

/// Gives the window the classes `dark` and `high-contrast`, for the style sheet.
///
/// Needless with GTK 4.20, which has media queries.
pub fn follow_style(window: &impl IsA<gtk::Widget>) {
    let (style, window) = (adw::StyleManager::default(), window.as_ref());
    for property in ["dark", "high-contrast"] {
        set_css_class(window, property, style.property(property));
        style.connect_notify_local(
            Some(property),
            glib::clone!(
                #[weak]
                window,
                move |style, _| set_css_class(&window, property, style.property(property))
            ),
        );
    }
}

/// The desktop's Reduced Motion, which is looked up by name as older toolkits lack it.
///
/// Needless with GTK 4.22.
pub fn wants_reduced_motion(settings: &gtk::Settings) -> bool {
    const PROPERTY: &str = "gtk-interface-reduced-motion";
    settings.has_property(PROPERTY)
        && glib::EnumValue::from_value(&settings.property_value(PROPERTY))
            .is_some_and(|(_, wish)| wish.nick() == "reduce")
}

/// Without a compositor GTK draws a frame inside the window, and counts it into the least size.
///
/// Met in GTK 4.18.
pub fn allow_for_frame(window: &impl IsA<gtk::Window>) {
    let (width, height) = window.as_ref().size_request();
    window.as_ref().connect_map(move |window| {
        if window.has_css_class("solid-csd") {
            let (side, top) = window.surface_transform();
            window.set_size_request(width + 2 * side as i32, height + 2 * top as i32);
        }
    });
}

/// Puts the focus back when it drops out of the window altogether, which GTK's menus do not expect
/// when Enter is pressed.
///
/// Met in GTK 4.18.
pub fn keep_focus_in(window: &impl IsA<gtk::Window>) {
    window.as_ref().connect_focus_widget_notify(|window| {
        if GtkWindowExt::focus(window).is_some() {
            return;
        }
        let window = window.clone();
        before_next_event(move || {
            if GtkWindowExt::focus(&window).is_none() && window.is_mapped() {
                window.child_focus(gtk::DirectionType::TabForward);
            }
        });
    });
}

/// A breakpoint hides its page for a frame, and so would send the focus to the header bar.
///
/// Met in libadwaita 1.7.
pub fn keep_focus_across_breakpoints(page: &impl IsA<adw::NavigationPage>) {
    let Some(bin) = page.child().and_downcast::<adw::BreakpointBin>() else {
        return;
    };
    bin.connect_current_breakpoint_notify(|bin| {
        let focus = bin.root().and_then(|root| root.focus());
        if let Some(focus) = focus.filter(|focus| focus.is_ancestor(bin)) {
            bin.add_tick_callback(move |_, _| {
                focus.grab_focus();
                glib::ControlFlow::Break
            });
        }
    });
}

/// Sets a class that changes sizes, from a breakpoint. A page that comes back into a resized window
/// is measured before GTK has dropped the sizes that it remembers, which then disagree with the new.
///
/// Met in libadwaita 1.7.
pub fn set_sizing_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    fn forget_sizes(widget: &gtk::Widget) {
        widget.queue_resize();
        for child in std::iter::successors(widget.first_child(), WidgetExt::next_sibling) {
            forget_sizes(&child);
        }
    }
    if widget.has_css_class(class) != on {
        set_css_class(widget, class, on);
        forget_sizes(widget.as_ref());
    }
}

/// Once a menu has closed GTK focuses its button, where the player's next Space would reopen it.
///
/// Met in GTK 4.18.
#[derive(Default)]
pub struct FocusBeforeMenu(Rc<glib::WeakRef<gtk::Widget>>);

impl FocusBeforeMenu {
    pub fn note(&self, button: &gtk::MenuButton) {
        self.0.set(button.root().and_then(|root| root.focus()).as_ref());
    }

    pub fn restore_after(&self, menu: &gtk::Popover) {
        let before = self.0.clone();
        let pass_on = glib::closure_local!(
            #[watch]
            menu,
            move |window: gtk::Window, _: glib::ParamSpec| {
                let focus = GtkWindowExt::focus(&window);
                if !menu.is_visible()
                    && focus.is_some_and(|focus| focus.parent() == menu.parent())
                    && let Some(widget) = before.upgrade()
                {
                    before.set(None);
                    widget.grab_focus();
                }
            }
        );
        if let Some(window) = menu.root() {
            window.connect_closure("notify::focus-widget", false, pass_on);
        }
    }
}

/// Shows a dialog, out of the way of two faults that come when the window is resized.
///
/// Met in libadwaita 1.7.
pub fn present(dialog: &impl IsA<adw::Dialog>, parent: &impl IsA<gtk::Widget>) {
    use adw::DialogPresentationMode::{Auto, BottomSheet, Floating};
    let dialog = dialog.as_ref();
    // Left to itself it swaps sheets in the middle of a layout, which moves the focus.
    if dialog.presentation_mode() == Auto {
        let is_small = parent.width() <= 450 || parent.height() <= 360;
        dialog.set_presentation_mode(if is_small { BottomSheet } else { Floating });
    }
    // A layout can end a closing dialog's animation, which frees what is being laid out. It is
    // held no longer than that, since its scrolling timers expect it on the screen or freed.
    dialog.connect_unmap(|dialog| {
        let held = dialog.clone();
        before_next_event(move || drop(held));
    });
    dialog.present(Some(parent));
}

/// Shows `page` with only `first` behind it. `replace` would do that at once, but it leaks a page
/// that is still sliding in.
///
/// Met in libadwaita 1.7.
pub fn show_over(
    navigation: &adw::NavigationView,
    first: &impl IsA<adw::NavigationPage>,
    page: &impl IsA<adw::NavigationPage>,
) {
    if navigation.previous_page(page).is_some() {
        navigation.pop_to_page(page);
    } else {
        navigation.pop_to_page(first);
        navigation.push(page);
    }
}

/// Calls it if a window that has just become inactive stays so. On X11 a menu takes the keyboard
/// from its window while it is open, and once more for an instant as it closes.
///
/// Needless with GTK 5, which drops X11.
pub fn if_still_inactive(window: &impl IsA<gtk::Window>, then: impl FnOnce() + 'static) {
    let window = window.as_ref().clone();
    WidgetExt::display(&window).sync();
    glib::idle_add_local_once(move || {
        if !window.is_active() && !super::is_in_popover(&window) {
            then();
        }
    });
}

/// On X11 a clipboard that has just changed seems empty until its new owner says what it offers.
///
/// Needless with GTK 5, which drops X11.
pub async fn wait_for_formats(clipboard: &gdk::Clipboard) {
    const PATIENCE: Duration = Duration::from_millis(500);
    const TRIES: u32 = 25;
    for _ in 0..TRIES {
        if !clipboard.formats().mime_types().is_empty() {
            return;
        }
        glib::timeout_future(PATIENCE / TRIES).await;
    }
}

/// The day on which the locale's week begins, from 1 for Monday. Only `GtkCalendar` knows it, and
/// shows it in its first heading.
///
/// Met in GTK 4.18.
pub fn first_weekday() -> i32 {
    fn first_heading(widget: gtk::Widget) -> Option<gtk::Label> {
        if widget.has_css_class("day-name") {
            return widget.downcast().ok();
        }
        std::iter::successors(widget.first_child(), WidgetExt::next_sibling).find_map(first_heading)
    }
    let heading = first_heading(gtk::Calendar::new().upcast()).map(|label| label.label());
    // That year began on a Monday.
    let name = |day| glib::DateTime::from_utc(2024, 1, day, 0, 0, 0.0).ok()?.format("%a").ok();
    (1..=7).find(|&day| heading.is_some() && name(day) == heading).unwrap_or(1)
}

/// A column view has no way to put a heading at the end of its column, over numbers.
///
/// Met in GTK 4.18.
pub fn align_headings(table: &gtk::ColumnView, alignments: impl IntoIterator<Item = gtk::Align>) {
    let first = table.first_child().and_then(|header| header.first_child());
    let faces = std::iter::successors(first, WidgetExt::next_sibling)
        .filter_map(|heading| heading.first_child());
    for (face, alignment) in faces.zip(alignments) {
        face.set_halign(alignment);
        // The sorting arrow keeps its room while it is hidden.
        if let Some(arrow) = face.last_child().filter(|_| alignment == gtk::Align::End) {
            arrow.insert_after(&face, gtk::Widget::NONE);
        }
    }
}

/// Calls it once the main loop has finished what it is doing, ahead of all input and timers.
fn before_next_event(then: impl FnOnce() + 'static) {
    glib::MainContext::default().spawn_local_with_priority(glib::Priority::HIGH, async { then() });
}
