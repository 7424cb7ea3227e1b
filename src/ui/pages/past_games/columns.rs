//! The headings and rows of the table of past games. Each is a grid of equal units, so that they line up.

use std::iter::successors;

use gettextrs::{gettext, pgettext};
use gtk::accessible::Property;
use gtk::pango;
use gtk::prelude::*;
use saper::career::{Entry, Outcome, RankStatus};
use saper::statistics::{Column, SortOrder};
use saper::text::{self, Fill, Worded};

use crate::ui::app::dates::{self, ClockFormat};
use crate::ui::app::words;

/// The columns that there is room for. The one that is sorted by is always among them.
pub fn columns(is_narrow: bool, sorted: Column) -> Vec<Column> {
    let third =
        if matches!(sorted, Column::Outcome | Column::Time) { Column::Date } else { sorted };
    let fits =
        |column: &Column| !is_narrow || [Column::Outcome, Column::Time, third].contains(column);
    Column::ALL.into_iter().filter(fits).collect()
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

fn units(column: Column) -> i32 {
    match column {
        Column::Outcome | Column::Date | Column::Efficiency => 6,
        Column::Board => 7,
        Column::Time | Column::Mistakes => 5,
        Column::Bbbv | Column::Speed => 4,
    }
}

fn first_unit(column: Column, shown: &[Column]) -> i32 {
    shown.iter().copied().take_while(|&before| before != column).map(units).sum()
}

fn is_number(column: Column) -> bool {
    !matches!(column, Column::Outcome | Column::Date | Column::Board)
}

fn label(text: &str, column: Column, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().label(text).css_classes(classes);
    label.xalign(is_number(column).into()).ellipsize(pango::EllipsizeMode::End).build()
}

pub fn add_heading(header: &gtk::Grid, column: Column) -> gtk::Button {
    let button = gtk::Button::builder().css_classes(["flat"]).build();
    header.attach(&button, first_unit(column, &Column::ALL), 0, units(column), 1);
    button
}

pub fn update_headings(header: &gtk::Grid, columns: &[Column], order: SortOrder) {
    let buttons = successors(header.first_child(), WidgetExt::next_sibling);
    for (column, button) in
        Column::ALL.into_iter().zip(buttons.flat_map(Cast::downcast::<gtk::Button>))
    {
        // A hidden heading must leave no gap, even at the end.
        let first = if columns.contains(&column) { first_unit(column, columns) } else { 0 };
        if let Some(place) = header.layout_manager().map(|layout| layout.layout_child(&button)) {
            place.set_property("column", first);
        }
        let halign = if is_number(column) { gtk::Align::End } else { gtk::Align::Start };
        let face = gtk::Box::builder().halign(halign).build();
        face.append(&label(&title(column), column, &["caption-heading"]));
        let (arrow, state) = match order {
            _ if order.column != column => (None, gettext("Sort by this column")),
            SortOrder { descending: true, .. } => {
                (Some("pan-down-symbolic"), gettext("Sorted, descending"))
            }
            SortOrder { descending: false, .. } => {
                (Some("pan-up-symbolic"), gettext("Sorted, ascending"))
            }
        };
        if let Some(arrow) = arrow {
            let icon = gtk::Image::builder()
                .icon_name(arrow)
                .accessible_role(gtk::AccessibleRole::Presentation);
            face.append(&icon.build());
        }
        button.set_child(Some(&face));
        button.set_visible(columns.contains(&column));
        button.update_property(&[Property::Label(&title(column)), Property::Description(&state)]);
    }
}

/// All that a row shows.
#[derive(Clone, PartialEq)]
pub struct Line {
    pub game: Entry,
    pub columns: Vec<Column>,
    pub clock: ClockFormat,
}

impl Line {
    pub fn row(&self) -> gtk::ListBoxRow {
        let grid = gtk::Grid::builder().column_homogeneous(true).valign(gtk::Align::Center).build();
        for &column in &self.columns {
            let (text, note) = self.cell(column);
            let (first, units) = (first_unit(column, &self.columns), units(column));
            let height = if note.is_some() { 1 } else { 2 };
            grid.attach(
                &label(&words::or_dash(text), column, &["numeric"]),
                first,
                0,
                units,
                height,
            );
            if let Some(note) = note {
                grid.attach(&label(&note, column, &["caption", "dimmed"]), first, 1, units, 1);
            }
        }
        let row = gtk::ListBoxRow::builder().child(&grid).build();
        let others = Column::ALL
            .into_iter()
            .filter(|column| !matches!(column, Column::Outcome | Column::Time));
        let facts = others.filter_map(|column| {
            let (text, note) = self.cell(column);
            let value = [text?].into_iter().chain(note).collect::<Vec<_>>().join(" ");
            Some(words::named_value(&title(column), &value))
        });
        let description = facts.collect::<Vec<_>>().join(", ");
        row.update_property(&[Property::Label(&self.name()), Property::Description(&description)]);
        row
    }

    fn name(&self) -> String {
        let Entry { outcome, rank_status, time, .. } = self.game;
        let name = match (outcome, rank_status) {
            (Outcome::Won, RankStatus::Daily) => gettext("Daily board won in {time}"),
            (Outcome::Won, RankStatus::Unranked | RankStatus::LaterDaily) => {
                gettext("Won in {time}, unranked")
            }
            _ => return words::ending(outcome, time),
        };
        name.fill(&[("time", &text::seconds(time))])
    }

    /// A cell's text, and a note to go under it.
    fn cell(&self, column: Column) -> (Option<String>, Option<String>) {
        let game = &self.game;
        let text = match column {
            Column::Outcome => Some(outcome(game.outcome)),
            Column::Date => Some(dates::date_at(game.finished_at)),
            Column::Board => Some(words::board(game.category.params)),
            Column::Time => Some(text::seconds(game.time)),
            Column::Bbbv => Some(game.bbbv.to_string()),
            Column::Speed => game.bbbv_per_second().map(|rate| text::decimal(rate, 2)),
            Column::Efficiency => game.efficiency().map(|share| text::percent(share, 0)),
            Column::Mistakes => game.judgement.map(|judgement| judgement.mistakes.to_string()),
        };
        let note = match (column, game.rank_status) {
            (Column::Outcome, RankStatus::Daily) => Some(gettext("Daily Board")),
            (Column::Outcome, RankStatus::Unranked | RankStatus::LaterDaily) => {
                Some(gettext("Unranked"))
            }
            (Column::Date, _) => Some(self.clock.time_at(game.finished_at)),
            (Column::Board, _) => Some(game.category.mode.worded()),
            _ => None,
        };
        (text, note)
    }
}
