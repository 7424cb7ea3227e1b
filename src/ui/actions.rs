//! Every action's name, keys and label, for the key handler, the menus and the shortcuts dialog.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;

macro_rules! actions {
    ($($action:ident $name:literal [$($key:literal),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$action => $name),* }
            }

            /// Accelerators, the best known first.
            pub fn keys(self) -> &'static [&'static str] {
                match self { $(Self::$action => &[$($key),*]),* }
            }
        }
    };
}

actions! {
    Quit "app.quit" ["<Control>q"];
    Close "win.close" ["<Control>w"];
    Preferences "win.preferences" ["<Control>comma"];
    Shortcuts "win.shortcuts" ["<Control>question"];
    HowToPlay "win.how-to-play" ["F1"];
    About "win.about" [];
    NewGame "win.new-game" ["<Control>n", "F2", "n"];
    Setup "win.setup" ["<Control><Shift>n"];
    Continue "win.continue" [];
    Daily "win.daily" ["<Control>d"];
    Statistics "win.statistics" ["<Control>i"];
    Open "win.open" ["<Control>o"];
    SaveAs "win.save-as" ["<Control>s"];
    CopyCode "win.copy-code" ["<Control>c"];
    PasteCode "win.paste-code" ["<Control>v"];
    Pause "game.pause" ["<Control>p", "p", "Pause"];
    Undo "game.undo" ["<Control>z"];
    Retry "game.retry" ["<Control>r"];
    Review "game.review" ["<Control>e"];
    ReadCounters "game.read-counters" ["c"];
    ReadNeighbours "board.read-neighbours" ["e"];
    ZoomIn "board.zoom-in" ["<Control>plus", "<Control>equal", "<Control>KP_Add"];
    ZoomOut "board.zoom-out" ["<Control>minus", "<Control>KP_Subtract"];
    ZoomToFit "board.zoom-to-fit" ["<Control>0", "<Control>KP_0"];
    Hint "assistant.hint" ["<Control>h", "h"];
    Probabilities "assistant.probabilities" ["<Control>b"];
    PlayBack "review.play" ["p"];
    PreviousMove "review.previous" ["comma"];
    NextMove "review.next" ["period"];
    NextMistake "review.next-mistake" ["m"];
    PlayFromHere "review.play-from-here" ["<Control>Return"];
}

impl Action {
    /// Its name inside its action group.
    pub fn short_name(self) -> &'static str {
        self.name().split_once('.').map_or(self.name(), |(_, name)| name)
    }

    /// With an underscore before the access key, for those that stand in menus.
    pub fn label(self) -> String {
        match self {
            Self::Quit => gettext("Quit"),
            Self::Close => gettext("Close Window"),
            Self::Preferences => gettext("_Preferences"),
            Self::Shortcuts => gettext("_Keyboard Shortcuts"),
            Self::HowToPlay => gettext("_How to Play"),
            Self::About => gettext("_About Saper"),
            Self::NewGame => gettext("New Game"),
            Self::Setup => gettext("Change _Board…"),
            Self::Continue => gettext("Continue"),
            Self::Daily => gettext("Daily Board"),
            Self::Statistics => gettext("S_tatistics"),
            Self::Open => gettext("_Open…"),
            Self::SaveAs => gettext("_Save As…"),
            Self::CopyCode => gettext("_Copy Board Code"),
            Self::PasteCode => gettext("Paste Board Co_de"),
            Self::Pause => gettext("Pause"),
            Self::Undo => gettext("_Undo Move"),
            Self::Retry => gettext("_Retry This Board"),
            Self::Review => gettext("Review"),
            Self::ReadCounters => gettext("Read Out Counters and Clock"),
            Self::ReadNeighbours => gettext("Read Out Neighbours"),
            Self::ZoomIn => gettext("Zoom _In"),
            Self::ZoomOut => gettext("Zoom _Out"),
            Self::ZoomToFit => gettext("Best _Fit"),
            Self::Hint => gettext("Hint"),
            Self::Probabilities => gettext("Show Probab_ilities"),
            Self::PlayBack => gettext("Play or Pause"),
            Self::PreviousMove => gettext("Previous Move"),
            Self::NextMove => gettext("Next Move"),
            Self::NextMistake => gettext("Next Mistake"),
            Self::PlayFromHere => gettext("Play _From Here"),
        }
    }
}

/// Adds an action that works on `target` without keeping it alive.
pub fn add<T: ObjectType>(
    map: &impl IsA<gio::ActionMap>,
    action: Action,
    target: &T,
    activate: impl Fn(&T) + 'static,
) {
    let target = target.downgrade();
    let simple = gio::SimpleAction::new(action.short_name(), None);
    simple.connect_activate(move |_, _| target.upgrade().iter().for_each(&activate));
    map.add_action(&simple);
}

pub fn set_enabled(map: &impl IsA<gio::ActionMap>, action: Action, enabled: bool) {
    if let Some(action) = map.lookup_action(action.short_name()).and_downcast::<gio::SimpleAction>()
    {
        action.set_enabled(enabled);
    }
}
