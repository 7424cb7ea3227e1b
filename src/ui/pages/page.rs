//! What the window knows of any page, and what pages hand to it.

use std::rc::Rc;

use adw::prelude::*;
use saper::career::{Category, Player, StoredGame};
use saper::coach::Habit;
use saper::engine::{Game, Help};
use saper::formats::{Document, Replay};
use saper::learn::{Guide, Sitting};
use saper::play::{Command, NextGame, Replacing};
use saper::race::Rival;
use saper::text::Worded;

use crate::ui::app::actions::Scope;
use crate::ui::app::games::Games;
use crate::ui::app::settings::Settings;
use crate::ui::app::task;
use crate::ui::widgets::toast;

pub trait Page {
    fn scope(&self) -> Scope {
        Scope::OtherPage
    }

    /// Hears every key typed on the page, with its character if it has one.
    fn typed(&self, _character: Option<char>) {}

    /// For Escape: closes the last thing that was opened on the page. Tells whether there was one.
    fn close_innermost(&self) -> bool {
        false
    }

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
    fn next_game(&self) -> Option<NextGame> {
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

    /// What a file would get wrong about its document.
    fn warning_on_saving(&self) -> Option<String> {
        None
    }

    /// A document of the page's is now in a file.
    fn saved(&self, _document: &Document) {}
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
    pub focus: Focus,
}

/// What a review is opened to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    WholeGame,
    /// The moves in which a habit showed.
    Habit(Habit),
    /// The replay is no player's game but a solution, so its moves are neither timed nor judged.
    FewestClicks {
        is_exact: bool,
    },
}

impl Reviewed {
    /// A game of the history, which ended at so many seconds since 1970.
    pub fn of_past((game, finished_at): (StoredGame, i64), games: &Games) -> Self {
        // A game that was given up may yet be taken back, with its layout known.
        if let Some(board) = &game.record.board
            && Game::new(game.record.clone()).is_ok_and(|game| !game.status().is_over())
        {
            games.send(Command::Reveal(board.layout.clone(), Help::LayoutSeen));
        }
        let player = Settings::get().if_typed(&game.player);
        Self {
            replay: Replay::of_game(game.record, player, finished_at),
            caption: Some(game.player),
            focus: Focus::WholeGame,
        }
    }
}

/// A recording to race against, and what to call it.
#[derive(Clone, Debug)]
pub struct Race {
    pub rival: Rc<Rival>,
    pub name: String,
}

/// Something to learn by.
#[derive(Clone, Debug)]
pub enum Activity {
    Guide(Box<Guide>),
    Sitting(Box<Sitting>),
}

/// Sends a command once play has read the stored games, or has failed to.
pub fn send_when_restored(
    games: Games,
    widget: &impl IsA<gtk::Widget>,
    command: impl FnOnce(&Games) -> Command + 'static,
) {
    task::spawn(widget.as_ref(), async move |widget: &gtk::Widget| {
        if let Err(error) = games.restore().await
            && games.problem().is_empty()
        {
            toast(widget, &error.worded());
        }
        games.send(command(&games));
    });
}

/// Whether the widget is, or is in, the page that is showing. A page that is sliding out is still
/// mapped, but must not take the focus or open another.
pub fn is_in_front(widget: &impl IsA<gtk::Widget>) -> bool {
    let view = widget.ancestor(adw::NavigationView::static_type());
    let front = view.and_downcast::<adw::NavigationView>().and_then(|view| view.visible_page());
    front.is_some() && front.and_upcast() == widget.ancestor(adw::NavigationPage::static_type())
}
