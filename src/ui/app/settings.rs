//! Typed access to the preferences in GSettings.

use std::collections::BTreeMap;

use gtk::prelude::*;
use gtk::{gio, glib};
use saper::bundled;
use saper::career::{Category, Player};
use saper::engine::{Grade, Mode, Params, Preset, SizeLimit};
use saper::play::NextGame;

use super::APP_ID;
use super::theme::Theme;

pub const BOARD_KEYS: &str = "board-keys";
const SCHEMAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));

/// The answers to the setup dialog.
#[derive(Clone, Debug)]
pub struct Setup {
    /// As typed, so it may be empty.
    pub name: String,
    pub category: Category,
    pub custom_size: bool,
    /// It stays while another mode than Fair is chosen.
    pub strict: bool,
}

impl Setup {
    pub fn next_game(&self) -> NextGame {
        NextGame { category: self.category, strict: self.strict }
    }
}

#[derive(Clone)]
pub struct Settings(gio::Settings);

thread_local! {
    static SETTINGS: Settings = Settings::open();
}

impl Settings {
    pub fn get() -> Self {
        SETTINGS.with(Self::clone)
    }

    /// Prefers the schema that the binary carries: an installed one may be another version's.
    fn open() -> Self {
        let carried = bundled::unpack(&[("gschemas.compiled", SCHEMAS)])
            .ok()
            .and_then(|folder| gio::SettingsSchemaSource::from_directory(folder, None, true).ok());
        let source = carried.or_else(gio::SettingsSchemaSource::default);
        let Some(schema) = source.and_then(|source| source.lookup(APP_ID, true)) else {
            eprintln!("{}", gettextrs::gettext("Saper needs a cache folder that it can write to."));
            std::process::exit(1);
        };
        Self(gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None))
    }

    pub fn bind(&self, key: &str, object: &impl IsA<glib::Object>, property: &str) {
        self.0.bind(key, object, property).build();
    }

    /// Keeps a property at what `value` gives after each change of a key.
    pub fn follow(
        &self,
        key: &str,
        object: &impl IsA<glib::Object>,
        property: &str,
        value: impl Fn() -> glib::Value + 'static,
    ) {
        let binding = self.0.bind(key, object, property).get_only().no_sensitivity();
        binding.mapping(move |_, _| Some(value())).build();
    }

    pub fn connect_changed(&self, changed: impl Fn(&gio::Settings) + 'static) {
        self.0.connect_changed(None, move |settings, _| changed(settings));
    }

    pub fn size_limit(&self) -> SizeLimit {
        if self.0.boolean("large-boards") { SizeLimit::Large } else { SizeLimit::Standard }
    }

    pub fn includes_imported(&self) -> bool {
        self.0.boolean("include-imported")
    }

    pub fn strict(&self) -> bool {
        self.0.boolean("strict")
    }

    pub fn question_marks(&self) -> bool {
        self.0.boolean("question-marks")
    }

    pub fn win_by_flagging(&self) -> bool {
        self.0.boolean("win-by-flagging")
    }

    pub fn warn_too_many_flags(&self) -> bool {
        self.0.boolean("warn-too-many-flags")
    }

    pub fn dim_finished_numbers(&self) -> bool {
        self.0.boolean("dim-finished-numbers")
    }

    pub fn flag_from_numbers(&self) -> bool {
        self.0.boolean("flag-from-numbers")
    }

    pub fn chord_by_click(&self) -> bool {
        self.0.boolean("chord-by-click")
    }

    pub fn keys_follow_pointer(&self) -> bool {
        self.0.boolean("keys-follow-pointer")
    }

    /// The keys that differ from the defaults, by the names of their commands.
    pub fn board_keys(&self) -> BTreeMap<String, String> {
        self.0.get(BOARD_KEYS)
    }

    pub fn set_board_keys(&self, keys: BTreeMap<String, String>) {
        self.set(BOARD_KEYS, keys);
    }

    pub fn hides_clock(&self) -> bool {
        self.0.boolean("hide-clock")
    }

    pub fn plays_sounds(&self) -> bool {
        self.0.boolean("sounds")
    }

    /// In pixels, or 0 while the cells follow the window.
    pub fn cell_size(&self) -> i32 {
        self.0.double("cell-size").round() as i32
    }

    pub fn set_cell_size(&self, pixels: f64) {
        self.set("cell-size", pixels);
    }

    pub fn theme(&self) -> Theme {
        Theme::from_name(&self.0.string(Theme::KEY))
    }

    /// An action that switches a key, and has its name.
    pub fn action(&self, key: &str) -> gio::Action {
        self.0.create_action(key)
    }

    /// The one who was playing last. `Games::player` is the one who is playing now.
    pub fn player(&self) -> Player {
        let typed = self.typed_name();
        let exact = self.0.get::<Option<Vec<u8>>>("exact-player").map(String::from_utf8);
        match exact {
            Some(Ok(exact)) if Player::typed(&exact) == Player::typed(&typed) => {
                exact.as_str().into()
            }
            _ if typed.is_empty() => account(),
            _ => typed.as_str().into(),
        }
    }

    pub fn set_player(&self, player: &Player) {
        let is_account = *player == account();
        let typed = Player::typed(player.name()).filter(|_| !is_account);
        let is_exact = is_account || typed.as_ref() == Some(player);
        // `player-name` is set last, since listeners watch that key.
        self.set("exact-player", (!is_exact).then(|| player.name().as_bytes().to_vec()));
        self.set("player-name", typed.unwrap_or_default().name());
    }

    pub fn connect_player_changed(&self, changed: impl Fn(Player) + 'static) {
        self.0.connect_changed(Some("player-name"), move |settings, _| {
            changed(Self(settings.clone()).player())
        });
    }

    /// Whether the account's name stands in for one that nobody has given.
    pub fn lacks_player(&self) -> bool {
        self.typed_name().is_empty() && self.player() == account()
    }

    /// The name to write into a file. The account's name is private unless the player typed it.
    pub fn if_typed(&self, player: &Player) -> Option<String> {
        let name = player.name();
        let is_typed = name == self.typed_name() || !account_names().any(|account| account == name);
        is_typed.then(|| name.to_owned())
    }

    fn typed_name(&self) -> String {
        self.0.string("player-name").trim().to_owned()
    }

    pub fn setup(&self) -> Setup {
        let Category { params, mode } = category(&self.0.string("board"), &self.0.string("mode"));
        Setup {
            name: self.0.string("player-name").into(),
            category: Category {
                params,
                mode: mode.with_grade(Grade::from_name(&self.0.string("grade"))),
            },
            custom_size: self.0.boolean("custom-size"),
            strict: self.strict(),
        }
    }

    /// A game on a preset, in the mode that was chosen last.
    pub fn on_preset(&self, preset: Preset) -> NextGame {
        self.setup().next_game().on(preset.params())
    }

    pub fn set_setup(&self, setup: &Setup) {
        self.set("player-name", &setup.name);
        self.set("board", setup.category.params.to_string());
        self.set("mode", setup.category.mode.name());
        self.set("grade", setup.category.mode.grade().map_or("any", Grade::name));
        self.set("custom-size", setup.custom_size);
        self.set("strict", setup.strict);
    }

    /// The grade stays, for when No Guess is chosen again.
    pub fn set_mode(&self, mode: Mode) {
        self.set("mode", mode.name());
    }

    pub fn last_played(&self) -> Option<Category> {
        let (board, mode): (String, String) = self.0.get("last-played");
        (!board.is_empty()).then(|| category(&board, &mode))
    }

    pub fn set_last_played(&self, category: Category) {
        self.set("last-played", (category.params.to_string(), category.mode.key()));
    }

    pub fn restore_size(&self, window: &impl IsA<gtk::Window>) {
        let side = |key| self.0.int(key).clamp(1, 16384);
        window.set_default_size(side("window-width"), side("window-height"));
        window.set_maximized(self.0.boolean("window-maximized"));
    }

    /// Whether the player has ever given the window a size.
    pub fn has_size(&self) -> bool {
        ["window-width", "window-height"].iter().any(|key| self.0.user_value(key).is_some())
    }

    pub fn remember_size(&self, chosen: Option<(i32, i32)>, is_maximized: bool) {
        if let Some((width, height)) = chosen {
            self.set("window-width", width);
            self.set("window-height", height);
        }
        self.set("window-maximized", is_maximized);
    }

    fn set(&self, key: &str, value: impl ToVariant) {
        let value = value.to_variant();
        if self.0.value(key) != value {
            // An administrator may have locked the key; the game goes on regardless.
            if let Err(error) = self.0.set_value(key, &value) {
                tracing::info!(key, %error, "a setting was not stored");
            }
        }
    }
}

fn account() -> Player {
    account_names().find(|name| !name.is_empty()).unwrap_or_default().as_str().into()
}

fn account_names() -> impl Iterator<Item = String> {
    // GLib says “Unknown” for an account without a full name.
    let full = Some(glib::real_name()).filter(|name| name != "Unknown");
    full.into_iter().chain([glib::user_name()]).map(|name| name.to_string_lossy().trim().to_owned())
}

fn category(board: &str, mode: &str) -> Category {
    Category {
        params: Params::parse(board, SizeLimit::Large).unwrap_or_default(),
        mode: Mode::from_key(mode).unwrap_or_default(),
    }
}
