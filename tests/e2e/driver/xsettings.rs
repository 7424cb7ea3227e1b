//! The desktop's side of XSETTINGS, by which a running program learns of a new font.

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, PropMode, Window, WindowClass};
use x11rb::wrapper::ConnectionExt as _;

use super::screen::Screen;

/// A program finds it only if it is there before the program starts.
pub struct SettingsOwner(Window);

impl Screen {
    pub fn own_settings(&self) -> SettingsOwner {
        let x = &self.x;
        let window = x.generate_id().unwrap();
        x.create_window(
            0,
            window,
            self.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )
        .unwrap();
        x.set_selection_owner(window, self.atom("_XSETTINGS_S0"), CURRENT_TIME).unwrap();
        x.sync().unwrap();
        SettingsOwner(window)
    }

    pub fn set_font(&self, owner: &SettingsOwner, font: &str) {
        const NAME: &[u8] = b"Gtk/FontName";
        // Little-endian, serial 1, one setting: a string, with its name's length.
        let mut bytes = vec![0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, NAME.len() as u8, 0];
        bytes.extend([NAME, &[1, 0, 0, 0, font.len() as u8, 0, 0, 0], font.as_bytes()].concat());
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        let property = self.atom("_XSETTINGS_SETTINGS");
        self.x.change_property8(PropMode::REPLACE, owner.0, property, property, &bytes).unwrap();
        self.x.sync().unwrap();
    }
}
