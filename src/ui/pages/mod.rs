//! The pages. None names the window: each speaks upward by signals and actions, and the window
//! speaks to it through [`Page`].

mod analysis;
mod game;
mod learn;
mod practice;
mod review;
mod start;
mod statistics;

use adw::prelude::*;
use gettextrs::gettext;
use saper::career::{Category, Player, StoredGame};
use saper::formats::{Document, Replay};
use saper::learn::{Guide, Sitting};
use saper::play::{Command, Replacing};
use saper::text::Worded;

pub use self::analysis::MinesAnalysisPage;
pub use self::game::MinesGamePage;
pub use self::learn::MinesLearnPage;
pub use self::practice::MinesPracticePage;
pub use self::review::MinesReviewPage;
pub use self::start::MinesStartPage;
pub use self::statistics::MinesStatisticsPage;
use super::app::actions::{Action, DAILY, FIGURES, LEARN, SETUP};
use super::app::games::Games;
use super::app::settings::Settings;
use super::app::task;
use super::board::actions::*;
use super::widgets::toast;

pub trait Page {
    /// The actions whose keys work here, beyond those that work on every page.
    fn keys(&self) -> Vec<Action> {
        Vec::new()
    }

    /// Hears every key typed on the page, with its character if it has one.
    fn typed(&self, _character: Option<char>) {}

    /// The page has become the one that is showing.
    fn enter(&self) {}

    /// The player is back from elsewhere, and the date or the stored games may have changed.
    fn refresh(&self) {}

    /// A dialog has closed.
    fn take_keys_back(&self) {}

    /// The board and mode that the page is about.
    fn category(&self) -> Option<Category> {
        None
    }

    /// What New Game starts here without asking.
    fn next_game(&self) -> Option<Category> {
        None
    }

    fn replacing(&self) -> Replacing {
        Replacing::Nothing
    }

    /// What there is to save or copy, which unlike `document` is quick to tell.
    fn exportable(&self) -> Exportable {
        Exportable::Nothing
    }

    fn document(&self) -> Option<Document> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exportable {
    Nothing,
    Position,
    Game,
}

/// A game to review.
#[derive(Clone, Debug)]
pub struct Reviewed {
    pub replay: Replay,
    /// The player's name on the screen. Unlike the replay's, it may be the account's.
    pub caption: Option<Player>,
}

impl Reviewed {
    /// A game of the history, which ended at so many seconds since 1970.
    fn of_past(game: StoredGame, finished_at: i64) -> Self {
        let player = Settings::get().if_typed(&game.player);
        Self {
            replay: Replay::of_game(game.record, player, finished_at),
            caption: Some(game.player),
        }
    }
}

/// Something to learn by.
#[derive(Clone, Debug)]
pub enum Activity {
    Guide(Box<Guide>),
    Sitting(Box<Sitting>),
}

/// For a command that depends on what is stored. Without that, it goes by what play remembers.
pub fn send_when_restored(
    widget: &impl IsA<gtk::Widget>,
    command: impl FnOnce() -> Command + 'static,
) {
    task::spawn(widget.as_ref(), async |widget: &gtk::Widget| {
        let games = Games::get();
        if let Err(error) = games.restore().await
            && games.problem().is_empty()
        {
            toast(widget, &error.worded());
        }
        games.send(command());
    });
}

pub fn interface(page: adw::NavigationPage) -> Option<Box<dyn Page>> {
    fn boxed<P: Page + IsA<adw::NavigationPage>>(
        page: &adw::NavigationPage,
    ) -> Option<Box<dyn Page>> {
        Some(Box::new(page.downcast_ref::<P>()?.clone()))
    }
    let kinds = [
        boxed::<MinesGamePage>,
        boxed::<MinesStartPage>,
        boxed::<MinesReviewPage>,
        boxed::<MinesAnalysisPage>,
        boxed::<MinesStatisticsPage>,
        boxed::<MinesLearnPage>,
        boxed::<MinesPracticePage>,
    ];
    kinds.iter().find_map(|kind| kind(&page))
}

/// The pages' keys, under the headings of the shortcuts dialog.
pub fn shortcut_groups() -> Vec<(String, Vec<Action>)> {
    use self::game::actions::*;
    vec![
        (gettext("Game"), vec![NEW_GAME, SETUP, DAILY, PAUSE, UNDO, RETRY]),
        (gettext("Hints"), vec![HINT, PREVIOUS_STEP, WHY, PROBABILITIES]),
        (gettext("Screen Reader"), vec![READ_NEIGHBOURS, READ_COUNTERS]),
        (gettext("View"), vec![ZOOM_IN, ZOOM_OUT, ZOOM_TO_FIT, FIGURES]),
        (gettext("Review"), [&[REVIEW], review::actions::ALL].concat()),
        (gettext("Learning"), vec![LEARN, practice::actions::NEXT, practice::actions::DISMISS]),
    ]
}
