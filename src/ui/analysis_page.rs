//! A position from a file: it cannot be played, but it can be explained.

use std::cell::OnceCell;

use adw::subclass::prelude::*;
use gtk::glib;
use saper::engine::{CellState, Position, Square};
use saper::text::Worded;

use super::actions::Action;
use super::assistant::{MinesAssistant, Subject};
use super::board::MinesBoard;
use super::menu;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/analysis_page.ui")]
    pub struct MinesAnalysisPage {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub board: TemplateChild<MinesBoard>,
        #[template_child]
        pub assistant: TemplateChild<MinesAssistant>,
        pub position: OnceCell<Position>,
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
    pub fn new(position: Position) -> Self {
        let page: Self = glib::Object::new();
        let imp = page.imp();
        menu::offer(&imp.menu_button, &[&[Action::Probabilities], &[Action::Open, Action::SaveAs]]);
        imp.heading.set_subtitle(&position.params().worded());
        imp.board.show(position.grid(), |cell| match position.squares()[cell] {
            Square::Closed => CellState::Hidden.into(),
            Square::Open(number) => CellState::Open(number).into(),
            Square::Mine => CellState::Flag.into(),
        });
        imp.assistant.serve(&imp.board, &page);
        imp.assistant.set_subject(Some(Subject { position: position.clone(), flags: Vec::new() }));
        imp.assistant.set_probabilities(true);
        imp.position.get_or_init(|| position);
        page
    }

    pub fn position(&self) -> Option<Position> {
        self.imp().position.get().cloned()
    }
}
