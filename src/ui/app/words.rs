//! Wording that several parts of the window share.

use std::time::Duration;

use gettextrs::{gettext, ngettext, pgettext};
use saper::career::{Category, Outcome, Player};
use saper::engine::{
    Cell, CellState, Grade, Mode, Origin, Params, ParamsError, ShownGrid, SizeLimit, Sketch, Status,
};
use saper::text::{self, Fill, Worded};

use super::actions::Action;
use super::board_keys::{BoardCommand, BoardKeys};
use super::dates;
use super::keyboard::key_label;

pub fn tagline() -> String {
    gettext("Clear the minefield by logic alone")
}

pub fn board(params: Params) -> String {
    params.preset().map_or_else(|| params.worded(), |preset| preset.worded())
}

/// Short enough for a subtitle at 360 px.
pub fn sketch(sketch: &Sketch) -> String {
    if sketch.mines.is_some() {
        return sketch.worded();
    }
    // Translators: the total of mines. Keep it short.
    gettext("{width}×{height}, total unknown")
        .fill(&[("width", &sketch.grid.width()), ("height", &sketch.grid.height())])
}

/// Only Fair can be Strict.
pub fn mode(mode: Mode, strict: bool) -> String {
    match mode {
        // Translators: the mode Fair, with its switch Strict on.
        Mode::Fair if strict => pgettext("mode", "Fair, Strict"),
        _ => mode.worded(),
    }
}

pub fn category(category: Category) -> String {
    text::list(&[board(category.params), category.mode.worded()])
}

pub fn game_title(origin: Origin, params: Params) -> String {
    match origin.day() {
        Some(day) => text::list(&[dates::short_date(day), gettext("Daily Board")]),
        None => board(params),
    }
}

/// A stored name may hold anything, or nothing, and GTK takes no NUL.
pub fn player(player: &Player) -> String {
    if player.is_blank() {
        gettext("Unnamed")
    } else {
        player.name().replace(char::is_control, " ")
    }
}

/// A figure, or a dash if it has no value.
pub fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| "–".to_owned())
}

pub fn named_value(name: &str, value: &str) -> String {
    // Translators: a figure with its name, such as “Games: 12”.
    gettext("{name}: {value}").fill(&[("name", &name), ("value", &value)])
}

/// How a game ended and when, such as “Won in 12.34 s”.
pub fn ending(outcome: Outcome, time: Duration) -> String {
    let sentence = match outcome {
        Outcome::Won => gettext("Won in {time}"),
        Outcome::Lost => gettext("Lost after {time}"),
        Outcome::GivenUp => gettext("Given up after {time}"),
    };
    sentence.fill(&[("time", &text::seconds(time))])
}

pub fn size_error(error: &ParamsError, limit: SizeLimit) -> String {
    let is_about_size = matches!(error, ParamsError::Width { .. } | ParamsError::Height { .. });
    if is_about_size && limit == SizeLimit::Standard {
        let advice = gettext("Large Boards in Preferences allows up to {max}.");
        format!("{} {}", error.worded(), advice.fill(&[("max", &SizeLimit::Large.max_side())]))
    } else {
        error.worded()
    }
}

pub fn cell_state(state: CellState) -> String {
    thread_local! {
        // Looked up once: a large board has thousands of these.
        static HIDDEN: String = pgettext("cell", "hidden");
        static EMPTY: String = pgettext("cell", "empty");
    }
    match state {
        CellState::Hidden => HIDDEN.with(String::clone),
        CellState::Flag => pgettext("cell", "flag"),
        CellState::Question => pgettext("cell", "question mark"),
        CellState::Open(0) => EMPTY.with(String::clone),
        CellState::Open(number) => number.to_string(),
        CellState::Mine => pgettext("cell", "mine"),
        CellState::Exploded => pgettext("cell", "exploded mine"),
        CellState::WrongFlag => pgettext("cell", "wrong flag"),
    }
}

pub fn cell_name(state: CellState, grid: ShownGrid, cell: Cell) -> String {
    thread_local! {
        // Looked up once: a large board names ten thousand cells at a time.
        // Translators: what a screen reader says for a cell, such as “flag, row 2, column 5”.
        static NAME: String = gettext("{state}, row {row}, column {column}");
    }
    let (row, column) = (grid.row(cell) + 1, grid.column(cell) + 1);
    NAME.with(|name| {
        name.fill(&[("state", &cell_state(state)), ("row", &row), ("column", &column)])
    })
}

pub fn place(grid: ShownGrid, cell: Cell) -> String {
    text::with_place(&gettext("Row {row}, column {column}."), grid, cell)
}

/// Fills `{key}` with the key that a command of the board has now.
pub fn with_key(message: &str, command: BoardCommand) -> String {
    let key = BoardKeys::present().accelerators(command).first().map(|key| key_label(key));
    message.fill(&[("key", &key.unwrap_or_default())])
}

/// The shortest key that asks for a hint now.
pub fn hint_key() -> String {
    Action::Hint.keys().last().map(key_label).unwrap_or_default()
}

/// The label of a button that offers a preset's total.
pub fn use_total(mines: usize) -> String {
    ngettext("Use {count} Mine", "Use {count} Mines", mines as u32).fill(&[("count", &mines)])
}

pub fn cells_opened(count: usize) -> String {
    ngettext("{count} cell opened", "{count} cells opened", count as u32).fill(&[("count", &count)])
}

pub fn outcome(status: Status) -> String {
    match status {
        Status::Won => gettext("You Won"),
        _ => gettext("Game Over"),
    }
}

pub fn streak(days: usize) -> String {
    ngettext("{count} day in a row", "{count} days in a row", days as u32).fill(&[("count", &days)])
}

pub fn promise(mode: Mode) -> String {
    match mode {
        Mode::Classic => gettext("The first click is never a mine"),
        Mode::Opening => gettext("The first click always opens an area"),
        Mode::NoGuess(None) => gettext("Logic alone always clears the board"),
        Mode::NoGuess(Some(Grade::Easy)) => gettext("One number at a time always shows the way"),
        Mode::NoGuess(Some(Grade::Medium)) => gettext("Some steps take two numbers together"),
        Mode::NoGuess(Some(Grade::Hard)) => gettext("Some steps take three numbers together"),
        Mode::NoGuess(Some(Grade::Fiendish)) => gettext("Some steps take four numbers or more"),
        Mode::NoGuess(Some(Grade::Diabolical)) => gettext("Many steps take three numbers or more"),
        Mode::Fair => gettext("A forced guess is always safe"),
    }
}
