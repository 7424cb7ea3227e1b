//! A preset, which starts with one click.

use gettextrs::gettext;
use gtk::accessible::Property;
use gtk::prelude::*;
use saper::career::{Category, GameId};
use saper::engine::{Origin, Preset};
use saper::play::{Command, Listing, Replacing};
use saper::text::{self, Fill, Worded};

use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::board::MinesMiniature;
use crate::ui::pages::page::send_when_restored;
use crate::ui::widgets::set_accessible_name;

/// Three pixels for each of Expert's rows.
const LEAST_PICTURE: i32 = 48;

pub struct Tile {
    pub button: gtk::Button,
    games: Games,
    preset: Preset,
    size: gtk::Label,
    best: gtk::Label,
    badge: gtk::Label,
}

impl Tile {
    pub fn new(games: Games, preset: Preset) -> Self {
        let label = |text: String, classes: &[&str]| {
            let label = gtk::Label::builder().label(text).css_classes(classes);
            label
                .wrap(true)
                .wrap_mode(gtk::pango::WrapMode::WordChar)
                .justify(gtk::Justification::Center)
        };
        let badge = label(gettext("In Progress"), &["caption-heading", "badge"]).visible(false);
        let badge = badge.halign(gtk::Align::Center).valign(gtk::Align::Center).build();
        let picture = gtk::Overlay::builder().vexpand(true).height_request(LEAST_PICTURE);
        let picture = picture.margin_bottom(3).child(&MinesMiniature::new(preset.params())).build();
        picture.add_overlay(&badge);
        let size = label(preset.params().worded(), &["caption", "dimmed"]).build();
        let best = label(String::new(), &["caption", "numeric"]).build();
        let content = gtk::Box::new(gtk::Orientation::Vertical, 2);
        content.append(&picture);
        content.append(&label(preset.worded(), &["heading"]).build());
        content.append(&size);
        content.append(&best);
        let button = gtk::Button::builder().child(&content).css_classes(["card", "tile"]).build();
        set_accessible_name(&button, &preset.worded());
        let sender = games.clone();
        button.connect_clicked(move |button| play_preset(sender.clone(), button, preset));
        Self { button, games, preset, size, best, badge }
    }

    pub fn set_narrow(&self, is_narrow: bool) {
        self.size.set_visible(!is_narrow);
    }

    pub fn show_progress(&self, games: &[Listing]) {
        self.badge.set_visible(game_on(self.preset, games).is_some());
        self.describe();
    }

    pub async fn read_best(&self) {
        let whose = || (self.games.player(), category(self.preset));
        let (player, category) = whose();
        let asked = (player.clone(), category);
        let best = self.games.query(move |store| store.personal_best(&player, category)).await;
        if whose() == asked {
            self.best.set_label(&match best {
                // Translators: the player's best time on a board.
                Ok(Some(time)) => gettext("Best {time}").fill(&[("time", &text::seconds(time))]),
                Ok(None) => gettext("No best time yet"),
                Err(_) => String::new(),
            });
            self.describe();
        }
    }

    fn describe(&self) {
        let progress = self.badge.get_visible().then_some(&self.badge);
        let facts = progress.into_iter().chain([&self.size, &self.best]);
        let facts: Vec<String> = facts.map(|label| label.label().into()).collect();
        self.button.update_property(&[Property::Description(&text::list(&facts))]);
    }
}

fn category(preset: Preset) -> Category {
    Settings::get().on_preset(preset).category
}

fn game_on(preset: Preset, games: &[Listing]) -> Option<GameId> {
    let category = category(preset);
    let game = games.iter().find(|game| game.category == category && game.origin == Origin::Random);
    game.map(|game| game.id)
}

/// Continues the game in progress on a preset, or starts one.
pub fn play_preset(games: Games, widget: &impl IsA<gtk::Widget>, preset: Preset) {
    send_when_restored(games, widget, move |games| match game_on(preset, &games.listings()) {
        Some(id) => Command::Continue(Some(id)),
        None => Command::NewGame(Settings::get().on_preset(preset), Replacing::Nothing),
    });
}
