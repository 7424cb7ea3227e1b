//! The looks of the board. Each is a set of variables in `data/themes.css`.

use gettextrs::pgettext;
use gtk::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Standard,
    Classic,
    Bold,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Classic, Self::Bold];
    /// Of the setting, and of the window's action.
    pub const KEY: &str = "board-theme";

    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Classic => "classic",
            Self::Bold => "bold",
        }
    }

    pub fn from_name(name: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or(Self::Standard)
    }

    pub fn title(self) -> String {
        match self {
            Self::Standard => pgettext("theme", "Standard"),
            Self::Classic => pgettext("theme", "Classic"),
            // Translators: with strong outlines and colours.
            Self::Bold => pgettext("theme", "Bold"),
        }
    }

    /// Gives this look to all the cells inside a widget.
    pub fn apply(self, widget: &impl IsA<gtk::Widget>) {
        for theme in Self::ALL {
            let class = format!("theme-{}", theme.name());
            if theme == self {
                widget.add_css_class(&class)
            } else {
                widget.remove_css_class(&class)
            }
        }
    }
}
