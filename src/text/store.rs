use gettextrs::{gettext, ngettext};

use super::{Fill, Worded};
use crate::store::StoreError;

impl Worded for StoreError {
    fn worded(&self) -> String {
        match self {
            Self::Newer => gettext("The saved games are from a newer version of Saper."),
            Self::Foreign => gettext("The file for saved games belongs to another app."),
            Self::Damaged => {
                gettext("The file of saved games is damaged and could not be repaired.")
            }
            Self::Full => gettext("The disk is full."),
            Self::Unwritable => gettext("The file of saved games or its folder cannot be written."),
            Self::Busy => gettext("Another app is using the saved games."),
            Self::NoSuchGame => gettext("This game is no longer in the history."),
            Self::BadRecord => gettext("The record of this game is damaged."),
            Self::NotOver => gettext("Only a finished game can go into the history."),
            Self::AlreadyEnded => gettext("This game has already ended."),
            // Translators: {cause} is a message from the system, such as “disk I/O error”.
            Self::Other(cause) => {
                gettext("The saved games cannot be used: {cause}.").fill(&[("cause", cause)])
            }
        }
    }
}

/// What an export has to say of the games that it could not read.
pub fn damaged_games(count: usize) -> String {
    ngettext(
        "{count} game is damaged, so some or all of its figures are missing.",
        "{count} games are damaged, so some or all of their figures are missing.",
        count as u32,
    )
    .fill(&[("count", &count)])
}
