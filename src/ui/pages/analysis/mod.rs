//! A position from a file: it cannot be played, but it can be explained. All that changes on the
//! page is its assistant's state.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::{CellState, Square};
use saper::formats::{Document, SeenPosition};
use saper::text::Worded;

use super::{Exportable, Page};
use crate::ui::app::actions::{Action, OPEN, SAVE_AS};
use crate::ui::board::{self, MinesAssistant, MinesBoard, Subject};
use crate::ui::widgets::menu;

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
        pub remark: TemplateChild<gtk::Label>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        pub sight: OnceCell<SeenPosition>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesAnalysisPage {
        const NAME: &str = "MinesAnalysisPage";
        type Type = super::MinesAnalysisPage;
        type ParentType = adw::NavigationPage;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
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
    pub fn new(sight: SeenPosition) -> Self {
        let position = &sight.position;
        let page: Self = glib::Object::new();
        let imp = page.imp();
        menu::offer(&imp.menu_button, || {
            vec![board::actions::menu_section(), menu::section(&[OPEN, SAVE_AS])]
        });
        imp.heading.set_subtitle(&position.params().worded());
        imp.board.show(position.grid(), |cell| match position.square(cell) {
            Square::Closed => CellState::Hidden.into(),
            Square::Open(number) => CellState::Open(number).into(),
            Square::Mine => CellState::Flag.into(),
        });
        imp.assistant.serve(&imp.board, &page);
        imp.board.take_pointer_of(&page);
        imp.assistant.set_subject(Some(Subject {
            position: position.clone(),
            flags: Vec::new(),
            hint: None,
        }));
        imp.assistant.set_probabilities(true);
        let remark = sight.worded();
        imp.remark.set_label(&remark);
        imp.remark.set_visible(!remark.is_empty());
        imp.sight.get_or_init(|| sight);
        page
    }
}

impl Page for MinesAnalysisPage {
    fn keys(&self) -> Vec<Action> {
        [&[SAVE_AS], board::actions::ALL].concat()
    }

    fn exportable(&self) -> Exportable {
        Exportable::Position
    }

    fn document(&self) -> Option<Document> {
        self.imp().sight.get().cloned().map(Document::Position)
    }
}
