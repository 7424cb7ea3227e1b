//! All that the page shows at one moment. `guide.rs` and `sitting.rs` write one for each state.

use std::rc::Rc;

use saper::engine::{Cell, Game};
use saper::solver::Analysis;
use saper::text::slides::Slide;

use crate::ui::app::actions::Action;
use crate::ui::board::{Aids, HelpSubject, Picture, Scene};

#[derive(Default)]
pub struct Prompt {
    pub title: String,
    pub subtitle: String,
    /// How much is done, and of how much.
    pub progress: (usize, usize),
    /// With `None`, the board stays as it is.
    pub game: Option<Game>,
    /// The game after a right answer. It is shown instead, except under a proof.
    pub outcome: Option<Game>,
    pub chances: Option<Rc<Analysis>>,
    /// The cell of the move that the words are about.
    pub played: Option<Cell>,
    pub is_playable: bool,
    pub hint: Hint,
    /// The heading, the text, and what they point at on the board.
    pub words: Slide,
    pub is_success: bool,
    /// The buttons. The last is the main one.
    pub choices: Vec<Action>,
}

/// What Hint does.
#[derive(Default)]
pub enum Hint {
    #[default]
    None,
    EasiestSafeCell,
    Slides(Rc<[Slide]>),
}

impl Prompt {
    pub fn shown_game(&self, is_explaining: bool) -> Option<&Game> {
        self.outcome.as_ref().filter(|_| !is_explaining).or(self.game.as_ref())
    }

    pub fn scene(&self, is_explaining: bool) -> Scene {
        let cells =
            self.shown_game(is_explaining).map(|game| Picture::of_game(game, Aids::preferred()));
        let picture = Picture {
            markings: self.words.markings.clone(),
            chances: self.chances.clone(),
            played: self.played,
            ..cells.unwrap_or_default()
        };
        let help = self.game.as_ref().and_then(HelpSubject::of).and_then(|help| match &self.hint {
            Hint::None => None,
            Hint::EasiestSafeCell => Some(help),
            Hint::Slides(slides) => Some(HelpSubject { hint: Some(slides.clone()), ..help }),
        });
        Scene { picture, help, is_playable: self.is_playable, ..Scene::default() }
    }
}
