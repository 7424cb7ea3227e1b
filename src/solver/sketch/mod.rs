//! Answers a [`Sketch`], which may be cropped, lack its total, have wrong flags or fit no layout.
//!
//! `frame` surrounds it with the cells that it does not show, `flags` says which flags count,
//! `clash` finds what does not fit, and `total` whether the total of mines would settle anything.

mod clash;
mod flags;
mod frame;
mod reduce;
mod total;

pub use self::clash::Clash;
pub use self::flags::{FlagCheck, check_flags};
use self::frame::Frame;
pub use self::frame::{is_seen, place};
use super::budget::{Budget, if_affordable};
use super::explain::{best_guess, explain_cell, safe_move};
use super::{Analysis, Cancel, Chance, Conclusion, Explanation, SolveError};
use crate::engine::{Cell, Face, Grid, Sketch};

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub grid: Grid,
    /// The cell that was asked about, or `None` for the next move.
    pub asked: Option<Cell>,
    pub outcome: Outcome,
    pub flags: FlagCheck,
    /// The trusted flags that nothing proves, and that the outcome rests on.
    pub assumed_flags: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Its cell is one of the sketch's, but its proof may have others: see [`is_seen`].
    Explained(Explanation),
    /// No cell is safe, or the asked one is not certain, and there are no risks without a total.
    Unsettled(Option<Missing>),
    /// The asked cell is open. If none was asked about, every safe cell is.
    AlreadyOpen,
    Clash(Clash),
}

/// What a sketch lacks that could settle the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Total,
    /// What lies past the sides that go on.
    Surroundings,
}

impl Answer {
    pub fn explanation(&self) -> Option<&Explanation> {
        match &self.outcome {
            Outcome::Explained(explanation) => Some(explanation),
            _ => None,
        }
    }
}

/// The chance of each closed cell. Without a usable total, only those that are certain have one.
pub fn chances(sketch: &Sketch, cancel: &Cancel) -> Result<Analysis, SolveError> {
    let (frame, check) = (Frame::around(sketch), check_flags(sketch, &[], cancel)?);
    let analysis = frame.analyse(&check.taken_as_mines(sketch), &mut Budget::full(cancel))?;
    let is_known = |chance: &Chance| frame.has_total() || !matches!(chance, Chance::Risk(_));
    Ok(sketch
        .grid
        .cells()
        .map(|cell| analysis.chance(frame.inward(cell)).filter(is_known))
        .collect())
}

/// The flags that [`chances`] takes as mines although nothing proves them.
pub fn assumed_flags(
    sketch: &Sketch,
    check: &FlagCheck,
    cancel: &Cancel,
) -> Result<Vec<Cell>, SolveError> {
    flags::unproven(&Frame::around(sketch), &check.taken_as_mines(sketch), cancel)
}

/// Why the asked cell is safe or a mine, or else the next move. A cell that is off the sketch
/// counts as open.
pub fn answer(sketch: &Sketch, asked: Option<Cell>, cancel: &Cancel) -> Result<Answer, SolveError> {
    let (frame, flags) = (Frame::around(sketch), check_flags(sketch, &[], cancel)?);
    let is_open = |cell| matches!(sketch.faces.get(cell), None | Some(Face::Open(_)));
    let question = Question { frame: &frame, flags: flags.shown(sketch), asked, cancel };
    let found = if asked.is_some_and(is_open) {
        Ok((Outcome::AlreadyOpen, Vec::new()))
    } else {
        question.answer(&flags.taken_as_mines(sketch))
    };
    let (mut outcome, assumed_flags) = match found {
        Err(SolveError::Impossible) => (Outcome::Clash(clash::find(&frame, cancel)?), Vec::new()),
        found => found?,
    };
    if let Outcome::Explained(explanation) = &mut outcome {
        explanation.renumber(sketch.grid, &|cell| frame.outward(cell));
    }
    Ok(Answer { grid: sketch.grid, asked, outcome, flags, assumed_flags })
}

/// Its own cells are the sketch's, and those of the explanations that it makes are the frame's.
struct Question<'a> {
    frame: &'a Frame<'a>,
    flags: Vec<Cell>,
    asked: Option<Cell>,
    cancel: &'a Cancel,
}

impl Question<'_> {
    /// The outcome, and those of the trusted flags that it rests on.
    fn answer(&self, trusted: &[Cell]) -> Result<(Outcome, Vec<Cell>), SolveError> {
        let unproven = flags::unproven(self.frame, trusted, self.cancel)?;
        if !unproven.is_empty()
            && let Some(Some(found)) = if_affordable(self.proof_without_flags())?
        {
            return Ok((Outcome::Explained(found), Vec::new()));
        }
        let outcome = self.outcome(&unproven)?;
        let assumed = match &outcome {
            Outcome::Explained(found) if !matches!(found.chance(), Chance::Risk(_)) => {
                flags::behind(self.frame, found, &unproven, self.cancel)?
            }
            Outcome::Explained(_) | Outcome::AlreadyOpen => unproven,
            // With fewer flags, no more would be settled.
            Outcome::Unsettled(_) | Outcome::Clash(_) => Vec::new(),
        };
        Ok((outcome, assumed))
    }

    fn proof_without_flags(&self) -> Result<Option<Explanation>, SolveError> {
        let evidence = self.frame.evidence(&[], &self.flags, self.cancel)?;
        let found = match self.asked {
            Some(cell) => Some(explain_cell(&evidence, self.frame.inward(cell), self.cancel)?),
            None => safe_move(&evidence, self.cancel)?,
        };
        Ok(found.filter(|found| matches!(found.answer, Conclusion::Proven(_))))
    }

    fn outcome(&self, mines: &[Cell]) -> Result<Outcome, SolveError> {
        let Self { frame, cancel, .. } = *self;
        let evidence = frame.evidence(mines, &self.flags, cancel)?;
        let is_uncertain = |cell| evidence.known_is_mine(frame.inward(cell)).is_none();
        let found = match self.asked {
            Some(cell) if !frame.has_total() && is_uncertain(cell) => None,
            Some(cell) => Some(explain_cell(&evidence, frame.inward(cell), cancel)?),
            None => match safe_move(&evidence, cancel)? {
                None if frame.has_total() => best_guess(&evidence, cancel)?,
                found => found,
            },
        };
        let sketch = frame.sketch;
        let is_closed = |&cell: &Cell| !matches!(sketch.faces[cell], Face::Open(_));
        Ok(match found {
            Some(found) => Outcome::Explained(found),
            None if !evidence.is_exact => return Err(SolveError::OverBudget),
            None if sketch.goes_on.any() => Outcome::Unsettled(Some(Missing::Surroundings)),
            None if !sketch.grid.cells().filter(is_closed).any(is_uncertain) => {
                Outcome::AlreadyOpen
            }
            None => {
                let could_help = total::could_settle(&frame.position(mines)?, self.asked, cancel)?;
                Outcome::Unsettled(could_help.then_some(Missing::Total))
            }
        })
    }
}
