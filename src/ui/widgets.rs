//! Short forms of what is done to many widgets.

use gtk::prelude::*;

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
