//! Finds the simplest proof that some cell is safe.

mod group;
mod local;

use super::budget::{Budget, if_affordable};
use super::guess::{self, Guess};
use super::knowledge::{Knowledge, Spot, State};
use super::odds::Odds;
use super::{Cancel, Chance, SolveError};
use crate::engine::{Cell, Position};
use local::Mines;

/// Why a hint's cells are the ones to open, simplest first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The number touches as many proven mines as it says.
    OneNumber { number: u8 },
    /// `giver` must have `shared` mines where it overlaps `taker`, which lacks no more than that.
    TwoNumbers { giver: u8, taker: u8, shared: u8 },
    /// Several numbers together, none of which can be left out.
    Group,
    /// The numbers take all `left` mines that are not in [`Hint::mines`].
    MinesUsedUp { left: usize },
    /// The numbers decide it, but only with exactly `left` mines besides [`Hint::mines`].
    MineCount { left: usize },
    /// No cell is safe.
    Guess { risk: f64 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The cells shown to be safe, or the one best guess. Never empty.
    pub cells: Vec<Cell>,
    /// The numbers to look at. A guess has none, and the mine count may need none.
    pub clues: Vec<Cell>,
    /// The proven mines that the reason leans on.
    pub mines: Vec<Cell>,
    /// The further numbers that prove those mines.
    pub support: Vec<Cell>,
    /// A flag on a cell that is proven safe.
    pub wrong_flag: Option<Cell>,
    pub reason: Reason,
}

impl Hint {
    pub fn is_guess(&self) -> bool {
        matches!(self.reason, Reason::Guess { .. })
    }
}

struct Proof {
    cells: Vec<Spot>,
    clues: Vec<Spot>,
    mines: Vec<Spot>,
    reason: Reason,
}

/// The next thing to do, or `None` when every closed cell is a mine.
///
/// Flags are no evidence. They only choose between true hints, in favour of one that leans on mines
/// that the player has found.
pub fn hint(
    position: &Position,
    flags: &[Cell],
    cancel: &Cancel,
) -> Result<Option<Hint>, SolveError> {
    let visible = Knowledge::new(position);
    let mut is_flagged = vec![false; visible.size()];
    for &flag in flags.iter().filter(|&&flag| flag < position.grid().area()) {
        is_flagged[visible.spot(flag)] = true;
    }
    let mines = Mines::find(visible);
    let mut settled = mines.knowledge().clone();
    settled.settle()?;
    let odds = if_affordable(Odds::new(&settled, &mut Budget::full(cancel)))?;

    let proof = match (mines.simplest_proof(&is_flagged), &odds) {
        (Some(proof), _) => proof,
        (None, None) => return Err(SolveError::OverBudget),
        (None, Some(odds)) if odds.chances().any(|chance| chance == Chance::Safe) => {
            group::smallest_proof(&settled, odds, &mut Budget::full(cancel))?
        }
        (None, Some(odds)) => {
            odds.teach(&mut settled)?;
            return Ok(guess::choose(&settled, cancel)?.map(Hint::from));
        }
    };

    if let Some(odds) = odds {
        odds.teach(&mut settled)?;
    }
    let mut safe = proof.cells.iter().copied().chain(settled.spots_in(State::Safe));
    let cells = |spots: &[Spot]| {
        let mut cells: Vec<Cell> = spots.iter().map(|&spot| settled.cell(spot)).collect();
        cells.sort_unstable();
        cells
    };
    Ok(Some(Hint {
        cells: cells(&proof.cells),
        clues: cells(&proof.clues),
        mines: cells(&proof.mines),
        support: cells(&mines.support(&proof)),
        wrong_flag: safe.find(|&spot| is_flagged[spot]).map(|spot| settled.cell(spot)),
        reason: proof.reason,
    }))
}

impl From<Guess> for Hint {
    fn from(guess: Guess) -> Self {
        Self {
            cells: vec![guess.cell],
            clues: Vec::new(),
            mines: Vec::new(),
            support: Vec::new(),
            wrong_flag: None,
            reason: Reason::Guess { risk: guess.risk },
        }
    }
}
