//! A position from a file, a picture or the player's hand. It cannot be played, but it can be
//! changed and explained.

mod keypad;
mod remarks;
mod state;

use std::cell::{OnceCell, Ref, RefCell, RefMut};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::{gettext, ngettext};
use gtk::glib;
use saper::editor::{BoardSetup, Draft, Editor};
use saper::engine::{Cell, Face, Input};
use saper::formats::Document;
use saper::solver::sketch::{self, Answer, Outcome};
use saper::text::slides::Slide;
use saper::text::{Fill, Worded, misreading};

use self::remarks::MinesRemarks;
use self::state::{Offer, Solution, State};
use super::page::{Exportable, Page};
use crate::ui::app::actions::{Action, Scope};
use crate::ui::app::signal::weak;
use crate::ui::app::task::{Task, worded_failure};
use crate::ui::app::words;
use crate::ui::board::{BoardEvent, Cue, MinesBoardView, Scene, Typed, state_of};
use crate::ui::dialogs::MinesBoardSetupDialog;
use crate::ui::widgets::{announce, menu, toast, workarounds};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/analysis/page.ui")]
    pub struct MinesAnalysisPage {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub edit_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub picture_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub trust_button: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub board: TemplateChild<MinesBoardView>,
        #[template_child]
        pub advice: TemplateChild<gtk::Label>,
        #[template_child]
        pub remarks: TemplateChild<MinesRemarks>,
        #[template_child]
        pub offer_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub keypad: TemplateChild<adw::WrapBox>,
        pub(super) state: OnceCell<RefCell<State>>,
        pub copying: RefCell<Option<Task>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesAnalysisPage {
        const NAME: &str = "MinesAnalysisPage";
        type Type = super::MinesAnalysisPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            Action::Edit.install(class, |page| page.set_editing(!page.is_editing()));
            Action::ShowPicture.install(class, |page| page.show_picture(!page.shows_picture()));
            Action::TrustFlags.install(class, |page| page.trust_flags(!page.trusts_flags()));
            Action::BoardSetup.install(class, Self::Type::ask_for_setup);
            class.install_action("analysis.take-offer", None, |page, _, _| page.take_offer());
            Action::UndoEdit.install(class, |page| page.edit_and_go(Editor::undo));
            Action::RedoEdit.install(class, |page| page.edit_and_go(Editor::redo));
            Action::NextDoubt.install(class, Self::Type::check_next_doubt);
            Action::ConfirmAll.install(class, |page| page.edit(Editor::confirm_all));
            Action::SwitchAlike.install(class, |page| page.edit(Editor::switch_alike));
            Action::CopyAsText.install(class, Self::Type::copy_as_text);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesAnalysisPage {}
    impl WidgetImpl for MinesAnalysisPage {}
    impl NavigationPageImpl for MinesAnalysisPage {}
}

glib::wrapper! {
    pub struct MinesAnalysisPage(ObjectSubclass<imp::MinesAnalysisPage>)
        @extends adw::NavigationPage, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesAnalysisPage {
    /// It shows nothing until it is given a position to [`open`](Self::open).
    pub fn new(editor: Editor) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        let state =
            State { editor, is_editing: false, underlay: None, solution: Solution::Unknown };
        imp.state.get_or_init(|| state.into());
        menu::offer(&imp.menu_button, Scope::Analysis);
        workarounds::keep_focus_across_breakpoints(&page);
        keypad::fill(&imp.keypad, &page, |page, face| page.write(face, page.imp().board.cursor()));
        MinesBoardView::EVENT.connect(&imp.board, &page, Self::hear_board);
        imp.edit_button.connect_toggled(weak(&page, |page| {
            page.set_editing(page.imp().edit_button.is_active())
        }));
        imp.picture_button.connect_toggled(weak(&page, |page| {
            page.show_picture(page.imp().picture_button.is_active())
        }));
        imp.trust_button.connect_toggled(weak(&page, |page| {
            page.trust_flags(page.imp().trust_button.is_active())
        }));
        page
    }

    /// A position with all its risks known opens on those, and any other on its next move. One
    /// that has been edited, or has nothing in it yet, opens for editing.
    pub fn open(&self, draft: Draft) {
        let sketch = draft.sketch();
        let is_blank = sketch.mines.is_none() && sketch.faces.iter().all(|&it| it == Face::Closed);
        let is_editing = draft.is_unsaved() || is_blank;
        let shows_risks = sketch.usable_total().is_some() && !is_editing;
        {
            let mut state = self.state_mut();
            state.editor.replace(draft);
            (state.is_editing, state.underlay) = (is_editing, None);
        }
        self.solve(!shows_risks && !is_blank);
        let risks = shows_risks.then_some(Cue::ShowProbabilities);
        self.update_view([Cue::Restart, Cue::GoTo(0)].into_iter().chain(risks).collect());
        self.imp().board.focus_board();
    }

    pub fn editor(&self) -> Editor {
        self.state().editor.clone()
    }

    pub fn draft(&self) -> Draft {
        self.state().draft().clone()
    }

    fn state(&self) -> Ref<'_, State> {
        self.imp().state.get().expect("the page was made by `new`").borrow()
    }

    fn state_mut(&self) -> RefMut<'_, State> {
        self.imp().state.get().expect("the page was made by `new`").borrow_mut()
    }

    fn is_editing(&self) -> bool {
        self.state().is_editing
    }

    fn shows_picture(&self) -> bool {
        self.state().underlay.is_some()
    }

    fn trusts_flags(&self) -> bool {
        self.state().draft().sketch().trusts_flags
    }

    fn set_editing(&self, is_editing: bool) {
        if is_editing != self.is_editing() {
            self.state_mut().is_editing = is_editing;
            // An answer about “this cell” must name it, now that the cursor will leave it.
            let answer =
                self.state().answer().filter(|_| is_editing && self.imp().board.is_explaining());
            let cue = answer.map(|answer| self.state().explanation(&answer));
            self.update_view(Vec::from_iter(cue));
            self.imp().board.focus_board();
        }
    }

    fn show_picture(&self, shows: bool) {
        if shows != self.shows_picture() {
            self.state_mut().show_picture(shows);
            self.update_view(Vec::new());
        }
    }

    fn trust_flags(&self, trusts: bool) {
        if trusts != self.trusts_flags() {
            self.edit(|editor| editor.trust_flags(trusts));
        }
    }

    fn hear_board(&self, event: BoardEvent) {
        match event {
            BoardEvent::Typed(Typed::Face(face), cell) => self.write(face, cell),
            BoardEvent::Typed(Typed::Keep, cell) => {
                let face = self.state().draft().sketch().faces[cell];
                self.write(face, cell);
            }
            BoardEvent::Input(Input::Mark, cell) => self.edit(|editor| editor.toggle_flag(cell)),
            _ => {}
        }
    }

    /// The cursor then moves on as in a text, or from one doubtful cell to the next.
    fn write(&self, face: Face, cell: Cell) {
        let was_doubtful = self.state().draft().doubtful().contains(&cell);
        let grid = self.state().draft().sketch().grid;
        self.set_editing(true);
        announce(self, &words::cell_name(state_of(face), grid.into(), cell));
        self.edit_and_go(|editor| {
            editor.write(cell, face);
            let next_doubt = editor.draft().doubtful_after(cell).filter(|_| was_doubtful);
            Some(next_doubt.unwrap_or((cell + 1).min(grid.area() - 1)))
        });
    }

    fn edit(&self, change: impl FnOnce(&mut Editor)) {
        self.edit_and_go(|editor| {
            change(editor);
            None
        });
    }

    /// `change` returns the cell for the cursor, if that is to move.
    fn edit_and_go(&self, change: impl FnOnce(&mut Editor) -> Option<Cell>) {
        let (before, shows_picture) = (self.draft(), self.shows_picture());
        let cursor = change(&mut self.state_mut().editor);
        self.state_mut().show_picture(shows_picture);
        let mut cues = Vec::from_iter(cursor.map(Cue::GoTo));
        if *self.state().draft() != before {
            self.solve(true);
            cues.push(Cue::StopExplaining);
        }
        self.update_view(cues);
    }

    fn check_next_doubt(&self) {
        let (cursor, draft) = (self.imp().board.cursor(), self.draft());
        let first = draft.doubtful().first().copied();
        if let Some(cell) = if self.is_editing() { draft.doubtful_after(cursor) } else { first } {
            self.set_editing(true);
            self.state_mut().show_picture(true);
            self.update_view(vec![Cue::GoTo(cell)]);
            self.imp().board.focus_board();
        }
    }

    fn ask_for_setup(&self) {
        let setup = self.state().draft().setup();
        let dialog = MinesBoardSetupDialog::new(setup);
        MinesBoardSetupDialog::APPLIED
            .connect(&dialog, self, |page, setup| page.edit(|editor| editor.set_up(setup)));
        workarounds::present(&dialog, self);
        dialog.focus_first_question();
    }

    fn take_offer(&self) {
        let offer = self.state().offer();
        match offer {
            Some(Offer::PresetTotal(total)) => self.edit(|editor| {
                editor.set_up(BoardSetup { mines: Some(total), ..editor.draft().setup() })
            }),
            Some(Offer::Setup(_)) => self.ask_for_setup(),
            None => {}
        }
    }

    /// The answer is worked out anew, since the page's own may still be on its way.
    fn copy_as_text(&self) {
        let draft = self.draft();
        let task = Task::spawn(
            move |cancel| (sketch::answer(draft.sketch(), None, cancel).ok(), draft),
            self,
            |page, solved| match solved {
                Ok((answer, draft)) => {
                    page.clipboard().set_text(&misreading::for_chat(&draft, answer.as_ref()));
                    toast(page, &gettext("Position copied as text"));
                }
                Err(crash) => toast(page, &crash.worded()),
            },
        );
        self.imp().copying.replace(Some(task));
    }

    /// Without `explains`, only a clash is put into words.
    fn solve(&self, explains: bool) {
        let sketch = self.state().draft().sketch().clone();
        let task = Task::spawn(
            move |cancel| sketch::answer(&sketch, None, cancel),
            self,
            move |page, answer| page.receive(worded_failure(answer), explains),
        );
        self.state_mut().solution = Solution::Thinking { _task: task };
    }

    fn receive(&self, answer: Result<Answer, String>, explains: bool) {
        let is_clash = matches!(answer, Ok(Answer { outcome: Outcome::Clash(_), .. }));
        let cue = match &answer {
            Ok(answer) => self.state().explanation(answer),
            Err(problem) => Cue::Explain(vec![Slide::saying(problem.clone())], 0),
        };
        self.state_mut().solution =
            answer.map_or(Solution::Unknown, |answer| Solution::Found(answer.into()));
        // The player may have asked something else meanwhile.
        let is_wanted = (explains || is_clash) && !self.imp().board.is_busy();
        self.update_view(Vec::from_iter(is_wanted.then_some(cue)));
    }

    fn update_view(&self, cues: Vec<Cue>) {
        let (imp, draft, state) = (self.imp(), self.draft(), self.state());
        let (scene, answer, offer, advice) =
            (state.scene(), state.answer(), state.offer(), state.advice());
        let enabled = [
            (Action::UndoEdit, state.editor.can_undo()),
            (Action::RedoEdit, state.editor.can_redo()),
            (Action::ShowPicture, draft.screenshot().is_some()),
            (Action::NextDoubt, !draft.doubtful().is_empty()),
            (Action::ConfirmAll, !draft.doubtful().is_empty()),
            (Action::SwitchAlike, draft.alike().is_some()),
        ];
        drop(state);

        for (action, is_enabled) in enabled {
            self.action_set_enabled(action.name(), is_enabled);
        }
        imp.heading.set_subtitle(&words::sketch(draft.sketch()));
        imp.edit_button.set_active(self.is_editing());
        imp.keypad.set_visible(self.is_editing());
        imp.picture_button.set_active(self.shows_picture());
        imp.picture_button.set_visible(draft.screenshot().is_some());
        imp.trust_button.set_active(self.trusts_flags());
        imp.advice.set_label(&advice);
        imp.offer_button.set_label(&offer.map(Offer::label).unwrap_or_default());
        imp.offer_button.set_tooltip_text(offer.and_then(Offer::tooltip).as_deref());
        imp.offer_button.set_visible(offer.is_some());
        imp.remarks.show(&draft, answer.as_deref());
        imp.board.show(Scene { cues, ..scene });
    }
}

impl Page for MinesAnalysisPage {
    fn scope(&self) -> Scope {
        Scope::Analysis
    }

    fn close_innermost(&self) -> bool {
        if self.shows_picture() {
            self.show_picture(false);
        } else if self.is_editing() {
            self.set_editing(false);
        } else {
            return self.imp().board.close_help();
        }
        true
    }

    fn take_keys_back(&self) {
        self.imp().board.focus_board();
    }

    fn exportable(&self) -> Exportable {
        Exportable::Position
    }

    fn document(&self) -> Option<Document> {
        Some(Document::Position(self.state().draft().sketch().clone()))
    }

    fn warning_on_saving(&self) -> Option<String> {
        let count = self.state().draft().doubtful().len();
        let warning = ngettext(
            "{count} cell may have been misread, and the file will give it as certain.",
            "{count} cells may have been misread, and the file will give them as certain.",
            count as u32,
        );
        (count > 0).then(|| warning.fill(&[("count", &count)]))
    }

    fn saved(&self, document: &Document) {
        if self.document().as_ref() == Some(document) {
            self.state_mut().editor.note_saved();
        }
    }
}
