//! The cards of a player's records. Each record opens its game.

use gettextrs::gettext;
use gtk::pango;
use gtk::prelude::*;
use saper::career::Entry;
use saper::statistics::{Measure, Records};
use saper::text::{self, Fill};

use super::chart::{Dot, MinesChart, Plot};
use super::trends::{Card, line, title, worded};
use crate::ui::app::{dates, words};
use crate::ui::widgets::{REVIEW_GAME, set_accessible_name};

/// None while there are no records.
pub fn cards(records: &Records) -> Vec<Card> {
    match (records.by_3bv.first_key_value(), records.by_3bv.last_key_value()) {
        (Some((&lowest, _)), Some((&highest, _))) => {
            vec![table(records), by_3bv(records, lowest, highest)]
        }
        _ => Vec::new(),
    }
}

fn table(records: &Records) -> Card {
    let label = |text: &str| gtk::Label::builder().label(text).ellipsize(pango::EllipsizeMode::End);
    let styles = [(false, gettext("With Flags")), (true, gettext("No Flags"))];
    let grid = gtk::Grid::builder().column_spacing(6).row_spacing(3).build();
    for (column, (_, style)) in (1..).zip(&styles) {
        grid.attach(&label(style).css_classes(["caption", "dimmed"]).build(), column, 0, 1, 1);
    }
    for (row, measure) in (1..).zip(Records::MEASURES) {
        grid.attach(&label(&title(measure)).xalign(0.0).hexpand(true).build(), 0, row, 1, 1);
        for (column, (no_flag, style)) in (1..).zip(&styles) {
            let name = text::list(&[title(measure), style.clone()]);
            grid.attach(
                &button(&name, measure, records.best(measure, *no_flag)),
                column,
                row,
                1,
                1,
            );
        }
    }
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(&grid);
    Card { content, name: gettext("Records"), description: String::new() }
}

fn button(name: &str, measure: Measure, holder: Option<&Entry>) -> gtk::Button {
    let value = words::or_dash(
        holder.and_then(|game| measure.value(game)).map(|value| worded(measure, value)),
    );
    let label =
        gtk::Label::builder().label(&value).accessible_role(gtk::AccessibleRole::Presentation);
    let button =
        gtk::Button::builder().child(&label.build()).css_classes(["flat", "numeric"]).build();
    set_accessible_name(&button, &words::named_value(name, &value));
    match holder {
        Some(game) => {
            let imported = game.rank_status.is_imported().then(|| gettext("Imported"));
            let facts: Vec<_> =
                [dates::date_at(game.finished_at)].into_iter().chain(imported).collect();
            button.set_tooltip_text(Some(&text::list(&facts)));
            button.set_action_target(Some(game.id.0));
            button.set_action_name(Some(REVIEW_GAME));
        }
        None => button.set_sensitive(false),
    }
    button
}

fn by_3bv(records: &Records, lowest: u32, highest: u32) -> Card {
    let name_of = |bbbv: u32| gettext("3BV {number}").fill(&[("number", &bbbv)]);
    let dot = |game: &Entry| Dot {
        place: f64::from(game.bbbv - lowest) / f64::from((highest - lowest).max(1)),
        value: game.time.as_millis() as f64,
        name: name_of(game.bbbv),
        game: game.id,
    };
    let (name, content) =
        (gettext("Best Time for Each 3BV"), gtk::Box::new(gtk::Orientation::Vertical, 0));
    content.append(&line(&name, "", &["heading"]));
    content.append(&MinesChart::new(Plot {
        dots: records.by_3bv.values().map(dot).collect(),
        is_joined: false,
        worded: Box::new(|value| worded(Measure::Time, value)),
    }));
    let end = if highest > lowest { name_of(highest) } else { String::new() };
    content.append(&line(&name_of(lowest), &end, &["caption", "dimmed"]));
    Card { content, name, description: String::new() }
}
