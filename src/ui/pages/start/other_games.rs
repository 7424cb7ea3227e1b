//! The games in progress besides the one that Continue offers.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::glib;
use saper::play::{Command, Listing};
use saper::text::{self, Worded};

use crate::ui::app::games::Games;
use crate::ui::app::signal::weak;
use crate::ui::app::words;
use crate::ui::widgets::rows::Rows;

/// Few at first, so that they neither slow the launch nor push the best times out of sight.
const FIRST_ROWS: u32 = 3;
const MORE_ROWS: u32 = 20;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/io/github/saper_game/Saper/pages/start/other_games.ui")]
    pub struct MinesOtherGames {
        #[template_child]
        pub list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub more_button: TemplateChild<gtk::Button>,
        pub rows: Rows<Listing>,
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
            self.rows.set_limit(FIRST_ROWS);
            self.more_button.connect_clicked(weak(&*self.obj(), |games| games.list_more()));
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
    pub fn send_to(&self, games: Games) {
        self.imp().rows.show_in(&self.imp().list, move |game| row(games.clone(), game));
    }

    /// A list that the player has lengthened keeps its length.
    pub fn show(&self, games: &[Listing]) {
        self.imp().rows.set(games);
        self.update_view();
    }

    fn list_more(&self) {
        let imp = self.imp();
        let listed = imp.rows.limit();
        imp.rows.set_limit(listed + MORE_ROWS);
        if let Some(row) =
            imp.list.row_at_index(listed as i32).filter(|_| imp.more_button.has_focus())
        {
            row.grab_focus();
        }
        self.update_view();
    }

    fn update_view(&self) {
        let rows = &self.imp().rows;
        self.set_visible(rows.count() > 0);
        self.imp().more_button.set_visible(rows.count() > rows.limit());
    }
}

pub fn title(game: &Listing) -> String {
    words::game_title(game.origin, game.category.params)
}

pub fn progress(game: &Listing) -> String {
    text::list(&[game.category.mode.worded(), text::clock(game.elapsed)])
}

fn row(games: Games, game: Listing) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .title(title(&game))
        .subtitle(progress(&game))
        .activatable(true)
        .build();
    let discard = gtk::Button::builder()
        .icon_name("user-trash-symbolic")
        .tooltip_text(gettext("Discard Game"))
        .valign(gtk::Align::Center)
        .css_classes(["flat"])
        .build();
    row.add_suffix(&discard);
    let sender = games.clone();
    row.connect_activated(move |_| sender.send(Command::Continue(Some(game.id))));
    discard.connect_clicked(move |_| games.send(Command::GiveUp(game.id)));
    row
}
