//! A player's name as it is typed.

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::career::{Player, Players};
use saper::text::Fill;

use super::common::{GO_AHEAD, ask, question};
use crate::ui::widgets::{say, set_accessible_name, set_css_class};

const MAX_LENGTH: usize = 40;

/// `None` is a blank name.
pub fn check(typed: &str) -> Result<Option<Player>, String> {
    let player = Player::typed(typed);
    if player.as_ref().is_none_or(|player| player.name().chars().count() <= MAX_LENGTH) {
        return Ok(player);
    }
    Err(ngettext(
        "Name must be at most {count} character long.",
        "Name must be at most {count} characters long.",
        MAX_LENGTH as u32,
    )
    .fill(&[("count", &MAX_LENGTH)]))
}

/// Asks for a name that no other player has, beginning with that of `old`.
pub async fn ask_for_new(
    parent: &impl IsA<gtk::Widget>,
    heading: &str,
    verb: &str,
    players: Players,
    old: Option<Player>,
) -> Option<Player> {
    let old_name = old.as_ref().and_then(|old| Player::typed(old.name())).unwrap_or_default();
    let entry = gtk::Entry::builder()
        .text(old_name.name())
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
            let (name, problem) = match check(&entry.text()) {
                Ok(Some(name)) if players.find(&name).is_some_and(|owner| Some(owner) != old) => {
                    (None, gettext("Another player has this name."))
                }
                Ok(name) => (name, String::new()),
                Err(problem) => (None, problem),
            };
            say(&error, &problem);
            set_css_class(entry, "error", !problem.is_empty());
            dialog.set_response_enabled(GO_AHEAD, name.is_some() && name != old);
        }
    ));
    ask(dialog, parent).await.then(|| Player::typed(&entry.text()))?
}
