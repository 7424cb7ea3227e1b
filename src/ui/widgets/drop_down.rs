//! Drop-downs that fit a narrow window.

use gtk::prelude::*;
use gtk::{glib, pango};

use super::set_accessible_name;

/// Names a drop-down, and lets its button's label be cut short. The list keeps GTK's own rows.
pub fn prepare(drop_down: &gtk::DropDown, name: &str) {
    drop_down.set_list_factory(drop_down.factory().as_ref());
    drop_down.set_factory(Some(&shrinking_labels()));
    drop_down.set_tooltip_text(Some(name));
    set_accessible_name(drop_down, name);
}

pub fn set_choices(drop_down: &gtk::DropDown, choices: impl IntoIterator<Item = String>) {
    drop_down.set_model(Some(&gtk::StringList::from_iter(choices)));
}

fn shrinking_labels() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build();
        item.property_expression_weak("item").chain_property::<gtk::StringObject>("string").bind(
            &label,
            "label",
            glib::Object::NONE,
        );
        item.set_child(Some(&label));
    });
    factory
}
