use std::io::{self, ErrorKind};

use gettextrs::{gettext, ngettext};

use super::{Fill, Worded};
use crate::formats::{
    CodeError, Format, FormatError, MAX_EVENTS, MAX_MEGABYTES, MAX_PASTED, Part, Place, Problem,
};

impl Worded for FormatError {
    fn worded(&self) -> String {
        match self {
            Self::Io(error) => error.worded(),
            Self::NotAFile => gettext("This is a device or a pipe, not a file."),
            Self::TooLarge => gettext("The file is larger than the limit of {size} MB.")
                .fill(&[("size", &MAX_MEGABYTES)]),
            Self::TooManyEvents => ngettext(
                "The replay has more than the limit of {count} mouse event.",
                "The replay has more than the limit of {count} mouse events.",
                MAX_EVENTS as u32,
            )
            .fill(&[("count", &MAX_EVENTS)]),
            Self::Empty => gettext("The file is empty."),
            Self::OnlyRead(Format::Metasweeper) => {
                gettext("Saper reads .board files, but saves a board only as .mine or .mbf.")
            }
            Self::OnlyRead(format) => {
                gettext("Saper reads .{extension} replays, but saves a replay only as .rawvf.")
                    .fill(&[("extension", &format.extension())])
            }
            Self::UnknownExtension => {
                gettext("The file’s name must end in .mine, .mbf, .abf or .rawvf.")
            }
            Self::UnknownContent => {
                gettext("This is no board, position or replay that Saper knows.")
            }
            Self::Broken { place: None, problem } => problem.worded(),
            Self::Broken { place: Some(Place::Line(line)), problem } => {
                // Translators: {problem} is a whole sentence about that line of a file.
                gettext("Line {line}: {problem}")
                    .fill(&[("line", line), ("problem", &problem.worded())])
            }
            Self::Broken { place: Some(Place::Byte(offset)), problem } => {
                // Translators: {problem} is a whole sentence about that byte of a file.
                gettext("Byte {offset}: {problem}")
                    .fill(&[("offset", offset), ("problem", &problem.worded())])
            }
            Self::Code(error) => error.worded(),
            Self::Picture(error) => error.worded(),
            Self::PositionOnly => gettext(
                "This position does not say where all the mines are, so only a .mine file can hold it.",
            ),
            Self::NotStarted => gettext("There is no board to save until a cell has been opened."),
            Self::Record(_) => gettext("The record of this game is damaged."),
        }
    }
}

impl Worded for io::Error {
    fn worded(&self) -> String {
        match self.kind() {
            ErrorKind::NotFound => gettext("There is no such file or folder."),
            ErrorKind::IsADirectory => gettext("This is a folder, not a file."),
            ErrorKind::PermissionDenied => gettext("Permission was denied."),
            ErrorKind::ReadOnlyFilesystem => gettext("The disk is read-only."),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => gettext("The disk is full."),
            _ => gettext("The system reported an error: {cause}").fill(&[("cause", self)]),
        }
    }
}

