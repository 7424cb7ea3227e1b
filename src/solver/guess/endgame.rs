//! Plays out every layout that is left, and counts how many each first guess wins.

use std::collections::HashMap;

use super::IsFlagged;
use super::layouts::{self, CellBits, indices};
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, SpotState};
use crate::solver::odds::Odds;
use crate::solver::{Cancel, SolveError};

/// Up to this many layouts, every way that the game can go is searched.
const FEW_LAYOUTS: usize = 1000;
/// Up to this many layouts, a narrower search runs: it tries only the safest cells at later
/// guesses.
const MOST_LAYOUTS: usize = 40_000;
const CELLS_PER_LATER_GUESS: usize = 2;
const BUDGET: usize = Budget::FULL / 3;
/// Stands for the number that a mine would show.
const MINE: usize = 9;

/// The cell that wins the most layouts with perfect play. `None` if there are too many to search,
/// or if no cell can tell any of them apart.
pub(super) fn perfect(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
    cancel: &Cancel,
) -> Result<Option<Spot>, SolveError> {
    if !is_in_reach(knowledge, odds) || !odds.layouts.is_at_most(FEW_LAYOUTS) {
        return Ok(None);
    }
    let mut spots: Vec<Spot> = knowledge.spots_in(SpotState::Undecided).collect();
    spots.sort_by_key(|&spot| is_flagged(spot));
    let budget = &mut Budget::new(BUDGET / 2, cancel);
    let mut layouts = layouts::list(knowledge, &spots, budget)?;
    let mut search = EndgameSearch::new(knowledge, &spots, usize::MAX, budget);
    let (_, index) = search.guess(&mut layouts, layouts::all(&spots), 0)?;
    Ok(index.map(|index| spots[index]))
}

pub(super) fn is_in_reach(knowledge: &Knowledge, odds: &Odds) -> bool {
    odds.layouts.is_at_most(MOST_LAYOUTS) && knowledge.undecided() <= CellBits::BITS as usize
}

/// The candidate that wins the most layouts with good play, among those that the budget reaches.
/// The position must be in reach.
pub(super) fn best_of(
    knowledge: &Knowledge,
    candidates: &[Spot],
    cancel: &Cancel,
) -> Result<Option<Spot>, SolveError> {
    let others = knowledge.spots_in(SpotState::Undecided).filter(|spot| !candidates.contains(spot));
    let spots: Vec<Spot> = candidates.iter().copied().chain(others).collect();
    let budget = &mut Budget::new(BUDGET, cancel);
    let mut layouts = layouts::list(knowledge, &spots, budget)?;
    let mut search = EndgameSearch::new(knowledge, &spots, CELLS_PER_LATER_GUESS, budget);
    let (mut best, mut most) = (None, 0);
    for (index, &spot) in candidates.iter().enumerate() {
        match if_affordable(search.open(index, &mut layouts, layouts::all(&spots), most))? {
            Some(wins) if wins > most => (best, most) = (Some(spot), wins),
            Some(_) => {}
            None => break,
        }
    }
    Ok(best)
}

