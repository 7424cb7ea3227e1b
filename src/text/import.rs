//! What an import has to report.

use gettextrs::{gettext, ngettext};

use super::{Fill, Worded};
use crate::import::{LEAST_UNPACK_LIMIT_MEGABYTES, Problem, UNPACK_RATIO};

impl Worded for Problem {
    fn worded(&self) -> String {
        match self {
            Self::Format(error) => error.worded(),
            Self::NoMoves => gettext("This file is not a replay: it has no moves."),
            Self::UnknownEnd => gettext("Saper cannot follow this game’s rules to its end."),
            Self::LoopOfLinks => gettext("This link leads round in a loop, so it was not followed."),
            Self::ArchiveInArchive => {
                gettext("An archive inside an archive is not opened. Unpack the outer one first.")
            }
            Self::UnpacksTooLarge => gettext(
                "The archive unpacks to more than the limit, which is {ratio} times its size or {size} MB, whichever is more.",
            )
            .fill(&[("ratio", &UNPACK_RATIO), ("size", &LEAST_UNPACK_LIMIT_MEGABYTES)]),
            Self::DamagedArchive => gettext("The archive is damaged or cut short."),
            Self::LockedArchive => gettext(
                "It needs a password, or is packed in a way that Saper does not know. Unpack it first.",
            ),
        }
    }
}

pub fn unreadable_files(count: usize) -> String {
    ngettext("{count} file could not be read.", "{count} files could not be read.", count as u32)
        .fill(&[("count", &count)])
}

pub fn nothing_to_import() -> String {
    gettext("No replays or saved games were found.")
}
