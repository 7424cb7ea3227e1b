//! The table's columns, and what a game shows and says in them.

use gettextrs::{gettext, pgettext};
use gtk::prelude::*;
use saper::career::{Entry, Outcome, RankStatus};
use saper::statistics::Column;
use saper::text::{self, Fill, Worded};

use super::model::MinesGameList;
use crate::ui::app::dates::{self, ClockFormat};
use crate::ui::app::words;
use crate::ui::widgets::set_css_class;

/// A narrow table has three columns, and the one that is sorted by is always among them.
pub fn is_shown(column: Column, is_narrow: bool, sorted: Column) -> bool {
    let third =
        if matches!(sorted, Column::Outcome | Column::Time) { Column::Date } else { sorted };
    !is_narrow || [Column::Outcome, Column::Time, third].contains(&column)
}

pub fn title(column: Column) -> String {
    match column {
        Column::Outcome => gettext("Outcome"),
        Column::Date => gettext("Date"),
        Column::Board => gettext("Board"),
        Column::Time => gettext("Time"),
        Column::Bbbv => gettext("3BV"),
        Column::Speed => gettext("3BV/s"),
        Column::Efficiency => gettext("Efficiency"),
        Column::Mistakes => gettext("Mistakes"),
    }
}

pub fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won => pgettext("game", "Won"),
        Outcome::Lost => pgettext("game", "Lost"),
        Outcome::GivenUp => pgettext("game", "Given Up"),
    }
}

pub fn view_column(
    list: MinesGameList,
    column: Column,
    clock: ClockFormat,
) -> gtk::ColumnViewColumn {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, cell| {
        if let Some(cell) = cell.downcast_ref::<gtk::ColumnViewCell>() {
            set_up_cell(&list, cell, column, clock);
        }
    });
    let view = gtk::ColumnViewColumn::new(Some(&title(column)), Some(factory));
    view.set_expand(has_note(column));
    // The page does the sorting, but only a column with a sorter has a heading that takes clicks.
    view.set_sorter(Some(&gtk::CustomSorter::default()));
    view
}

/// Gives each row its name and description for a screen reader.
pub fn row_factory(list: MinesGameList, clock: ClockFormat) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, row| {
        let Some(row) = row.downcast_ref::<gtk::ColumnViewRow>() else {
            return;
        };
        list.keep_filled(row, move |row, game| {
            let others = Column::ALL
                .into_iter()
                .filter(|column| !matches!(column, Column::Outcome | Column::Time));
            let facts = others.filter_map(|column| {
                let (text, note) = texts(game, column, clock);
                let value = [text?].into_iter().chain(note).collect::<Vec<_>>().join(" ");
                Some(words::named_value(&title(column), &value))
            });
            row.set_accessible_label(&row_name(game));
            row.set_accessible_description(&facts.collect::<Vec<_>>().join(", "));
        });
    });
    factory
}

pub fn alignment(column: Column) -> gtk::Align {
    if has_note(column) { gtk::Align::Start } else { gtk::Align::End }
}

fn has_note(column: Column) -> bool {
    matches!(column, Column::Outcome | Column::Date | Column::Board)
}

/// The texts are inscriptions, which unlike labels are not laid out until they are drawn.
fn set_up_cell(
    list: &MinesGameList,
    cell: &gtk::ColumnViewCell,
    column: Column,
    clock: ClockFormat,
) {
    let (least, natural) = match column {
        Column::Outcome | Column::Date | Column::Board => (7, 14),
        Column::Time => (8, 10),
        _ => (4, 5),
    };
    let line = |classes: &[&str]| {
        gtk::Inscription::builder()
            .css_classes(classes)
            .min_chars(least)
            .nat_chars(natural)
            .xalign((!has_note(column)).into())
            .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
            .build()
    };
    let (text, note) = (line(&["numeric"]), has_note(column).then(|| line(&["caption", "dimmed"])));
    let icon = (column == Column::Outcome)
        .then(|| gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).build());
    if let Some(note) = &note {
        let grid = gtk::Grid::builder().column_spacing(6).valign(gtk::Align::Center).build();
        text.set_hexpand(true);
        grid.attach(&text, 1, 0, 1, 1);
        grid.attach(note, 1, 1, 1, 1);
        if let Some(icon) = &icon {
            grid.attach(icon, 0, 0, 1, 1);
        }
        cell.set_child(Some(&grid));
    } else {
        cell.set_child(Some(&text));
    }
    list.keep_filled(cell, move |_, game| {
        let (main, under) = texts(game, column, clock);
        text.set_text(Some(&words::or_dash(main)));
        if let Some(note) = &note {
            note.set_visible(under.is_some());
            note.set_text(under.as_deref());
        }
        if let Some(icon) = &icon {
            icon.set_icon_name(Some(match game.outcome {
                Outcome::Won => "saper-safe-symbolic",
                Outcome::Lost => "saper-mine-symbolic",
                Outcome::GivenUp => "user-trash-symbolic",
            }));
            set_css_class(icon, "dimmed", game.outcome != Outcome::Won);
            set_css_class(&text, "heading", game.outcome == Outcome::Won);
        }
    });
}

fn row_name(game: &Entry) -> String {
    let Entry { outcome, rank_status, time, .. } = *game;
    let name = match (outcome, rank_status) {
        (Outcome::Won, RankStatus::Daily) => gettext("Daily board won in {time}"),
        (Outcome::Won, RankStatus::Unranked | RankStatus::Practice) => {
            gettext("Won in {time}, unranked")
        }
        _ if rank_status.is_imported() => {
            // Translators: {ending} is how a game ended, such as “Won in 12.34 s”.
            return gettext("{ending}, imported")
                .fill(&[("ending", &words::ending(outcome, time))]);
        }
        _ => return words::ending(outcome, time),
    };
    name.fill(&[("time", &text::seconds(time))])
}

/// A cell's text, and a note to go under it.
fn texts(game: &Entry, column: Column, clock: ClockFormat) -> (Option<String>, Option<String>) {
    let text = match column {
        Column::Outcome => Some(outcome(game.outcome)),
        Column::Date => Some(dates::date_at(game.finished_at)),
        Column::Board => Some(words::board(game.category.params)),
        Column::Time => Some(text::seconds(game.time)),
        Column::Bbbv => Some(game.bbbv.to_string()),
        Column::Speed => game.bbbv_per_second().map(|rate| text::decimal(rate, 2)),
        Column::Efficiency => game.efficiency().map(text::efficiency),
        Column::Mistakes => game.judgement.map(|judgement| judgement.mistakes.to_string()),
    };
    let note = match (column, game.rank_status) {
        (Column::Outcome, RankStatus::Daily) => Some(gettext("Daily Board")),
        (Column::Outcome, RankStatus::Unranked | RankStatus::Practice) => Some(gettext("Unranked")),
        (Column::Outcome, status) if status.is_imported() => Some(gettext("Imported")),
        (Column::Date, _) => Some(clock.time_at(game.finished_at)),
        (Column::Board, _) => Some(game.category.mode.worded()),
        _ => None,
    };
    (text, note)
}
