//! The figures of a board, and a past game's row.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{glib, pango};
use saper::store::{Entry, Statistics};
use saper::text::{self, Fill};

use crate::ui::app::words;
use crate::ui::widgets::set_accessible_name;

pub fn figures(statistics: &Statistics) -> [gtk::FlowBoxChild; 6] {
    let time = |time: Option<_>| time.map_or_else(|| "–".to_owned(), text::seconds);
    let win_rate = statistics.wins as f64 / statistics.games.max(1) as f64;
    [
        figure(&gettext("Games"), &statistics.games.to_string()),
        figure(&gettext("Win Rate"), &text::percent(win_rate, 0)),
        figure(&gettext("Best Time"), &time(statistics.best)),
        figure(&gettext("Median Time"), &time(statistics.median)),
        figure(&gettext("Current Streak"), &statistics.streak.to_string()),
        figure(&gettext("Longest Streak"), &statistics.longest_streak.to_string()),
    ]
}

fn figure(name: &str, value: &str) -> gtk::FlowBoxChild {
    let label = |text, classes: [&str; 2]| {
        gtk::Label::builder().label(text).css_classes(classes).ellipsize(pango::EllipsizeMode::End)
    };
    let column = gtk::Box::new(gtk::Orientation::Vertical, 3);
    column.append(&label(value, ["title-2", "numeric"]).build());
    column.append(&label(name, ["caption", "dimmed"]).build());
    let card = gtk::FlowBoxChild::builder().child(&column).css_classes(["card"]).build();
    // Translators: a screen reader says this for a statistic, such as “Games: 12”.
    set_accessible_name(
        &card,
        &gettext("{name}: {value}").fill(&[("name", &name), ("value", &value)]),
    );
    card
}

pub fn past_game(entry: &Entry) -> adw::ActionRow {
    let title = match (entry.won, entry.ranked) {
        (true, true) => gettext("Won in {time}"),
        (true, false) => gettext("Won in {time}, unranked"),
        (false, _) => gettext("Lost after {time}"),
    };
    let date =
        glib::DateTime::from_unix_local(entry.finished_at).and_then(|date| date.format("%x %R"));
    let row =
        adw::ActionRow::builder().use_markup(false).subtitle_lines(1).activatable(true).build();
    row.set_title(&title.fill(&[("time", &text::seconds(entry.metrics.time))]));
    row.set_subtitle(&words::list(&[
        date.unwrap_or_default().into(),
        words::player(&entry.player),
    ]));
    let icon = |name| {
        gtk::Image::builder()
            .icon_name(name)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build()
    };
    row.add_prefix(&icon(if entry.won { "saper-flag-symbolic" } else { "saper-mine-symbolic" }));
    row.add_suffix(&icon("go-next-symbolic"));
    row
}
