//! What cost most in one game, as sentences that lead to their moves.

use gtk::pango;
use gtk::prelude::*;
use saper::coach::{Advice, Habit};
use saper::text::coach;

/// More would not be read.
const MOST_SENTENCES: usize = 2;

/// Replaces the links in `links`. A click calls `follow` on `page`, which they do not keep alive.
pub fn show<Page: ObjectType>(
    links: &adw::WrapBox,
    advice: &[Advice],
    page: &Page,
    follow: fn(&Page, Habit),
) {
    while let Some(link) = links.first_child() {
        links.remove(&link);
    }
    for advice in advice.iter().take(MOST_SENTENCES) {
        let label = gtk::Label::builder().label(coach::in_this_game(advice)).xalign(0.0);
        let label = label.wrap(true).wrap_mode(pango::WrapMode::WordChar).build();
        let link = gtk::Button::builder().child(&label).css_classes(["link", "sentence"]).build();
        let (page, habit) = (page.downgrade(), advice.habit);
        link.connect_clicked(move |_| {
            if let Some(page) = page.upgrade() {
                follow(&page, habit);
            }
        });
        links.append(&link);
    }
    links.set_visible(!advice.is_empty());
}
