//! The cards that tell whether a player improves, and why they lose.

use std::time::Duration;

use gettextrs::{gettext, ngettext};
use gtk::pango;
use gtk::prelude::*;
use saper::statistics::{Losses, Measure, Point, Trend};
use saper::text::{self, Fill};

use super::chart::{Dot, MinesChart, Plot};
use crate::ui::app::{dates, words};

/// What a card shows, and what a screen reader says for it.
pub struct Card {
    pub content: gtk::Box,
    pub name: String,
    pub description: String,
}

pub fn title(measure: Measure) -> String {
    match measure {
        Measure::Time => gettext("Time"),
        Measure::Speed => gettext("Speed in 3BV/s"),
        Measure::Efficiency => gettext("Efficiency"),
        Measure::WinRate => gettext("Win Rate"),
        Measure::Mistakes => gettext("Mistakes a Game"),
    }
}

pub fn trend(measure: Measure, trend: Option<Trend>) -> Card {
    let title = title(measure);
    let Some((trend, (first, last))) = trend
        .as_ref()
        .and_then(|trend| Some((trend, trend.points.first().zip(trend.points.last())?)))
    else {
        return empty(&title, gettext("Nothing to show yet"));
    };
    let [earliest, latest, best] =
        [first.value, last.value, trend.best].map(|value| worded(measure, value));
    let run = trend.run as u32;
    let basis = match (run, measure.is_of_wins()) {
        (1, true) => gettext("Last win"),
        (1, false) => gettext("Last game"),
        (_, true) => ngettext("Last {count} win", "Last {count} wins", run),
        (_, false) => ngettext("Last {count} game", "Last {count} games", run),
    };
    let basis = basis.fill(&[("count", &run)]);
    let best = gettext("Best: {value}").fill(&[("value", &best)]);

    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(&line(&title, &latest, &["heading"]));
    content.append(&line(&best, &basis, &["caption", "dimmed"]));
    let (from, to) = (dates::date_at(first.at), dates::date_at(last.at));
    let dot =
        |&Point { game, at, place, value }| Dot { place, value, name: dates::date_at(at), game };
    content.append(&MinesChart::new(Plot {
        dots: trend.points.iter().map(dot).collect(),
        is_joined: true,
        worded: Box::new(move |value| worded(measure, value)),
    }));
    content.append(&line(&from, if to == from { "" } else { &to }, &["caption", "dimmed"]));
    // Translators: a screen reader says this for a chart, such as “Time went from 20.00 s to 12.34 s”.
    let name = gettext("{name} went from {first} to {last}");
    Card {
        content,
        name: name.fill(&[("name", &title), ("first", &earliest), ("last", &latest)]),
        description: best,
    }
}

pub fn losses(losses: Losses) -> Card {
    let (title, total) = (gettext("Losses"), losses.total());
    if total == 0 {
        return empty(&title, gettext("None so far"));
    }
    let mut causes = vec![
        (gettext("By a mistake"), losses.by_mistake),
        (gettext("By bad luck"), losses.by_bad_luck),
        (gettext("Given up"), losses.given_up),
    ];
    causes.extend((losses.unjudged > 0).then(|| (gettext("Not judged"), losses.unjudged)));
    let content = gtk::Box::new(gtk::Orientation::Vertical, 3);
    content.append(&line(&title, &total.to_string(), &["heading"]));
    let mut spoken = Vec::new();
    for (cause, count) in causes {
        let share = count as f64 / total as f64;
        let part = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .vexpand(true)
            .valign(gtk::Align::Center)
            .build();
        part.append(&line(
            &cause,
            &text::list(&[count.to_string(), text::share(share)]),
            &["caption"],
        ));
        let bar = gtk::ProgressBar::builder().fraction(share);
        part.append(&bar.accessible_role(gtk::AccessibleRole::Presentation).build());
        content.append(&part);
        spoken.push(words::named_value(&cause, &count.to_string()));
    }
    Card {
        content,
        name: words::named_value(&title, &total.to_string()),
        description: spoken.join(", "),
    }
}

pub fn worded(measure: Measure, value: f64) -> String {
    match measure {
        Measure::Time => text::seconds(Duration::from_millis(value as u64)),
        Measure::Speed => text::decimal(value, 2),
        Measure::Efficiency => text::efficiency(value),
        Measure::WinRate => text::share(value),
        Measure::Mistakes => text::decimal(value, 1),
    }
}

fn empty(title: &str, why: String) -> Card {
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(&line(title, "", &["heading"]));
    let label = gtk::Label::builder().label(&why).wrap(true).vexpand(true).css_classes(["dimmed"]);
    content.append(&label.build());
    Card { content, name: words::named_value(title, &why), description: String::new() }
}

/// One text at the start of a line and another at its end.
pub fn line(start: &str, end: &str, classes: &[&str]) -> gtk::Box {
    let line = gtk::Box::builder().spacing(6).css_classes(classes).build();
    let label = |text| gtk::Label::builder().label(text).ellipsize(pango::EllipsizeMode::End);
    // So that the cards' width does not depend on their words.
    line.append(&label(start).xalign(0.0).hexpand(true).max_width_chars(1).build());
    line.append(&label(end).css_classes(["numeric"]).build());
    line
}