impl Worded for Problem {
    fn worded(&self) -> String {
        let counts = |message: String, expected: &usize, found: &usize| {
            message.fill(&[("expected", expected), ("found", found)])
        };
        match self {
            Self::Header => gettext("The file must begin with WIDTHxHEIGHTxMINES, such as 9x9x10."),
            Self::Params(error) => error.worded(),
            Self::RowLength { expected, found } => {
                let message = ngettext(
                    "The row has {found} cell, but the width is {expected}.",
                    "The row has {found} cells, but the width is {expected}.",
                    *found as u32,
                );
                counts(message, expected, found)
            }
            Self::MissingRows { expected, found } => {
                let message = ngettext(
                    "The board has {found} row, but its height is {expected}.",
                    "The board has {found} rows, but its height is {expected}.",
                    *found as u32,
                );
                counts(message, expected, found)
            }
            Self::ExtraRow { expected } => {
                gettext("The file goes on after the last row; the height is {expected}.")
                    .fill(&[("expected", expected)])
            }
            Self::Character { column, found, allowed } => {
                gettext("Column {column} has “{found}”, but a cell must be one of these: {allowed}")
                    .fill(&[("column", column), ("found", &visible(*found)), ("allowed", allowed)])
            }
            Self::WrongNumber { column, shown, mines } => ngettext(
                "The {shown} in column {column} touches {mines} mine.",
                "The {shown} in column {column} touches {mines} mines.",
                u32::from(*mines),
            )
            .fill(&[("shown", shown), ("column", column), ("mines", mines)]),
            Self::MineCount { expected, found } => {
                let message = ngettext(
                    "The board has {found} mine, but the file declares {expected}.",
                    "The board has {found} mines, but the file declares {expected}.",
                    *found as u32,
                );
                counts(message, expected, found)
            }
            Self::Length { expected, found } => {
                let message = ngettext(
                    "The file has {found} byte, but should have {expected}.",
                    "The file has {found} bytes, but should have {expected}.",
                    *found as u32,
                );
                counts(message, expected, found)
            }
            Self::MineOutside { column, row } => {
                gettext("The mine in row {row}, column {column} lies outside the board.")
                    .fill(&[("row", row), ("column", column)])
            }
            Self::MineRepeated { column, row } => {
                gettext("The mine in row {row}, column {column} is listed twice.")
                    .fill(&[("row", row), ("column", column)])
            }
            Self::MissingKey { key } => {
                // Translators: {key} is an English word of the file format, such as “Width”.
                gettext("The replay has no “{key}:” line.").fill(&[("key", key)])
            }
            Self::Value { key } => {
                // Translators: {key} is an English word of the file format, such as “SquareSize”.
                gettext("“{key}” must be a whole number above 0.").fill(&[("key", key)])
            }
            Self::Event => {
                // Translators: leave “21.540 lr (126 15)” as it is.
                gettext("This is not an event like “21.540 lr (126 15)”.")
            }
            Self::SecondBoard => gettext("A replay with more than one board cannot be read."),
            Self::Unreadable { key } => {
                // Translators: {key} is an English word of the file format.
                gettext("The value of “{key}” cannot be read.").fill(&[("key", key)])
            }
            Self::AllMines => gettext("Every cell of the board is a mine."),
            Self::EndsEarly(Part::Header) => gettext("The header is cut short."),
            Self::EndsEarly(Part::Mines) => gettext("The list of mines is cut short."),
            Self::EndsEarly(Part::Events) => gettext("The list of events is cut short."),
            Self::Signature => gettext("The file does not begin as a replay of this format does."),
            Self::Version { version } => {
                gettext("Saper does not know version {version} of this format.")
                    .fill(&[("version", version)])
            }
            Self::Level { level } => {
                gettext("There is no level {level} in this format.").fill(&[("level", level)])
            }
            Self::Mode { mode } => {
                gettext("The game was played in mode {mode}, whose rules Saper cannot follow.")
                    .fill(&[("mode", mode)])
            }
            Self::NoSummary => {
                gettext("The game’s summary, which should follow the mines, is missing.")
            }
            Self::CellSize => gettext("The size of a cell is given as 0."),
            Self::FlagOutside { column, row } => {
                gettext("The flag in row {row}, column {column} lies outside the board.")
                    .fill(&[("row", row), ("column", column)])
            }
            Self::EventCode { code } => {
                gettext("There is no event with the code {code}.").fill(&[("code", code)])
            }
            Self::MissingLine { key } => {
                // Translators: {key} is an English word of the file format, such as “rows”.
                gettext("The file has no line “{key}”.").fill(&[("key", key)])
            }
            Self::NumberDisagrees { column, row, shown, mines } => ngettext(
                "The {shown} in row {row}, column {column} touches {mines} mine.",
                "The {shown} in row {row}, column {column} touches {mines} mines.",
                u32::from(*mines),
            )
            .fill(&[
                ("shown", shown),
                ("row", row),
                ("column", column),
                ("mines", mines),
            ]),
            Self::OpenMine { column, row } => {
                gettext("The cell in row {row}, column {column} is open, but has a mine.")
                    .fill(&[("row", row), ("column", column)])
            }
            Self::Array => gettext(
                "The array is cut short, or has something other than rows of whole numbers.",
            ),
            Self::UnevenRow { row, expected, found } => ngettext(
                "Row {row} has {found} cell, but the first has {expected}.",
                "Row {row} has {found} cells, but the first has {expected}.",
                *found as u32,
            )
            .fill(&[("row", row), ("found", found), ("expected", expected)]),
            Self::ArrayValue { column, row, found } => {
                // Translators: {found} is a number in an array.
                gettext("Row {row}, column {column} has {found}, which stands for no cell.")
                    .fill(&[("row", row), ("column", column), ("found", found)])
            }
        }
    }
}

/// Spells out a character that would not show, or that a terminal would obey.
fn visible(character: char) -> String {
    if character.is_ascii_graphic() { character.into() } else { character.escape_debug().collect() }
}

impl Worded for CodeError {
    fn worded(&self) -> String {
        match self {
            // Translators: leave “saper1-” as it is.
            Self::NotACode => gettext(
                "No board was found. Saper reads screenshots, its own codes, which begin with “saper1-”, and the boards, game IDs and links of several other programs.",
            ),
            Self::TooLong => gettext("The text is longer than the limit of {size} kB.")
                .fill(&[("size", &(MAX_PASTED / 1000))]),
            Self::Version => gettext("This board code is mistyped or needs a newer Saper."),
            Self::Damaged => gettext("This board code is mistyped or incomplete."),
            Self::Params(error) => error.worded(),
            Self::AllMines => Problem::AllMines.worded(),
            Self::Seed => gettext(
                "This is a random seed, which holds no board. Copy the game ID after the first click.",
            ),
            Self::IdLength { expected, found } => ngettext(
                "The game ID has {found} digit for its mines, but should have {expected}.",
                "The game ID has {found} digits for its mines, but should have {expected}.",
                *found as u32,
            )
            .fill(&[("expected", expected), ("found", found)]),
            Self::IdStart => {
                gettext("The game ID starts on a mine or outside the board, so it is mistyped.")
            }
            Self::LinkLacks(name) => {
                gettext("The link has no parameter “{name}”, so it holds no board.")
                    .fill(&[("name", name)])
            }
            // Translators: leave “b” as it is.
            Self::LinkSize => gettext("The link’s parameter “b” is not the size of a board."),
            Self::Analysis => gettext("The link’s position is mistyped or incomplete."),
            Self::LinkCharacter { place, found } => {
                // Translators: leave “m” and “v” as they are.
                gettext("Character {place} of the link’s parameter “m” is “{found}”, but must be a digit or a letter up to “v”.")
                    .fill(&[("place", place), ("found", &visible(*found))])
            }
        }
    }
}