/// Counts the layouts that can be won. The methods stop early once they cannot exceed `to_beat`, so
/// a result of `to_beat` or less is only an upper bound. `closed` is the cells not yet opened.
struct EndgameSearch<'a, 'b> {
    neighbours: Vec<CellBits>,
    cells_per_guess: usize,
    /// The wins of each set of layouts that has needed a guess, and whether they are exact.
    cache: HashMap<u64, (usize, bool)>,
    /// Room for sorting.
    unsorted: Vec<CellBits>,
    shown: Vec<u8>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> EndgameSearch<'a, 'b> {
    fn new(
        knowledge: &Knowledge,
        spots: &[Spot],
        cells_per_guess: usize,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        let neighbours =
            spots.iter().map(|&spot| layouts::around(knowledge, spots, spot)).collect();
        Self {
            neighbours,
            cells_per_guess,
            cache: HashMap::new(),
            unsorted: Vec::new(),
            shown: Vec::new(),
            budget,
        }
    }

    fn play(
        &mut self,
        layouts: &mut [CellBits],
        mut closed: CellBits,
        to_beat: usize,
    ) -> Result<usize, SolveError> {
        let (risky, mined) = layouts
            .iter()
            .fold((0, CellBits::MAX), |(risky, mined), layout| (risky | layout, mined & layout));
        let undecided = risky & !mined;
        for safe in indices(closed & !risky) {
            closed ^= 1 << safe;
            if self.neighbours[safe] & undecided != 0 && self.is_informative(safe, layouts) {
                return if layouts.len() == 2 {
                    Ok(2)
                } else {
                    self.open(safe, layouts, closed, to_beat)
                };
            }
        }
        if layouts.len() == 2 {
            return Ok(1);
        } else if layouts.len() == 3 {
            let tells_two_apart = |index| self.is_informative(index, layouts);
            return Ok(1 + usize::from(indices(undecided).any(tells_two_apart)));
        }
        let key = layouts::fingerprint(layouts);
        if let Some(&(wins, is_exact)) = self.cache.get(&key)
            && (is_exact || wins <= to_beat)
        {
            return Ok(wins);
        }
        // Any one layout can be won, by betting on it.
        let (wins, _) = self.guess(layouts, undecided, to_beat.max(1))?;
        self.cache.insert(key, (wins, wins > to_beat));
        Ok(wins)
    }

    /// Whether the cell can show more than one number. Opening any other is a risk for nothing.
    fn is_informative(&self, index: usize, layouts: &[CellBits]) -> bool {
        let free = layouts.iter().filter(|&layout| layout >> index & 1 == 0);
        let mut numbers = free.map(|layout| (layout & self.neighbours[index]).count_ones());
        numbers.next().is_some_and(|first| numbers.any(|number| number != first))
    }

    /// The most wins of any guess, and that guess's cell if the wins exceed `to_beat`.
    fn guess(
        &mut self,
        layouts: &mut [CellBits],
        undecided: CellBits,
        to_beat: usize,
    ) -> Result<(usize, Option<usize>), SolveError> {
        self.budget.spend(4 * layouts.len() + 128)?;
        let mines = layouts::mines_by_cell(layouts);
        let mut tries = self.cells_per_guess;
        let (mut best, mut untried) = ((to_beat, None), undecided);
        while tries > 0
            && let Some(index) = indices(untried).min_by_key(|&index| mines[index])
            && layouts.len() - mines[index] as usize > best.0
        {
            untried ^= 1 << index;
            if self.is_informative(index, layouts) {
                tries -= 1;
                let wins = self.open(index, layouts, undecided, best.0)?;
                if wins > best.0 {
                    best = (wins, Some(index));
                }
            }
        }
        Ok(best)
    }

    /// Sorts the layouts by what the cell shows, and plays on with each number.
    fn open(
        &mut self,
        index: usize,
        layouts: &mut [CellBits],
        closed: CellBits,
        to_beat: usize,
    ) -> Result<usize, SolveError> {
        self.budget.spend(4 * layouts.len() + 64)?;
        let (cell, neighbours) = (1 << index, self.neighbours[index]);
        let shown = |layout: &CellBits| {
            if layout & cell == 0 { (layout & neighbours).count_ones() as u8 } else { MINE as u8 }
        };
        self.shown.clear();
        self.shown.extend(layouts.iter().map(shown));
        layouts.clone_into(&mut self.unsorted);
        let mut ends = [0; MINE + 1];
        for &shown in &self.shown {
            ends[usize::from(shown)] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        for (&layout, &shown) in self.unsorted.iter().zip(&self.shown) {
            let end = &mut ends[usize::from(shown)];
            layouts[*end] = layout;
            *end += 1;
        }

        let (mut wins, mut start) = (ends[MINE - 1], 0);
        for &end in &ends[..MINE] {
            if end > start + 1 && wins > to_beat {
                let others = wins - (end - start);
                let to_beat = to_beat.saturating_sub(others);
                wins = others + self.play(&mut layouts[start..end], closed & !cell, to_beat)?;
            }
            start = end;
        }
        Ok(wins)
    }
}
