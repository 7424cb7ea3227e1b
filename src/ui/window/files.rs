//! Files and board codes, coming in and going out.

use std::path::Path;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{gdk, gio, glib};
use saper::engine::{Board, Help, Mode, Origin, Record};
use saper::formats::{self, Document, Format};
use saper::play::Command;
use saper::text::Worded;

use super::MinesWindow;
use crate::ui::app::actions::{COPY_CODE, COPY_TATHAM_ID, SAVE_AS};
use crate::ui::app::games::Games;
use crate::ui::app::task::{self, Crash};
use crate::ui::dialogs;
use crate::ui::pages::{Exportable, MinesAnalysisPage, Reviewed, send_when_restored};
use crate::ui::widgets::files::{choose_to_save, filter, with_path};

impl MinesWindow {
    pub(super) fn show_document(&self, document: Document) {
        self.close_dialog();
        match document {
            Document::Board(board) => {
                let record = Record::on_board(board, Mode::Classic, Origin::Loaded);
                Games::get().send(Command::Start(record));
            }
            Document::Position(sight) => self.push(&MinesAnalysisPage::new(sight)),
            Document::Replay(replay) => {
                if let Some(board) = &replay.record.board {
                    let layout = board.layout.clone();
                    send_when_restored(self, || Command::Reveal(layout, Help::LayoutSeen));
                }
                self.review(Reviewed {
                    caption: replay.player.as_deref().map(Into::into),
                    replay: *replay,
                });
            }
        }
    }

    pub(super) fn open_file(&self, file: gio::File) {
        // A link that was dropped holds its board itself.
        if file.has_uri_scheme("https") || file.has_uri_scheme("http") {
            return self.open_code(&file.uri());
        }
        task::spawn(self, async move |window| {
            match with_path(&file, |path| formats::read_file(path).map_err(|error| error.worded()))
                .await
            {
                Ok(document) => window.show_document(document),
                Err(problem) => {
                    dialogs::alert(window, &gettext("Could Not Open File"), &problem);
                }
            }
        });
    }

    pub(super) fn update_file_actions(&self) {
        let exportable = self.page().exportable();
        for action in [COPY_CODE, COPY_TATHAM_ID] {
            action.set_enabled_in(self, exportable == Exportable::Game);
        }
        SAVE_AS.set_enabled_in(self, exportable != Exportable::Nothing);
    }

    pub(super) async fn choose_file(&self) {
        let name = gettext("Boards and Replays");
        let filters = gio::ListStore::from_iter([
            filter(&name, &Format::EXTENSIONS.map(|(extension, _)| extension)),
            filter(&gettext("All Files"), &[]),
        ]);
        let dialog = gtk::FileDialog::builder().title(gettext("Open")).filters(&filters).build();
        if let Ok(file) = dialog.open_future(Some(self)).await {
            self.open_file(file);
        }
    }

    pub(super) async fn save_as(&self) {
        let Some(document) = self.page().document() else {
            return;
        };
        // The name decides the format, so a choice of filters would only seem to.
        let (kinds, formats) = match document {
            Document::Position(_) => (gettext("Position (.mine)"), &[Format::Mine][..]),
            _ => (
                gettext("Replay (.rawvf) or Board (.mine, .mbf)"),
                &[Format::Rawvf, Format::Mine, Format::Mbf][..],
            ),
        };
        let suffixes: Vec<_> = formats.iter().map(|format| format.extension()).collect();
        let dialog = gtk::FileDialog::builder()
            .title(gettext("Save As"))
            .filters(&gio::ListStore::from_iter([filter(&kinds, &suffixes)]))
            .initial_name(format!("saper.{}", suffixes[0]))
            .build();
        let has_extension = |name: &Path| Format::from_path(name).is_some();
        let Some(file) = choose_to_save(&dialog, self, suffixes[0], has_extension).await else {
            return;
        };
        let board = document.board().ok().cloned();
        match with_path(&file, move |path| {
            formats::write_file(&document, path).map_err(|error| error.worded())
        })
        .await
        {
            Ok(()) => self.toast(&if board.as_ref().is_some_and(report_export) {
                gettext("File saved; this game is now unranked")
            } else {
                gettext("File saved")
            }),
            Err(problem) => {
                dialogs::alert(self, &gettext("Could Not Save File"), &problem);
            }
        }
    }

    pub(super) fn copy(&self, encode: fn(&Board) -> String, notice: String) {
        let document = self.page().document();
        let Some(board) = document.as_ref().and_then(|document| document.board().ok()) else {
            return;
        };
        self.clipboard().set_text(&encode(board));
        self.toast(&if report_export(board) {
            gettext("Code copied; this game is now unranked")
        } else {
            notice
        });
    }

    pub(super) async fn paste_code(&self) {
        let text = self.clipboard().read_text_future().await;
        self.open_code(&text.ok().flatten().unwrap_or_default());
    }

    pub(super) fn drop_target(&self) -> gtk::DropTarget {
        let actions = gdk::DragAction::COPY | gdk::DragAction::MOVE | gdk::DragAction::LINK;
        let target = gtk::DropTarget::new(glib::Type::INVALID, actions);
        target.set_types(&[gio::File::static_type(), String::static_type()]);
        target.connect_drop(|target, value, _, _| {
            let window = target.widget().and_downcast::<Self>();
            match (window, value.get::<gio::File>(), value.get::<&str>()) {
                (Some(window), Ok(file), _) => window.open_file(file),
                (Some(window), _, Ok(text)) => window.open_code(text),
                _ => return false,
            }
            // A source deletes what it has moved, so to that one the drop has failed.
            target.current_drop().is_some_and(|drop| drop.actions().contains(gdk::DragAction::COPY))
        });
        target
    }

    fn open_code(&self, text: &str) {
        let text = text.to_owned();
        task::spawn(self, async move |window| {
            let problem = match gio::spawn_blocking(move || formats::read_pasted(&text)).await {
                Ok(Ok(document)) => return window.show_document(document),
                Ok(Err(error)) => error.worded(),
                Err(panic) => Crash::from(panic).worded(),
            };
            dialogs::alert(window, &gettext("Could Not Read Code"), &problem);
        });
    }
}

/// Tells play that the board was given away, and whether the game on the board lost its rank by it.
fn report_export(board: &Board) -> bool {
    let games = Games::get();
    let counts = || games.current().is_some_and(|session| session.counts());
    let counted = counts();
    games.send(Command::Reveal(board.layout.clone(), Help::Export));
    counted && !counts()
}
