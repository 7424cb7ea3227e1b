//! The games in progress besides the one that Continue offers.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::store::StoredGame;
use saper::text::{self, Worded};

use crate::ui::window::MinesWindow;
use crate::ui::words;

/// Few at first, so that they neither slow the launch nor push the best times out of sight.
const FIRST_ROWS: usize = 3;
const MORE_ROWS: usize = 20;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/start_page/other_games.ui")]
    pub struct MinesOtherGames {
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub more_button: TemplateChild<gtk::Button>,
        pub games: RefCell<Vec<StoredGame>>,
        pub listed: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesOtherGames {
        const NAME: &str = "MinesOtherGames";
        type Type = super::MinesOtherGames;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MinesOtherGames {
        fn constructed(&self) {
            self.parent_constructed();
            self.more_button.connect_clicked(glib::clone!(
                #[weak(rename_to = games)]
                self.obj(),
                move |_| games.list_more(MORE_ROWS)
            ));
        }
    }

    impl WidgetImpl for MinesOtherGames {}
    impl BoxImpl for MinesOtherGames {}
}

glib::wrapper! {
    pub struct MinesOtherGames(ObjectSubclass<imp::MinesOtherGames>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl MinesOtherGames {
    /// A list that the player has lengthened keeps its length.
    pub fn set_games(&self, games: Vec<StoredGame>) {
        let imp = self.imp();
        self.set_visible(!games.is_empty());
        imp.games.replace(games);
        imp.list.remove_all();
        self.list_more(imp.listed.take().max(FIRST_ROWS));
    }

    fn list_more(&self, count: usize) {
        let imp = self.imp();
        let games = imp.games.borrow();
        for row in games.iter().skip(imp.listed.get()).take(count).map(row) {
            imp.list.append(&row);
            imp.listed.set(imp.listed.get() + 1);
            if imp.more_button.has_focus() {
                row.grab_focus();
            }
        }
        imp.more_button.set_visible(imp.listed.get() < games.len());
    }
}

pub fn progress(game: &StoredGame) -> String {
    words::list(&[game.record.mode.worded(), text::clock(game.elapsed)])
}

fn row(game: &StoredGame) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .title(words::game_title(&game.record))
        .subtitle(progress(game))
        .activatable(true)
        .build();
    let discard = gtk::Button::builder()
        .icon_name("user-trash-symbolic")
        .tooltip_text(gettext("Discard Game"))
        .valign(gtk::Align::Center)
        .css_classes(["flat"])
        .build();
    row.add_suffix(&discard);
    let (to_resume, to_discard) = (game.clone(), game.clone());
    row.connect_activated(move |row| {
        MinesWindow::of(row).inspect(|window| window.resume(to_resume.clone()));
    });
    discard.connect_clicked(move |button| {
        MinesWindow::of(button).inspect(|window| window.discard(to_discard.clone()));
    });
    row
}
