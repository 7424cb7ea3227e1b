use std::io::{self, ErrorKind};

use gettextrs::{gettext, ngettext};

use super::{Fill, Worded};
use crate::formats::{CodeError, FormatError, MAX_MEGABYTES, Problem};

impl Worded for FormatError {
    fn worded(&self) -> String {
        match self {
            Self::Io(error) => error.worded(),
            Self::NotAFile => gettext("This is a device or a pipe, not a file."),
            Self::TooLarge => gettext("The file is larger than the limit of {size} MB.")
                .fill(&[("size", &MAX_MEGABYTES)]),
            Self::Empty => gettext("The file is empty."),
            Self::Unsupported { extension } => {
                gettext("Saper does not read or write .{extension} replays yet, only .rawvf ones.")
                    .fill(&[("extension", extension)])
            }
            Self::UnknownExtension => {
                gettext("The file’s name must end in .mine, .mbf, .abf or .rawvf.")
            }
            Self::UnknownContent => gettext("This is not a .mine, .mbf or .rawvf file."),
            Self::Broken { line: None, problem } => problem.worded(),
            Self::Broken { line: Some(line), problem } => {
                // Translators: {problem} is a whole sentence about that line of a file.
                gettext("Line {line}: {problem}")
                    .fill(&[("line", line), ("problem", &problem.worded())])
            }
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
            Self::NotACode => gettext("This is not a board code. A code begins with “saper1-”."),
            Self::Version => gettext("This board code is mistyped or needs a newer Saper."),
            Self::Damaged => gettext("This board code is mistyped or incomplete."),
        }
    }
}
