//! Files named on the command line, where `-` is a standard stream.

use std::io::{self, Write};
use std::path::Path;

use saper::engine::{Cell, Game, Position, Status};
use saper::formats::{self, Document, Format};
use saper::text::Worded;

use crate::failure::Failure;

pub fn read(path: &Path) -> Result<Document, Failure> {
    let document = if path == "-" {
        formats::read_stream(io::stdin().lock(), None)
    } else {
        formats::read_file(path)
    };
    document.map_err(|error| Failure::in_file(path, &error.worded()))
}

/// What a player sees, with the flags of a replay. Those of other files are part of the position.
pub fn read_position(path: &Path) -> Result<(Position, Vec<Cell>), Failure> {
    let document = read(path)?;
    let game = match &document {
        Document::Replay(replay) => Game::new(replay.record.clone()).ok(),
        Document::Board(_) | Document::Position(_) => None,
    };
    Ok(game.map_or_else(|| (document.position(), Vec::new()), before_any_loss))
}

/// A game's position and flags at its end, but before a fatal move.
pub fn before_any_loss(mut game: Game) -> (Position, Vec<Cell>) {
    if game.status() == Status::Lost {
        game.undo();
    }
    (game.position(), game.flagged())
}

pub fn convert(from: &Path, to: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let document = read(from)?;
    let failure = |error: formats::FormatError| Failure::in_file(to, &error.worded());
    if to != "-" {
        return formats::write_file(&document, to).map_err(failure);
    }
    let format = if matches!(document, Document::Replay(_)) { Format::Rawvf } else { Format::Mine };
    Ok(out.write_all(&formats::write(&document, format).map_err(failure)?)?)
}
