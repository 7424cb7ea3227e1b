//! Files named on the command line, where `-` is a standard stream.

use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gettextrs::gettext;
use saper::engine::{Cell, Game, Position};
use saper::formats::{self, Document, Format, FormatError};
use saper::text::Worded;

use crate::failure::Failure;
use crate::sandbox;

/// An argument that names no file is tried as a board code, a game ID or a link.
pub fn read(path: &Path) -> Result<Document, Failure> {
    let document = if path == "-" {
        formats::read_stream(io::stdin().lock(), None)
    } else if !path.exists()
        && let Some(pasted) = formats::read_argument(path)
    {
        return pasted.map_err(|error| Failure::Work(error.worded()));
    } else {
        formats::read_file(path)
    };
    document.map_err(|error| unreadable(path, error))
}

pub fn unreadable(path: &Path, error: FormatError) -> Failure {
    match error {
        FormatError::Io(error) if error.kind() == ErrorKind::NotFound && sandbox::is_inside() => {
            Failure::blocked_by_sandbox(path, &gettext("Saper’s sandbox sees no such file."))
        }
        error => Failure::in_file(path, &error.worded()),
    }
}

/// The folder in which the window keeps its games, found by the same rule as GLib's.
pub fn data_folder() -> Result<PathBuf, Failure> {
    let chosen = env::var_os("XDG_DATA_HOME").filter(|folder| !folder.is_empty());
    let data = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
    data.map(|data| data.join("saper")).ok_or_else(|| {
        Failure::Work(gettext("There is no home folder in which to look for saved games."))
    })
}

/// Reads a file and reports any wrong flags: on `out`, or on standard error if the output is JSON.
pub fn read_to_analyse(path: &Path, json: bool, out: &mut impl Write) -> Result<Document, Failure> {
    let document = read(path)?;
    let remark = match &document {
        Document::Position(seen) => seen.worded(),
        Document::Board(_) | Document::Replay(_) => String::new(),
    };
    match remark {
        remark if remark.is_empty() => {}
        remark if json => drop(Failure::in_file(path, &remark).print_message()),
        remark => writeln!(out, "{remark}\n")?,
    }
    Ok(document)
}

/// The visible position and a replay's flags. Other files have their flags in the position itself.
pub fn position_of(document: &Document) -> (Position, Vec<Cell>) {
    if let Document::Replay(replay) = document
        && let Ok(game) = Game::new(replay.record.clone()).map(Game::before_any_loss)
    {
        return (game.position(), game.flagged());
    }
    (document.position(), Vec::new())
}

pub fn convert(from: &Path, to: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let document = read(from)?;
    let failure = |error: FormatError| Failure::in_file(to, &error.worded());
    if to == "-" {
        let is_replay = matches!(document, Document::Replay(_));
        let format = if is_replay { Format::Rawvf } else { Format::Mine };
        return Ok(out.write_all(&formats::write(&document, format).map_err(failure)?)?);
    }
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let is_link = identity(to).is_some() && identity(to) == identity(from);
    if is_link && Format::from_path(to) != Format::from_path(from) {
        let cause = gettext("This is the input under another name, and saving would destroy it.");
        return Err(Failure::in_file(to, &cause));
    } else if sandbox::would_lose_file(to) {
        let cause = gettext("A file saved there would stay inside Saper’s sandbox, and be lost.");
        return Err(Failure::blocked_by_sandbox(to, &cause));
    }
    formats::write_file(&document, to).map_err(failure)
}
