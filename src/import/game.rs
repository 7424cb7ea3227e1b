//! A replay as a game for the history.

use super::source::{Problem, Source, Unreadable};
use crate::career::Player;
use crate::engine::{Help, Origin, Record};
use crate::formats::{self, Document, FormatError, Replay};
use crate::store::ImportedGame;

pub struct FoundGame {
    /// The name in the file, which may be blank.
    pub player: Player,
    pub game: ImportedGame,
}

/// `None` for a file that was not known to be a replay, and is none.
pub(super) fn read(source: Source) -> Option<Result<FoundGame, Unreadable>> {
    let Source { name, modified, format, bytes } = source;
    let found = match formats::read(&bytes, format) {
        Ok(Document::Replay(replay)) => of_replay(*replay, modified),
        _ if format.is_none() => return None,
        Ok(_) => Err(Problem::NoMoves),
        Err(error) => Err(error.into()),
    };
    Some(found.map_err(|problem| Unreadable { name, problem }))
}

fn of_replay(replay: Replay, modified: i64) -> Result<FoundGame, Problem> {
    if replay.record.moves.is_empty() {
        return Err(Problem::NoMoves);
    } else if !replay.has_known_end() {
        return Err(Problem::UnknownEnd);
    }
    let Replay { record, player, date, rules, setup, .. } = replay;
    let mut record = Record { origin: Origin::Imported(rules), mode: setup.mode, ..record };
    if setup.is_board_known {
        record.note_help(Help::LayoutSeen);
    }
    let played_at = date.and_then(|date| date.timestamp()).unwrap_or(modified);
    let game = ImportedGame::new(record, played_at).map_err(FormatError::from)?;
    Ok(FoundGame { player: player.as_deref().unwrap_or_default().into(), game })
}
