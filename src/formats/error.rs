use std::io;
use std::sync::Arc;

use crate::engine::{ParamsError, RecordError};

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error(transparent)]
    Io(Arc<io::Error>),
    #[error("not an ordinary file")]
    NotAFile,
    #[error("the file is larger than {} MB", super::MAX_MEGABYTES)]
    TooLarge,
    #[error("the file is empty")]
    Empty,
    #[error(".{extension} files are not supported yet")]
    Unsupported { extension: String },
    #[error("the file's name does not end in .mine, .mbf, .abf or .rawvf")]
    UnknownExtension,
    #[error("the file holds no board, position or replay")]
    UnknownContent,
    /// The line counts from 1; a binary file has none.
    #[error("{}{problem}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Broken { line: Option<usize>, problem: Problem },
    #[error("a position can only be saved as .mine")]
    PositionOnly,
    #[error("the mines have not been laid")]
    NotStarted,
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// What is wrong with a file's content. Columns and rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error("expected WIDTHxHEIGHTxMINES")]
    Header,
    #[error(transparent)]
    Params(ParamsError),
    #[error("the row has {found} cells instead of {expected}")]
    RowLength { expected: usize, found: usize },
    #[error("the board ends after {found} of {expected} rows")]
    MissingRows { expected: usize, found: usize },
    #[error("the board has more than {expected} rows")]
    ExtraRow { expected: usize },
    #[error("{found:?} in column {column} is not one of {allowed}")]
    Character { column: usize, found: char, allowed: &'static str },
    #[error("the {shown} in column {column} touches {mines} mines")]
    WrongNumber { column: usize, shown: u8, mines: u8 },
    #[error("the board has {found} mines instead of {expected}")]
    MineCount { expected: usize, found: usize },
    #[error("the file has {found} bytes instead of {expected}")]
    Length { expected: usize, found: usize },
    #[error("the mine in column {column}, row {row} is outside the board")]
    MineOutside { column: usize, row: usize },
    #[error("the mine in column {column}, row {row} is listed twice")]
    MineRepeated { column: usize, row: usize },
    #[error("there is no {key} line")]
    MissingKey { key: &'static str },
    #[error("{key} is not a positive whole number")]
    Value { key: &'static str },
    #[error("expected TIME ID (X Y)")]
    Event,
    #[error("the replay has a second board")]
    SecondBoard,
}

impl Problem {
    pub(super) fn at(self, line: usize) -> FormatError {
        FormatError::Broken { line: Some(line), problem: self }
    }
}

impl From<Problem> for FormatError {
    fn from(problem: Problem) -> Self {
        Self::Broken { line: None, problem }
    }
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}
