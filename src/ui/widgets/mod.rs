//! What several pages share.

pub mod advice_links;
pub mod caption;
pub mod category_chooser;
pub mod contacts;
pub mod counters;
pub mod daily_result;
pub mod device;
pub mod drop_down;
pub mod figures;
pub mod files;
pub mod menu;
pub mod midnight;
pub mod presses;
pub mod rows;
pub mod workarounds;

use std::cell::RefCell;

use gtk::prelude::*;
use saper::career::GameId;

/// The window's action that shows its text in a toast.
pub const TOAST: &str = "toast.show";

/// The window's action that reviews a game of the history, given its id.
pub const REVIEW_GAME: &str = "history.review";

pub fn review_game(widget: &impl IsA<gtk::Widget>, id: GameId) {
    // A widget that can be clicked is in the window, which has the action.
    let _ = widget.activate_action(REVIEW_GAME, Some(&id.0.to_variant()));
}

pub fn toast(widget: &impl IsA<gtk::Widget>, message: &str) {
    if widget.activate_action(TOAST, Some(&message.to_variant())).is_err() {
        tracing::warn!(toast = message, "a toast came too late to be shown");
    }
}

/// Has a screen reader say something.
pub fn announce(widget: &impl IsA<gtk::Widget>, message: &str) {
    if let Some(window) = widget.root().and_downcast::<gtk::Window>() {
        window.announce(message, gtk::AccessibleAnnouncementPriority::Medium);
    }
}

pub fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

pub fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

/// Whether the focus is on the widget or inside it, also while the window is inactive.
pub fn holds_focus(widget: &impl IsA<gtk::Widget>) -> bool {
    let focus = widget.root().and_then(|root| root.focus());
    focus.is_some_and(|focus| focus == *widget.as_ref() || focus.is_ancestor(widget))
}

pub fn is_in_popover(window: &impl IsA<gtk::Window>) -> bool {
    let focus = GtkWindowExt::focus(window);
    focus.is_some_and(|focus| focus.ancestor(gtk::Popover::static_type()).is_some())
}

/// Sets a label, and has a screen reader say it if it is new.
pub fn say(label: &gtk::Label, message: &str) {
    if label.label() != message {
        label.set_label(message);
        if !message.is_empty() {
            announce(label, message);
        }
    }
}

/// Makes a widget the child that a property of its parent holds.
pub fn adopt(
    parent: &impl IsA<gtk::Widget>,
    slot: &RefCell<Option<gtk::Widget>>,
    child: Option<gtk::Widget>,
) {
    if let Some(old) = slot.replace(child.clone()) {
        old.unparent();
    }
    if let Some(child) = child {
        child.set_parent(parent);
    }
}

/// Allocates a child, mirrored in a right-to-left locale. One that needs more room sticks out.
pub fn place(child: &impl IsA<gtk::Widget>, x: i32, y: i32, width: i32, height: i32) {
    let Some(parent) = child.parent().filter(|_| child.should_layout()) else {
        return;
    };
    let width = width.max(child.measure(gtk::Orientation::Horizontal, -1).0);
    let height = height.max(child.measure(gtk::Orientation::Vertical, width).0);
    let x =
        if parent.direction() == gtk::TextDirection::Rtl { parent.width() - x - width } else { x };
    child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
}

/// Makes a button offer to pause, or else to play. An unchanged one is not laid out again.
pub fn show_play_or_pause(button: &gtk::Button, is_playing: bool, play_label: String) {
    let (icon, tooltip) = if is_playing {
        ("media-playback-pause-symbolic", gettextrs::gettext("Pause"))
    } else {
        ("media-playback-start-symbolic", play_label)
    };
    if button.icon_name().as_deref() != Some(icon) {
        button.set_icon_name(icon);
        button.set_tooltip_text(Some(&tooltip));
    }
}
