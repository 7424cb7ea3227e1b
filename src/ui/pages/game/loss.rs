//! Why the game was lost: a verdict in the result, and a proof to step through on request.

use saper::engine::{Game, Record, Turn};
use saper::review::{self, ExplainedMove};
use saper::solver::Cancel;
use saper::text::slides::{self, Slide};

use crate::ui::board::{Aids, Cue, HelpSubject, Picture, Scene};

pub struct Loss {
    /// The game as the player saw it before the fatal move.
    before: Game,
    explained: ExplainedMove,
}

impl Loss {
    pub fn judge(record: &Record, cancel: &Cancel) -> Option<Self> {
        let explained = review::explain_loss(record, cancel)?;
        let before = Game::new(record.retried_from(explained.step.index)).ok()?;
        Some(Self { before, explained })
    }

    pub fn slides(&self, turn: Turn) -> Vec<Slide> {
        slides::of_move(&self.explained, turn)
    }

    /// The lost board, with the cells that the result's words point at.
    pub fn verdict_scene(&self, lost: &Game, aids: Aids) -> Scene {
        let slides = self.slides(Turn::None);
        let shown = slides.first().filter(|first| slides.len() == 1 || !first.is_step());
        let markings = shown.map(|slide| slide.markings.clone()).unwrap_or_default();
        Scene { picture: Picture { markings, ..Picture::of_game(lost, aids) }, ..Scene::default() }
    }

    /// A proof is drawn on the board as it was, since the mines would give its steps away.
    pub fn proof_scene(&self, lost: &Game, aids: Aids) -> Scene {
        let played = lost.record().moves.last().map(|fatal| fatal.action.cell());
        let picture = Picture { played, ..Picture::of_game(&self.before, aids) };
        Scene { picture, help: HelpSubject::of(&self.before), ..Scene::default() }
    }

    /// A first slide that is no step is skipped, since the result has said all that is on it.
    pub fn proof(&self, turn: Turn) -> Cue {
        let slides = self.slides(turn);
        let first = usize::from(!slides[0].is_step());
        Cue::Explain(slides, first)
    }
}
