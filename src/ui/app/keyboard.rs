//! Keys as the game sees them: the same on any layout, with or without Caps Lock.

use gtk::gdk::{self, Key, ModifierType};
use gtk::prelude::*;

/// The names of a QWERTY keyboard's keys, in runs by the code of the first. A slash parts a key's
/// name from that of its sign with Shift, where a shortcut has one.
const QWERTY: [(u32, &str); 4] = [
    (19, "0 minus equal/plus"),
    (24, "q w e r t y u i o p"),
    (38, "a s d f g h j k l"),
    (52, "z x c v b n m comma period slash/question"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    pub modifiers: ModifierType,
}

impl Stroke {
    /// The stroke of the key press that a controller is handling.
    pub fn pressed(controller: &gtk::EventControllerKey) -> Option<Self> {
        let event = controller.current_event()?.downcast::<gdk::KeyEvent>().ok()?;
        if event.is_modifier() {
            return None;
        }
        let key = latin_equivalent(&event).unwrap_or(event.keyval()).to_lower();
        let mut modifiers = event.modifier_state() & gtk::accelerator_get_default_mod_mask();
        // Shift is part of how a sign such as “?” is typed.
        if key.to_unicode().is_some_and(|sign| sign.is_ascii_graphic() && !sign.is_alphabetic()) {
            modifiers -= ModifierType::SHIFT_MASK;
        }
        Some(Self { key, modifiers })
    }

    pub fn parse(accelerator: &str) -> Option<Self> {
        gtk::accelerator_parse(accelerator).map(|(key, modifiers)| Self { key, modifiers })
    }

    pub fn is(self, accelerator: &str) -> bool {
        Self::parse(accelerator) == Some(self)
    }

    /// The character that was typed, unless the stroke is a shortcut.
    pub fn character(self) -> Option<char> {
        self.key.to_unicode().filter(|_| (self.modifiers - ModifierType::SHIFT_MASK).is_empty())
    }

    /// Whether it moves the focus, a cursor or a slider.
    pub fn is_movement(self) -> bool {
        // Home to End, arrows among them, are one run of symbols, and so are the keypad's.
        let is_movement = (Key::Home..=Key::End).contains(&self.key)
            || (Key::KP_Home..=Key::KP_End).contains(&self.key)
            || matches!(self.key, Key::Tab | Key::ISO_Left_Tab);
        is_movement && !self.modifiers.contains(ModifierType::ALT_MASK)
    }
}

/// As it is written on the keyboard, in the player's language.
pub fn key_label(accelerator: &str) -> String {
    let (key, modifiers) = gtk::accelerator_parse(accelerator).expect("an accelerator of our own");
    match accelerator {
        "Left" => "←".into(),
        "Up" => "↑".into(),
        "Right" => "→".into(),
        "Down" => "↓".into(),
        _ => gtk::accelerator_get_label(key, modifiers).into(),
    }
}

pub fn is_enter(key: Key) -> bool {
    matches!(key, Key::Return | Key::KP_Enter | Key::ISO_Enter)
}

/// The Latin key that a press counts as on another layout. If the layout cannot type some Latin
/// letter, that letter's usual key counts as it. A key that types no ASCII counts as on QWERTY.
fn latin_equivalent(event: &gdk::KeyEvent) -> Option<Key> {
    let display = event.display()?;
    let is_letter = |key: &Key| key.to_unicode().is_some_and(|sign| sign.is_ascii_alphabetic());
    let is_shifted = event.modifier_state().contains(ModifierType::SHIFT_MASK);
    let is_alt_gr = event.level() > 1;
    if is_letter(&event.keyval()) || is_alt_gr {
        return None;
    }
    let names = QWERTY.iter().find_map(|(first, keys)| {
        keys.split(' ').nth(event.keycode().checked_sub(*first)? as usize)
    });
    let mut levels = names.unwrap_or_default().split('/');
    let usual =
        if is_shifted { levels.next_back() } else { levels.next() }.and_then(Key::from_name);
    // The player's own Latin layout, such as Dvorak, counts over QWERTY.
    let on_key = display.map_keycode(event.keycode()).unwrap_or_default();
    let mut unshifted =
        on_key.into_iter().filter(|(place, _)| place.level() == 0).map(|(_, key)| key);
    match unshifted.find(is_letter).or(usual.filter(is_letter)) {
        Some(letter) => {
            let places = display.map_keyval(letter).unwrap_or_default();
            let is_typed = |place: &gdk::KeymapKey| {
                place.group() as u32 == event.layout() && place.level() == 0
            };
            (!places.iter().any(is_typed)).then_some(letter)
        }
        None => usual.filter(|_| event.keyval().to_unicode().is_none_or(|sign| !sign.is_ascii())),
    }
}
