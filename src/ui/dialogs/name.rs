//! A player's name as it is typed.

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::text::Fill;

use super::{GO_AHEAD, ask, question};
use crate::ui::app::games::Games;
use crate::ui::app::settings::as_typed;
use crate::ui::widgets::{say, set_accessible_name, set_css_class};

const MAX_LENGTH: usize = 40;

pub fn check(typed: &str) -> Result<String, String> {
    let name = as_typed(typed);
    if name.chars().count() <= MAX_LENGTH {
        return Ok(name);
    }
    Err(ngettext(
        "Name must be at most {count} character long.",
        "Name must be at most {count} characters long.",
        MAX_LENGTH as u32,
    )
    .fill(&[("count", &MAX_LENGTH)]))
}

/// Asks for a name that no player has, beginning with `old`.
pub async fn ask_for_new(
    parent: &impl IsA<gtk::Widget>,
    heading: &str,
    verb: &str,
    old: &str,
) -> Option<String> {
    let old = as_typed(old);
    let entry = gtk::Entry::builder()
        .text(&old)
        .placeholder_text(gettext("Name"))
        .activates_default(true)
        .build();
    set_accessible_name(&entry, &gettext("Name"));
    let error =
        gtk::Label::builder().wrap(true).xalign(0.0).css_classes(["error", "caption"]).build();
    let fields = gtk::Box::new(gtk::Orientation::Vertical, 6);
    fields.append(&entry);
    fields.append(&error);
    let dialog = question(heading, "", verb);
    dialog.set_extra_child(Some(&fields));
    dialog.set_focus(Some(&entry));
    dialog.set_response_enabled(GO_AHEAD, false);
    entry.connect_changed(glib::clone!(
        #[weak]
        dialog,
        move |entry| {
            let name = check(&entry.text());
            let is_taken = name.as_ref().is_ok_and(|name| Games::get().players().contains(name));
            let problem = match &name {
                Ok(name) if is_taken && *name != old => gettext("Another player has this name."),
                Ok(_) => String::new(),
                Err(problem) => problem.clone(),
            };
            say(&error, &problem);
            set_css_class(entry, "error", !problem.is_empty());
            dialog.set_response_enabled(
                GO_AHEAD,
                !is_taken && name.is_ok_and(|name| !name.is_empty()),
            );
        }
    ));
    ask(dialog, parent).await.then(|| as_typed(&entry.text()))
}
