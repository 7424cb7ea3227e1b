//! All that the page shows at one moment. `guide.rs` and `sitting.rs` write one for each state.

use std::rc::Rc;

use saper::engine::{Cell, Game};
use saper::solver::Analysis;

use crate::ui::app::actions::Action;
use crate::ui::board::Slide;

#[derive(Default)]
pub struct Scene {
    pub title: String,
    pub subtitle: String,
    /// How much is done, and of how much.
    pub progress: (usize, usize),
    /// With `None`, the board stays as it is.
    pub game: Option<Game>,
    /// What stands in its place, except while a proof is drawn.
    pub outcome: Option<Game>,
    pub chances: Option<Analysis>,
    /// The cell of the move that the words are about.
    pub played: Option<Cell>,
    pub is_playable: bool,
    pub help: Help,
    /// The heading, the text, and what they point at on the board.
    pub words: Slide,
    pub is_success: bool,
    /// The last one leads on.
    pub choices: Vec<Action>,
}

/// What Hint does.
#[derive(Default)]
pub enum Help {
    #[default]
    None,
    EasiestSafeCell,
    Slides(Rc<[Slide]>),
}
