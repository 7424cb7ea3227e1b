use crate::learn::Lesson;
use crate::solver::proof::Pattern;

/// A way to lose time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// Stopping at a pattern of several numbers.
    Pattern(Pattern),
    /// Stopping at forced guesses.
    Guessing,
    /// Going far away from a cell that was there for the taking.
    Jumps,
    IdleClicks,
    UnusedFlags,
    MissedChords,
}

impl Habit {
    /// Its kind in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pattern(_) => "pattern",
            Self::Guessing => "guessing",
            Self::Jumps => "jumps",
            Self::IdleClicks => "idle-clicks",
            Self::UnusedFlags => "unused-flags",
            Self::MissedChords => "missed-chords",
        }
    }

    /// The lesson whose exercises practise it, if one does.
    pub fn lesson(self) -> Option<Lesson> {
        match self {
            Self::Pattern(pattern) => Some(Lesson::Pattern(pattern)),
            Self::Guessing => Some(Lesson::SafestCell),
            Self::Jumps | Self::IdleClicks | Self::UnusedFlags | Self::MissedChords => None,
        }
    }
}
