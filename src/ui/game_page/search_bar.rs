//! Shows a long search for a no-guess board, and its failure.

use gettextrs::gettext;
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::ui::widgets::announce;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/game_page/search_bar.ui")]
    pub struct MinesSearchBar {
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesSearchBar {
        const NAME: &str = "MinesSearchBar";
        type Type = super::MinesSearchBar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesSearchBar {}
    impl WidgetImpl for MinesSearchBar {}
    impl BoxImpl for MinesSearchBar {}
}

glib::wrapper! {
    pub struct MinesSearchBar(ObjectSubclass<imp::MinesSearchBar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesSearchBar {
    pub fn show_progress(&self, fraction: f64) {
        self.imp().progress.set_fraction(fraction);
        self.say(&gettext("Looking for a board that needs no guessing…"), true);
    }

    pub fn show_failure(&self, message: &str) {
        self.say(message, false);
    }

    fn say(&self, message: &str, searching: bool) {
        let imp = self.imp();
        if !self.get_visible() || imp.message.label() != message {
            announce(self, message);
        }
        imp.message.set_label(message);
        imp.progress.set_visible(searching);
        self.set_visible(true);
    }
}
