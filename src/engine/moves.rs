use std::time::Duration;

use super::Cell;

/// What a player has put on a closed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    Flag,
    Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Open(Cell),
    /// Opens a number's unflagged neighbours, if as many are flagged as it says.
    Chord(Cell),
    /// Names the new mark, so that a record does not depend on the Question Marks preference.
    Mark(Cell, Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub action: Move,
    /// The clock's reading, in whole milliseconds.
    pub time: Duration,
}

impl Move {
    pub fn cell(self) -> Cell {
        match self {
            Self::Open(cell) | Self::Chord(cell) | Self::Mark(cell, _) => cell,
        }
    }
}
