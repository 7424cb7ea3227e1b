//! Files and board codes, coming in and going out.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{gdk, gio, glib};
use saper::engine::{Help, Mode, Origin, Record};
use saper::formats::{self, Document, Format, Replay};
use saper::text::{Fill, Worded};

use super::MinesWindow;
use crate::ui::actions::{self, Action};
use crate::ui::analysis_page::MinesAnalysisPage;
use crate::ui::dialogs;
use crate::ui::game_page::MinesGamePage;
use crate::ui::review_page::MinesReviewPage;

impl MinesWindow {
    pub fn show_document(&self, document: Document) {
        self.visible_dialog().inspect(|dialog| dialog.force_close());
        match document {
            Document::Board(board) => {
                self.play(Record::on_board(board, Mode::Classic, Origin::Loaded))
            }
            Document::Position(position) => self.push(&MinesAnalysisPage::new(position)),
            Document::Replay(replay) => self.review(replay.record, replay.player),
        }
    }

    pub fn open_file(&self, file: &gio::File) {
        let (window, file) = (self.clone(), file.clone());
        glib::spawn_future_local(async move {
            match with_path(&file, formats::read_file).await {
                Ok(document) => window.show_document(document),
                Err(problem) => dialogs::alert(&window, &gettext("Could Not Open File"), &problem),
            }
        });
    }

    pub fn update_file_actions(&self) {
        let on_game_page = self.visible::<MinesGamePage>();
        let laid = on_game_page.and_then(|page| page.with_session(|it| it.game.layout().is_some()));
        let has_board = laid == Some(true) || self.visible::<MinesReviewPage>().is_some();
        let has_position = self.visible::<MinesAnalysisPage>().is_some();
        actions::set_enabled(self, Action::CopyCode, has_board);
        actions::set_enabled(self, Action::SaveAs, has_board || has_position);
    }

    pub(super) fn choose_file(&self) {
        let name = gettext("Boards and Replays");
        let filters = gio::ListStore::from_iter([
            filter(&name, &["mine", "mbf", "abf", "rawvf"]),
            filter(&gettext("All Files"), &[]),
        ]);
        let dialog = gtk::FileDialog::builder().title(gettext("Open")).filters(&filters).build();
        let window = self.clone();
        glib::spawn_future_local(async move {
            if let Ok(file) = dialog.open_future(Some(&window)).await {
                window.open_file(&file);
            }
        });
    }

    pub(super) fn save_as(&self) {
        let Some(document) = self.visible_document() else {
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
        let window = self.clone();
        glib::spawn_future_local(async move {
            let Ok(file) = dialog.save_future(Some(&window)).await else {
                return;
            };
            match with_path(&file, move |path| formats::write_file(&document, path)).await {
                Ok(()) => window.report_export(
                    gettext("File saved"),
                    gettext("File saved; this game is now unranked"),
                ),
                Err(problem) => dialogs::alert(&window, &gettext("Could Not Save File"), &problem),
            }
        });
    }

    pub(super) fn copy_code(&self) {
        if let Some(Document::Replay(Replay {
            record: Record { board: Some(board), .. }, ..
        })) = self.visible_document()
        {
            self.clipboard().set_text(&formats::encode_code(&board));
            self.report_export(
                gettext("Board code copied"),
                gettext("Code copied; this game is now unranked"),
            );
        }
    }

    pub(super) fn paste_code(&self) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            let text = window.clipboard().read_text_future().await;
            window.open_code(&text.ok().flatten().unwrap_or_default());
        });
    }

    pub(super) fn drop_target(&self) -> gtk::DropTarget {
        let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
        target.set_types(&[gio::File::static_type(), String::static_type()]);
        target.connect_drop(|target, value, _, _| {
            let window = target.widget().and_downcast::<Self>();
            match (window, value.get::<gio::File>(), value.get::<&str>()) {
                (Some(window), Ok(file), _) => window.open_file(&file),
                (Some(window), _, Ok(text)) => window.open_code(text),
                _ => return false,
            }
            true
        });
        target
    }

    fn open_code(&self, text: &str) {
        match formats::decode_code(text) {
            Ok(board) => self.show_document(Document::Board(board)),
            Err(error) => dialogs::alert(self, &gettext("Could Not Read Code"), &error.worded()),
        }
    }

    fn visible_document(&self) -> Option<Document> {
        if let Some(page) = self.visible::<MinesGamePage>() {
            let game = page.with_session(|session| session.stored())?;
            Some(Document::Replay(Replay { record: game.record, player: Some(game.player) }))
        } else if let Some(page) = self.visible::<MinesReviewPage>() {
            Some(Document::Replay(page.replay()))
        } else {
            self.visible::<MinesAnalysisPage>()?.position().map(Document::Position)
        }
    }

    /// A file or code shows where the mines are, so a game in play stops ranking.
    fn report_export(&self, plain: String, unranked: String) {
        let lost_rank = self.visible::<MinesGamePage>().is_some_and(|page| {
            let ranked = page.counts();
            page.note_help(Help::Export);
            ranked && !page.counts()
        });
        self.toast(if lost_rank { &unranked } else { &plain });
    }
}

/// With no suffixes it lets every file through.
fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    if suffixes.is_empty() {
        filter.add_pattern("*");
    }
    filter
}

/// Works on a file off the main loop. An error names the file.
async fn with_path<T: Send + 'static>(
    file: &gio::File,
    work: impl FnOnce(&std::path::Path) -> Result<T, formats::FormatError> + Send + 'static,
) -> Result<T, String> {
    let outcome = match file.path() {
        Some(path) => gio::spawn_blocking(move || work(&path).map_err(|it| it.worded())).await.ok(),
        None => None,
    };
    let outcome = outcome.unwrap_or_else(|| Err(gettext("The file is not on this computer.")));
    outcome.map_err(|problem| {
        let name = file.basename().unwrap_or_default();
        // Translators: {problem} is a whole sentence.
        gettext("“{file}”: {problem}").fill(&[("file", &name.display()), ("problem", &problem)])
    })
}
