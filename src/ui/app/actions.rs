//! An action's name, keys and label, for the key handler, the menus and the shortcuts dialog. Those
//! of the application and the window stand here; a page's and the board's stand with them.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;

#[derive(Clone, Copy)]
pub struct Action {
    pub name: &'static str,
    /// Accelerators, the best known first.
    pub keys: &'static [&'static str],
    /// With an underscore before the access key, for those that stand in menus.
    pub label: fn() -> String,
    /// Whether it acts again and again while its key is held.
    pub repeats: bool,
}

pub const QUIT: Action = Action::new("app.quit", &["<Control>q"], || gettext("Quit"));
pub const CLOSE: Action = Action::new("win.close", &["<Control>w"], || gettext("Close Window"));
pub const PREFERENCES: Action =
    Action::new("win.preferences", &["<Control>comma"], || gettext("_Preferences"));
pub const SHORTCUTS: Action =
    Action::new("win.shortcuts", &["<Control>question"], || gettext("_Keyboard Shortcuts"));
pub const HOW_TO_PLAY: Action = Action::new("win.how-to-play", &["F1"], || gettext("_How to Play"));
pub const ABOUT: Action = Action::new("win.about", &[], || gettext("_About Saper"));
pub const NEW_GAME: Action =
    Action::new("win.new-game", &["<Control>n", "F2"], || gettext("New Game"));
pub const SETUP: Action =
    Action::new("win.setup", &["<Control><Shift>n"], || gettext("Change _Board…"));
pub const CONTINUE: Action = Action::new("win.continue", &[], || gettext("Continue"));
pub const DAILY: Action = Action::new("win.daily", &["<Control>d"], || gettext("Daily Board"));
pub const LEARN: Action = Action::new("win.learn", &["<Control>l"], || gettext("_Learn"));
pub const CALENDAR: Action = Action::new("win.calendar", &[], || gettext("Daily _Calendar"));
/// It switches the settings key of its name.
pub const FIGURES: Action =
    Action::new("win.show-figures", &["<Control>g"], || gettext("Show _Figures"));
pub const STATISTICS: Action =
    Action::new("win.statistics", &["<Control>i"], || gettext("S_tatistics"));
pub const OPEN: Action = Action::new("win.open", &["<Control>o"], || gettext("_Open…"));
pub const SAVE_AS: Action = Action::new("win.save-as", &["<Control>s"], || gettext("_Save As…"));
pub const COPY_CODE: Action =
    Action::new("win.copy-code", &["<Control>c"], || gettext("_Copy Board Code"));
pub const COPY_TATHAM_ID: Action =
    Action::new("win.copy-tatham-id", &[], || gettext("Copy as Tat_ham ID"));
pub const PASTE_CODE: Action =
    Action::new("win.paste-code", &["<Control>v"], || gettext("Paste Board Co_de"));

impl Action {
    pub const fn new(
        name: &'static str,
        keys: &'static [&'static str],
        label: fn() -> String,
    ) -> Self {
        Self { name, keys, label, repeats: false }
    }

    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Its name inside its action group.
    pub fn short_name(self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, name)| name)
    }

    /// Adds it as a `GAction` that works on `target` without keeping it alive.
    pub fn add_to<T: ObjectType>(
        self,
        map: &impl IsA<gio::ActionMap>,
        target: &T,
        activate: impl Fn(&T) + 'static,
    ) {
        let target = target.downgrade();
        let action = gio::SimpleAction::new(self.short_name(), None);
        action.connect_activate(move |_, _| {
            if let Some(target) = target.upgrade() {
                activate(&target);
            }
        });
        map.add_action(&action);
    }

    pub fn set_enabled_in(self, map: &impl IsA<gio::ActionMap>, enabled: bool) {
        if let Some(action) =
            map.lookup_action(self.short_name()).and_downcast::<gio::SimpleAction>()
        {
            action.set_enabled(enabled);
        }
    }
}
