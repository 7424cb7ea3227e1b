//! Keeps the keyboard's focus where GTK and libadwaita would drop it.

use adw::prelude::*;
use gtk::glib;

use super::task;

/// Puts the focus back when it drops out of the window altogether, which GTK's menus do not expect
/// when Enter is pressed.
pub fn keep_in(window: &impl IsA<gtk::Window>) {
    window.as_ref().connect_focus_widget_notify(|window| {
        if GtkWindowExt::focus(window).is_some() {
            return;
        }
        let window = window.clone();
        task::before_next_event(move || {
            if GtkWindowExt::focus(&window).is_none() && window.is_mapped() {
                window.child_focus(gtk::DirectionType::TabForward);
            }
        });
    });
}

/// A breakpoint hides its page for a frame, and so would send the focus to the header bar.
pub fn keep_across_breakpoints(page: &impl IsA<adw::NavigationPage>) {
    let Some(bin) = page.child().and_downcast::<adw::BreakpointBin>() else {
        return;
    };
    bin.connect_current_breakpoint_notify(|bin| {
        if let Some(focus) =
            bin.root().and_then(|root| root.focus()).filter(|it| it.is_ancestor(bin))
        {
            bin.add_tick_callback(move |_, _| {
                focus.grab_focus();
                glib::ControlFlow::Break
            });
        }
    });
}
