//! Opens positions for analysis, and keeps a way back to edits that were not saved.

use std::cell::RefCell;

use adw::prelude::*;
use gettextrs::gettext;
use saper::editor::{Draft, Editor};

use super::navigation::Navigation;
use crate::ui::pages::MinesAnalysisPage;

/// A position with unsaved edits that has left the screen.
pub struct Displaced {
    pub draft: Draft,
    /// Says what became of it.
    pub message: String,
}

impl Displaced {
    fn from_page(page: &MinesAnalysisPage, message: String) -> Option<Self> {
        Some(page.draft()).filter(Draft::is_unsaved).map(|draft| Self { draft, message })
    }
}

#[derive(Default)]
pub struct Positions {
    /// That of an analysis page that was left with unsaved edits, for the next one to undo to.
    left_editor: RefCell<Option<Editor>>,
}

impl Positions {
    /// There is one analysis page at most, so that its undo reaches whatever this replaces.
    pub fn open(&self, navigation: &Navigation, draft: Draft) -> Option<Displaced> {
        navigation.go_back_to::<MinesAnalysisPage>();
        if let Some(page) = navigation.view.visible_page().and_downcast::<MinesAnalysisPage>() {
            let displaced = Displaced::from_page(&page, gettext("Unsaved position replaced"));
            page.open(draft);
            return displaced;
        }
        let editor = self.left_editor.take().unwrap_or_else(|| Editor::new(draft.clone()));
        let page = MinesAnalysisPage::new(editor);
        navigation.push(&page);
        page.open(draft);
        None
    }

    pub fn note_closed(&self, page: &MinesAnalysisPage) -> Option<Displaced> {
        self.left_editor.replace(Some(page.editor()).filter(Editor::has_unsaved_steps));
        Displaced::from_page(page, gettext("Unsaved position closed"))
    }
}
