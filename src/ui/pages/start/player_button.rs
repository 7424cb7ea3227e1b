//! Says who is playing, and switches to another.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gettextrs::gettext;
use gtk::{gio, glib};
use saper::career::Player;
use saper::text::Fill;

use crate::ui::app::games::Games;
use crate::ui::app::signal::{Signal, signals, weak};
use crate::ui::app::words;
use crate::ui::dialogs::MinesPlayersDialog;
use crate::ui::widgets::{presses, set_accessible_name, workarounds};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/saper_game/Saper/pages/start/player_button.ui")]
    #[properties(wrapper_type = super::MinesPlayerButton)]
    pub struct MinesPlayerButton {
        #[property(get, construct_only)]
        games: OnceCell<Games>,
        #[template_child]
        pub button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub name: TemplateChild<gtk::Label>,
        /// The players in the menu.
        pub listed: RefCell<Vec<Player>>,
        /// The place among them of the one who is playing.
        #[property(get, set)]
        playing: std::cell::Cell<u32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPlayerButton {
        const NAME: &str = "MinesPlayerButton";
        type Type = super::MinesPlayerButton;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_property_action("player.switch", "playing");
            class.install_action("player.manage", None, |button, _, _| button.manage());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPlayerButton {
        signals!(super::MinesPlayerButton::CHANGED);

        fn constructed(&self) {
            self.parent_constructed();
            self.obj().connect_playing_notify(super::MinesPlayerButton::switch);
            self.button.set_create_popup_func(weak(&*self.obj(), |button| button.fill_menu()));
        }
    }

    impl WidgetImpl for MinesPlayerButton {}
    impl BinImpl for MinesPlayerButton {}
}

glib::wrapper! {
    pub struct MinesPlayerButton(ObjectSubclass<imp::MinesPlayerButton>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesPlayerButton {
    /// Another player is playing, or the players may be others.
    pub const CHANGED: Signal<Self, ()> = Signal::new("changed");

    pub fn new(games: Games) -> Self {
        glib::Object::builder().property("games", games).build()
    }

    pub fn show(&self, player: &Player) {
        let name = words::player(player);
        self.imp().name.set_label(&name);
        set_accessible_name(
            &*self.imp().button,
            &gettext("Player: {name}").fill(&[("name", &name)]),
        );
    }

    fn fill_menu(&self) {
        let (imp, players, playing) =
            (self.imp(), self.games().players().in_alphabetical_order(), self.games().player());
        if *imp.listed.borrow() != players {
            imp.listed.replace(players.clone());
            imp.button.set_menu_model(Some(&menu(&players)));
            if let Some(popover) = imp.button.popover() {
                popover.set_halign(gtk::Align::Start);
                presses::watch(&popover);
            }
        }
        self.set_playing(players.iter().position(|name| *name == playing).unwrap_or(0) as u32);
    }

    fn switch(&self) {
        let chosen = self.imp().listed.borrow().get(self.playing() as usize).cloned();
        if let Some(name) = chosen.filter(|name| *name != self.games().player()) {
            self.games().switch_player(&name);
            Self::CHANGED.emit(self, ());
        }
    }

    fn manage(&self) {
        let dialog = MinesPlayersDialog::new(self.games());
        dialog.connect_closed(weak(self, |button| Self::CHANGED.emit(button, ())));
        if let Some(window) = self.root() {
            workarounds::present(&dialog, &window);
        }
    }
}

fn menu(players: &[Player]) -> gio::Menu {
    let (menu, names, more) = (gio::Menu::new(), gio::Menu::new(), gio::Menu::new());
    for (place, name) in (0_u32..).zip(players) {
        // A single underscore would be taken for an access key.
        let item = gio::MenuItem::new(Some(&words::player(name).replace('_', "__")), None);
        item.set_action_and_target_value(Some("player.switch"), Some(&place.to_variant()));
        names.append_item(&item);
    }
    more.append(Some(&gettext("_Manage Players")), Some("player.manage"));
    menu.append_section(None, &names);
    menu.append_section(None, &more);
    menu
}
