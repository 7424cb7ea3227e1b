//! Every action that has a key or a label. The key handler, the menus and the shortcuts dialog all
//! read this one table.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use saper::engine::Preset;
use saper::text::Worded;

use super::board_keys::BoardKeys;
use super::keyboard::Stroke;

/// Each line has an action's name, its accelerators with the best known first, and its label.
macro_rules! actions {
    ($($topic:expr => { $($action:ident($name:literal, $keys:expr, $label:expr),)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($($action,)*)* }

        /// The actions under their headings in the shortcuts dialog.
        pub const TOPICS: &[(fn() -> String, &[Action])] = &[$((|| $topic, &[$(Action::$action),*])),*];

        fn entry(action: Action) -> (&'static str, &'static [&'static str], fn() -> String) {
            match action { $($(Action::$action => ($name, &$keys, || $label),)*)* }
        }
    };
}

actions! {
    gettext("Game") => {
        NewGame("win.new-game", ["<Control>n", "F2"], gettext("New Game")),
        NewGameByLetter("win.new-game", ["n"], gettext("New Game")),
        Beginner("win.beginner", ["1", "KP_1"], Preset::Beginner.worded()),
        Intermediate("win.intermediate", ["2", "KP_2"], Preset::Intermediate.worded()),
        Expert("win.expert", ["3", "KP_3"], Preset::Expert.worded()),
        Setup("win.setup", ["<Control><Shift>n"], gettext("Change _Board…")),
        Continue("win.continue", [], gettext("Continue")),
        Daily("win.daily", ["<Control>d"], gettext("Daily Board")),
        Calendar("win.calendar", [], gettext("Daily Calendar")),
        Pause("game.pause", ["<Control>p", "p", "Pause"], gettext("Pause")),
        Undo("game.undo", ["<Control>z"], gettext("_Undo Move")),
        Retry("game.retry", ["<Control>r"], gettext("_Retry This Board")),
    }
    gettext("Hints") => {
        Hint("assistant.hint", ["<Control>h", "h"], gettext("Hint")),
        NextStep("assistant.next", [], gettext("Next Step")),
        PreviousStep("assistant.previous", ["<Shift>h"], gettext("Previous Step")),
        HideHint("assistant.hide", [], gettext("Hide Hint")),
        Why("assistant.why", ["q", "question"], gettext("Ask Why of a Cell")),
        Probabilities("assistant.probabilities", ["<Control>b"], gettext("Show Probab_ilities")),
    }
    gettext("Screen Reader") => {
        ReadNeighbours("board.read-neighbours", ["e"], gettext("Read Out Neighbours")),
        ReadCounters("game.read-counters", ["c"], gettext("Read Out Counters and Clock")),
        ReadPracticeCounters("practice.read-counters", ["c"], gettext("Read Out Counters and Clock")),
    }
    gettext("View") => {
        ZoomIn("board.zoom-in", ["<Control>plus", "<Control>equal", "<Control>KP_Add"], gettext("Zoom _In")),
        ZoomOut("board.zoom-out", ["<Control>minus", "<Control>KP_Subtract"], gettext("Zoom _Out")),
        ZoomToFit("board.zoom-to-fit", ["<Control>0", "<Control>KP_0"], gettext("Best _Fit")),
        Figures("win.show-figures", ["<Control>g"], gettext("Show _Figures")),
    }
    gettext("Review") => {
        Review("game.review", ["<Control>e"], gettext("Review")),
        PlayBack("review.play", ["p"], gettext("Play or Pause")),
        PreviousMove("review.previous", ["comma"], gettext("Previous Move")),
        NextMove("review.next", ["period"], gettext("Next Move")),
        NextMistake("review.next-mistake", ["m"], gettext("Next Mistake")),
        NextWastedClick("review.next-wasted-click", ["<Shift>m"], gettext("Next Wasted Click")),
        TimeMap("review.time-map", ["g"], gettext("Time Map")),
        FewestClicks("review.fewest-clicks", ["z"], gettext("Watch the Fewest Clicks")),
        Practise("review.practise", ["t"], gettext("Practise _This")),
        Race("review.race", ["r"], gettext("Race")),
        PlayFromHere("review.play-from-here", ["<Control>Return"], gettext("Play _From Here")),
    }
    gettext("Analysis") => {
        Edit("analysis.edit", ["<Control>e"], gettext("Edit Position")),
        UndoEdit("analysis.undo", ["<Control>z"], gettext("Undo Edit")),
        RedoEdit("analysis.redo", ["<Control><Shift>z"], gettext("Redo Edit")),
        BoardSetup("analysis.set-up", ["b"], gettext("Board Setup")),
        TrustFlags("analysis.trust-flags", ["t"], gettext("Trust Flags")),
        ShowPicture("analysis.show-picture", ["p"], gettext("Show Picture")),
        NextDoubt("analysis.next-doubt", ["n"], gettext("Next Doubtful Cell")),
        ConfirmAll("analysis.confirm", ["<Control>Return"], gettext("Confirm All")),
        SwitchAlike("analysis.switch-alike", ["l"], gettext("Change One Cell or All Alike")),
        CopyAsText("analysis.copy", ["<Control>c"], gettext("Copy as Text")),
    }
    gettext("Learning") => {
        Learn("win.learn", ["<Control>l"], gettext("_Learn")),
        NextExercise("practice.next", ["n"], gettext("_Next")),
        StartExercises("practice.next", [], gettext("_Exercises")),
        MoreExercises("practice.next", [], gettext("_More Exercises")),
        TryAgain("practice.next", [], gettext("Try _Again")),
        ShowProof("practice.show-proof", [], gettext("Show _Why")),
        DismissDrill("practice.dismiss", ["Delete"], gettext("_Dismiss Drill")),
        KeepDrill("practice.keep", ["<Control>z"], gettext("Undo")),
        NextLesson("practice.next-lesson", [], gettext("Next _Lesson")),
        FirstLesson("practice.next-lesson", [], gettext("First _Lesson")),
        PlayAfterLesson("practice.play", [], gettext("_Play a Game")),
        Done("navigation.pop", [], gettext("D_one")),
    }
    gettext("Files and Codes") => {
        Open("win.open", ["<Control>o"], gettext("Open _File…")),
        Paste("win.paste-code", ["<Control>v"], gettext("_Paste Picture or Code")),
        NewPosition("win.new-position", [], gettext("_New Position")),
        SaveAs("win.save-as", ["<Control>s"], gettext("_Save As…")),
        CopyCode("win.copy-code", ["<Control>c"], gettext("_Copy Board Code")),
        CopyTathamId("win.copy-tatham-id", [], gettext("Copy as Tat_ham ID")),
    }
    gettext("General") => {
        Statistics("win.statistics", ["<Control>i"], gettext("S_tatistics")),
        Preferences("win.preferences", ["<Control>comma"], gettext("_Preferences")),
        Shortcuts("win.shortcuts", ["<Control>question"], gettext("_Keyboard Shortcuts")),
        HowToPlay("win.how-to-play", ["F1"], gettext("_How to Play")),
        About("win.about", [], gettext("_About Saper")),
        Close("win.close", ["<Control>w"], gettext("Close Window")),
        Quit("app.quit", ["<Control>q"], gettext("Quit")),
    }
}

/// Where the keyboard is, which decides the keys that work and the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Dialog,
    Start,
    Game,
    Review,
    Analysis,
    Practice,
    OtherPage,
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        TOPICS.iter().flat_map(|(_, actions)| actions.iter().copied())
    }

    /// Those whose keys work in a scope.
    pub fn all_in(scope: Scope) -> impl Iterator<Item = Self> {
        Self::all().filter(move |action| action.works_in(scope))
    }

    pub fn name(self) -> &'static str {
        entry(self).0
    }

    /// Its name inside its action group.
    pub fn short_name(self) -> &'static str {
        self.name().split_once('.').map_or(self.name(), |(_, name)| name)
    }

    /// Its accelerators, without any that the player has given to the board.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        entry(self).1.iter().copied().filter(|key| Stroke::parse(key).is_some_and(is_free))
    }

    pub fn has_key(self, stroke: Stroke) -> bool {
        entry(self).1.iter().any(|key| stroke.is(key)) && is_free(stroke)
    }

    /// With an underscore before any access key.
    pub fn label(self) -> String {
        entry(self).2()
    }

    /// Its label as a plain name.
    pub fn title(self) -> String {
        self.label().replace(['_', '…'], "")
    }

    /// Whether it acts again and again while its key is held.
    pub fn repeats(self) -> bool {
        matches!(self, Self::ZoomIn | Self::ZoomOut | Self::PreviousMove | Self::NextMove)
    }

    /// Installs it on every widget of a class.
    pub fn install<Class: WidgetClassExt + 'static>(
        self,
        class: &mut Class,
        activate: fn(&<Class::Type as ObjectSubclass>::Type),
    ) {
        class.install_action(self.name(), None, move |widget, _, _| activate(widget));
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

    fn works_in(self, scope: Scope) -> bool {
        use Scope::*;
        let scopes: &[Scope] = match (self, self.name().split('.').next()) {
            (Self::Quit | Self::Close, _) => return true,
            (Self::NewGameByLetter, _) | (_, Some("game")) => &[Game],
            (Self::Beginner | Self::Intermediate | Self::Expert, _) => &[Start, Game],
            (Self::Figures | Self::CopyCode, _) => &[Game, Review],
            (Self::SaveAs, _) => &[Game, Review, Analysis],
            (_, Some("board" | "assistant")) => &[Game, Review, Analysis, Practice],
            (_, Some("analysis")) => &[Analysis],
            (_, Some("review")) => &[Review],
            (_, Some("practice")) => &[Practice],
            _ => return scope != Dialog,
        };
        scopes.contains(&scope)
    }
}

fn is_free(stroke: Stroke) -> bool {
    BoardKeys::present().command(stroke).is_none()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::Scope::*;
    use super::*;
    use crate::ui::app::board_keys::BoardCommand;

    #[test]
    fn no_two_actions_share_a_key_with_each_other_or_with_the_board() {
        let always = ["return", "<shift>return", "home", "end"];
        let board = [&BoardCommand::ALL.map(BoardCommand::default_key)[..], &always].concat();
        for scope in [Dialog, Start, Game, Review, Analysis, Practice, OtherPage] {
            let mut owners: HashMap<_, _> =
                board.iter().map(|&key| (key.to_owned(), "the board")).collect();
            for action in Action::all_in(scope) {
                for key in entry(action).1 {
                    let other = owners.insert(key.to_lowercase(), action.name());
                    assert_eq!(other, None, "{action:?} has {key} too, in {scope:?}");
                }
            }
        }
    }
}
