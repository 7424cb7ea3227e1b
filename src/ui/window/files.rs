//! Files and board codes, coming in and going out.

use std::path::Path;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{gdk, gio};
use saper::engine::{Board, Help, Sketch};
use saper::formats::{self, Document, Format};
use saper::import;
use saper::play::Command;
use saper::text::Worded;

use crate::ui::app::games::Games;
use crate::ui::app::task::{Crash, worded_failure};
use crate::ui::dialogs;
use crate::ui::widgets::files::{choose_to_save, filter, with_path};
use crate::ui::widgets::toast;

/// Those of archives and pictures.
const OTHER_EXTENSIONS: [&str; 6] = ["evfs", "zip", "png", "jpg", "jpeg", "webp"];

pub enum Source {
    Files(Vec<gio::File>),
    Text(String),
    /// A file's content.
    Bytes(Vec<u8>),
    /// As it is encoded.
    Picture(Vec<u8>),
    /// A picture in a format that only the toolkit reads.
    Texture(gdk::Texture),
}

pub enum Opened {
    Document(Document),
    /// Several files, a folder or an archive, to import.
    Collection(Vec<gio::File>),
}

/// Tells the player if it cannot be read.
pub async fn read(window: &gtk::Window, source: Source) -> Option<Opened> {
    let (heading, document) = match source {
        Source::Files(files) => match &files[..] {
            // A link holds its board in its own text.
            [link] if link.has_uri_scheme("https") || link.has_uri_scheme("http") => {
                (gettext("Could Not Open Board"), read_text(link.uri().into()).await)
            }
            [file] if with_path(file, |path| Ok(import::is_collection(path))).await != Ok(true) => {
                let read = |path: &_| formats::read_file(path).map_err(|error| error.worded());
                (gettext("Could Not Open File"), with_path(file, read).await)
            }
            _ => return Some(Opened::Collection(files)),
        },
        Source::Text(text) => (gettext("Could Not Open Board"), read_text(text).await),
        Source::Bytes(bytes) => (gettext("Could Not Open File"), read_bytes(|| bytes).await),
        Source::Picture(bytes) => (gettext("Could Not Read Picture"), read_bytes(|| bytes).await),
        Source::Texture(texture) => {
            let encode = move || texture.save_to_png_bytes().to_vec();
            (gettext("Could Not Read Picture"), read_bytes(encode).await)
        }
    };
    document
        .map(Opened::Document)
        .map_err(|problem| dialogs::alert(window, &heading, &problem))
        .ok()
}

async fn read_text(text: String) -> Result<Document, String> {
    let read = gio::spawn_blocking(move || formats::read_pasted(&text)).await;
    worded_failure(read.map_err(Crash::from))
}

async fn read_bytes(bytes: impl FnOnce() -> Vec<u8> + Send + 'static) -> Result<Document, String> {
    let read = gio::spawn_blocking(move || formats::read(&bytes(), None)).await;
    worded_failure(read.map_err(Crash::from))
}

pub async fn choose(window: &gtk::Window) -> Option<Vec<gio::File>> {
    let name = gettext("Boards, Replays and Pictures");
    let filters = gio::ListStore::from_iter([
        filter(
            &name,
            &[&Format::EXTENSIONS.map(|(extension, _)| extension)[..], &OTHER_EXTENSIONS].concat(),
        ),
        filter(&gettext("All Files"), &[]),
    ]);
    let dialog = gtk::FileDialog::builder().title(gettext("Open")).filters(&filters).build();
    Some(dialog.open_multiple_future(Some(window)).await.ok()?.iter().flatten().collect())
}

/// Tells whether it was saved.
pub async fn save_as(window: &gtk::Window, games: &Games, document: Document) -> bool {
    // The name decides the format, so a choice of filters would only seem to.
    let (kinds, formats) = match document {
        Document::Position(_) => (gettext("Position (.mine)"), &[Format::Mine][..]),
        _ => (
            gettext("Replay (.rawvf) or Board (.mine, .mbf)"),
            &[Format::Rawvf, Format::Mine, Format::Mbf][..],
        ),
    };
    let stem = match &document {
        Document::Replay(replay) => replay.file_stem(),
        other => {
            let Sketch { grid, mines, .. } = other.sketch();
            let total = mines.map(|mines| format!("x{mines}")).unwrap_or_default();
            format!("{}x{}{total}", grid.width(), grid.height())
        }
    };
    let suffixes: Vec<_> = formats.iter().map(|format| format.extension()).collect();
    let dialog = gtk::FileDialog::builder()
        .title(gettext("Save As"))
        .filters(&gio::ListStore::from_iter([filter(&kinds, &suffixes)]))
        .initial_name(format!("{stem}.{}", suffixes[0]))
        .build();
    let has_extension = |name: &Path| Format::from_path(name).is_some();
    let Some(file) = choose_to_save(&dialog, window, suffixes[0], has_extension).await else {
        return false;
    };
    let board = document.board().ok().cloned();
    let write =
        move |path: &_| formats::write_file(&document, path).map_err(|error| error.worded());
    if let Err(problem) = with_path(&file, write).await {
        dialogs::alert(window, &gettext("Could Not Save File"), &problem);
        return false;
    }
    let unranks = board.is_some_and(|board| report_export(games, &board));
    toast(
        window,
        &if unranks {
            gettext("File saved; this game is now unranked")
        } else {
            gettext("File saved")
        },
    );
    true
}

pub fn copy(window: &gtk::Window, games: &Games, board: &Board, code: &str, notice: String) {
    window.clipboard().set_text(code);
    let unranks = report_export(games, board);
    toast(
        window,
        &if unranks { gettext("Code copied; this game is now unranked") } else { notice },
    );
}

/// Tells play that the board was given away. Returns whether that unranked the game on the board.
fn report_export(games: &Games, board: &Board) -> bool {
    let counts = || games.current().is_some_and(|session| session.counts());
    let counted = counts();
    games.send(Command::Reveal(board.layout.clone(), Help::Export));
    counted && !counts()
}
