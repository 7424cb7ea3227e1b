//! Keys as the game sees them: the same on any layout, with or without Caps Lock.

use gtk::gdk;
use gtk::gdk::ModifierType;
use gtk::prelude::*;

/// The letter rows of a QWERTY keyboard, by the code of each row's first key.
const LETTER_ROWS: [(u32, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: gdk::Key,
    pub modifiers: ModifierType,
}

impl Stroke {
    /// The stroke of the key press that a controller is handling.
    pub fn pressed(controller: &gtk::EventControllerKey) -> Option<Self> {
        let event = controller.current_event()?.downcast::<gdk::KeyEvent>().ok()?;
        if event.is_modifier() {
            return None;
        }
        let key = latin(&event).unwrap_or(event.keyval()).to_lower();
        let mut modifiers = event.modifier_state() & gtk::accelerator_get_default_mod_mask();
        // Shift is part of how a sign such as “?” is typed.
        if key.to_unicode().is_some_and(|sign| sign.is_ascii_graphic() && !sign.is_alphabetic()) {
            modifiers -= ModifierType::SHIFT_MASK;
        }
        Some(Self { key, modifiers })
    }

    pub fn is(self, accelerator: &str) -> bool {
        gtk::accelerator_parse(accelerator) == Some((self.key, self.modifiers))
    }

    /// The character that was typed, unless the stroke is a shortcut.
    pub fn character(self) -> Option<char> {
        self.key.to_unicode().filter(|_| (self.modifiers - ModifierType::SHIFT_MASK).is_empty())
    }
}

pub fn is_enter(key: gdk::Key) -> bool {
    matches!(key, gdk::Key::Return | gdk::Key::KP_Enter | gdk::Key::ISO_Enter)
}

/// For a letter of another script, the Latin letter on the same key: that of another of the
/// user's layouts, or else QWERTY's.
fn latin(event: &gdk::KeyEvent) -> Option<gdk::Key> {
    const LAST_LATIN: char = '\u{24f}';
    event.keyval().to_unicode().filter(|&letter| letter > LAST_LATIN)?;
    let code = event.keycode();
    let in_layouts = event.display()?.map_keycode(code).unwrap_or_default();
    let is_latin = |key: &gdk::Key| key.to_unicode().is_some_and(|it| it.is_ascii_lowercase());
    let unshifted = in_layouts.into_iter().filter(|(place, _)| place.level() == 0);
    unshifted.map(|(_, key)| key).find(is_latin).or_else(|| {
        LETTER_ROWS.iter().find_map(|(first, letters)| {
            let index = code.checked_sub(*first)? as usize;
            gdk::Key::from_name(letters.get(index..=index)?)
        })
    })
}
