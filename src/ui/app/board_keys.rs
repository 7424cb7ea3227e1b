//! The keys that play on the board. Each command has one that the player can change, and most have
//! others that always work, so that no choice leaves the board unplayable.

use gettextrs::gettext;
use gtk::gdk::Key;

use super::keyboard::{Stroke, is_enter};
use super::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardCommand {
    Open,
    Mark,
    Chord,
    Up,
    Left,
    Down,
    Right,
}

impl BoardCommand {
    pub const ALL: [Self; 7] =
        [Self::Open, Self::Mark, Self::Chord, Self::Up, Self::Left, Self::Down, Self::Right];

    /// Its name in the settings, its default key, and the keys that always work.
    fn entry(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Open => ("open", "space", &["Return"]),
            Self::Mark => ("mark", "f", &["<Shift>Return"]),
            Self::Chord => ("chord", "v", &[]),
            Self::Up => ("up", "w", &["Up", "KP_Up"]),
            Self::Left => ("left", "a", &["Left", "KP_Left"]),
            Self::Down => ("down", "s", &["Down", "KP_Down"]),
            Self::Right => ("right", "d", &["Right", "KP_Right"]),
        }
    }

    pub fn default_key(self) -> &'static str {
        self.entry().1
    }

    pub fn label(self) -> String {
        match self {
            Self::Open => gettext("Open or Chord"),
            Self::Mark => gettext("Mark"),
            Self::Chord => gettext("Chord Only"),
            Self::Up => gettext("Move Up"),
            Self::Left => gettext("Move Left"),
            Self::Down => gettext("Move Down"),
            Self::Right => gettext("Move Right"),
        }
    }

    /// The columns and rows by which it moves the cursor, if it does.
    pub fn step(self) -> Option<(isize, isize)> {
        match self {
            Self::Open | Self::Mark | Self::Chord => None,
            Self::Up => Some((0, -1)),
            Self::Left => Some((-1, 0)),
            Self::Down => Some((0, 1)),
            Self::Right => Some((1, 0)),
        }
    }
}

/// The key that the player has for each of [`BoardCommand::ALL`].
#[derive(Clone, Copy)]
pub struct BoardKeys([Option<Key>; BoardCommand::ALL.len()]);

impl BoardKeys {
    pub fn present() -> Self {
        let changed = Settings::get().board_keys();
        Self(BoardCommand::ALL.map(|command| {
            let name = changed.get(command.entry().0).map_or(command.default_key(), String::as_str);
            let key = Key::from_name(name);
            key.filter(|&key| can_be_chosen(key)).map(|key| key.to_lower())
        }))
    }

    pub fn chosen(self, command: BoardCommand) -> Option<Key> {
        self.0[command as usize]
    }

    /// All of a command's keys as accelerators, the chosen one first.
    pub fn accelerators(self, command: BoardCommand) -> Vec<String> {
        let chosen = self.chosen(command).and_then(|key| key.name()).map(String::from);
        chosen.into_iter().chain(command.entry().2.iter().map(|&key| key.into())).collect()
    }

    pub fn command(self, mut stroke: Stroke) -> Option<BoardCommand> {
        if is_enter(stroke.key) {
            stroke.key = Key::Return;
        }
        BoardCommand::ALL.into_iter().find(|&command| {
            (stroke.modifiers.is_empty() && self.chosen(command) == Some(stroke.key))
                || command.entry().2.iter().any(|key| stroke.is(key))
        })
    }

    /// Any other command that had the key loses it.
    pub fn choose(mut self, command: BoardCommand, key: Key) {
        self.0 = self.0.map(|other| other.filter(|&other| other != key));
        self.0[command as usize] = Some(key);
        let changed = BoardCommand::ALL.into_iter().filter_map(|command| {
            let (name, default, _) = command.entry();
            let key = self.chosen(command).and_then(|key| key.name()).unwrap_or_default();
            (key != default).then(|| (name.to_owned(), key.into()))
        });
        Settings::get().set_board_keys(changed.collect());
    }
}

/// Keys that type nothing, such as Escape and Tab, are needed to get about the window.
pub fn can_be_chosen(key: Key) -> bool {
    key.to_unicode().is_some_and(|sign| !sign.is_control())
}
