use gettextrs::{gettext, ngettext};

use super::{Fill, Worded};
use crate::store::{Imported, LockHolder, RecoveredFrom, Recovery, StoreError};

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
            Self::InUse(holder) => holder.worded(),
            Self::NoSuchGame => gettext("This game is no longer in the history."),
            Self::BadRecord => gettext("The record of this game is damaged."),
            // Translators: {cause} is a message from the system, such as “disk I/O error”.
            Self::Other(cause) => {
                gettext("The saved games cannot be used: {cause}.").fill(&[("cause", cause)])
            }
        }
    }
}

impl Worded for LockHolder {
    fn worded(&self) -> String {
        let sentence = match (self.computer.is_empty(), self.display.is_empty()) {
            (true, _) => gettext("Another Saper is using the saved games."),
            (false, true) => {
                gettext("Another Saper is using the saved games, on the computer “{computer}”.")
            }
            // Translators: {display} names a login’s screen, such as “wayland-0” or “:1”.
            (false, false) => gettext(
                "Another Saper is using the saved games, on display “{display}” of the computer “{computer}”.",
            ),
        };
        sentence.fill(&[("computer", &self.computer), ("display", &self.display)])
    }
}

impl Worded for Recovery {
    fn worded(&self) -> String {
        let kept = self.kept as u32;
        let kept = ngettext("{count} game was kept.", "{count} games were kept.", kept);
        let lost = match self.lost {
            None => gettext("Any others were lost, and the file no longer tells how many."),
            Some(0) => gettext("No game was lost."),
            Some(count) => {
                ngettext("{count} game was lost.", "{count} games were lost.", count as u32)
                    .fill(&[("count", &count)])
            }
        };
        let source = match self.from {
            RecoveredFrom::WholeFile => gettext("Everything in the file could still be read."),
            RecoveredFrom::Backup => gettext("What could not be read was taken from the backup."),
            RecoveredFrom::PartOfFile => {
                gettext("Some daily results or progress in Learn may be missing.")
            }
        };
        let set_aside = gettext("The damaged file was kept as {path}.")
            .fill(&[("path", &self.set_aside.display())]);
        format!("{} {lost} {source}\n\n{set_aside}", kept.fill(&[("count", &self.kept)]))
    }
}

impl Worded for Imported {
    fn worded(&self) -> String {
        let Self { added, already_here, is_partial } = *self;
        let mut sentences = vec![match added {
            0 => gettext("No games were added."),
            _ => ngettext("{count} game was added.", "{count} games were added.", added as u32)
                .fill(&[("count", &added)]),
        }];
        if already_here > 0 {
            let count = already_here as u32;
            let known = ngettext(
                "{count} game was already here.",
                "{count} games were already here.",
                count,
            );
            sentences.push(known.fill(&[("count", &count)]));
        }
        if is_partial {
            sentences.push(gettext("The file is damaged, and part of it could not be read."));
        }
        sentences.join(" ")
    }
}

/// Why another Saper's database cannot be read for an import.
pub fn unreadable_import(error: &StoreError) -> String {
    match error {
        StoreError::Foreign => {
            gettext("This is not a file of saved games. Saper keeps those in “saper.db”.")
        }
        StoreError::Damaged => {
            gettext("This is not a file of saved games, or it is too damaged to read.")
        }
        StoreError::Unwritable => gettext("The file of saved games cannot be read."),
        error => error.worded(),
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
