//! Plays out every layout that is left, and counts how many each first guess wins.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::IsFlagged;
use super::layouts::{self, CellBits, PackedLayout, indices};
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
const BUDGET: usize = Budget::FULL;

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
    let budget = &mut Budget::new(BUDGET / 4, cancel);
    let mut layouts = layouts::list(knowledge, &spots, budget)?;
    let mut search = EndgameSearch::new(&layouts, usize::MAX, budget);
    let informative = CellSummary::of(&layouts).informative;
    let (_, index) = search.guess(&mut layouts, informative, 0)?;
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
    let mut search = EndgameSearch::new(&layouts, CELLS_PER_LATER_GUESS, budget);
    let (mut best, mut most) = (None, 0);
    for (index, &spot) in candidates.iter().enumerate() {
        match if_affordable(search.open(index, &mut layouts, most))? {
            Some(wins) if wins > most => (best, most) = (Some(spot), wins),
            Some(_) => {}
            None => break,
        }
    }
    Ok(best)
}

struct CellSummary {
    /// The cells that can show more than one number. Opening any other never gives information.
    informative: CellBits,
    /// The cells that can be mines.
    risky: CellBits,
}

impl CellSummary {
    fn of(layouts: &[PackedLayout]) -> Self {
        let (mut ones, mut zeros, mut risky) = ([0; 4], [0; 4], 0);
        for layout in layouts {
            risky |= layout.mines;
            for (bit, cells) in layout.count_bits.into_iter().enumerate() {
                ones[bit] |= cells & !layout.mines;
                zeros[bit] |= !cells & !layout.mines;
            }
        }
        Self { informative: (0..4).fold(0, |cells, bit| cells | ones[bit] & zeros[bit]), risky }
    }
}

/// Counts the layouts that can be won. The methods stop early once they cannot exceed `to_beat`, so
/// a result of `to_beat` or less is only an upper bound.
struct EndgameSearch<'a, 'b> {
    cells_per_guess: usize,
    /// The wins of each set of layouts that has needed a guess, and whether they are exact.
    cache: HashMap<u64, (usize, bool)>,
    scratch: Vec<PackedLayout>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> EndgameSearch<'a, 'b> {
    fn new(layouts: &[PackedLayout], cells_per_guess: usize, budget: &'a mut Budget<'b>) -> Self {
        Self { cells_per_guess, cache: HashMap::new(), scratch: layouts.to_vec(), budget }
    }

    fn play(&mut self, layouts: &mut [PackedLayout], to_beat: usize) -> Result<usize, SolveError> {
        let CellSummary { informative, risky } = CellSummary::of(layouts);
        if informative == 0 {
            return Ok(1);
        } else if layouts.len() == 2 {
            return Ok(2);
        } else if let Some(safe) = indices(informative & !risky).next() {
            return self.open(safe, layouts, to_beat);
        } else if layouts.len() == 3 {
            return Ok(2);
        }
        let key = layouts::fingerprint(layouts);
        if let Some(&(wins, is_exact)) = self.cache.get(&key)
            && (is_exact || wins <= to_beat)
        {
            return Ok(wins);
        }
        let (wins, index) = self.guess(layouts, informative, to_beat)?;
        self.cache.insert(key, (wins, index.is_some()));
        Ok(wins)
    }

    /// The most wins of any guess, and that guess's cell if the wins exceed `to_beat`.
    fn guess(
        &mut self,
        layouts: &mut [PackedLayout],
        informative: CellBits,
        to_beat: usize,
    ) -> Result<(usize, Option<usize>), SolveError> {
        self.budget.spend(8 * layouts.len() + 64)?;
        let mut safe = [layouts.len(); CellBits::BITS as usize];
        for index in layouts.iter().flat_map(|layout| indices(layout.mines & informative)) {
            safe[index] -= 1;
        }
        let (mut best, mut untried) = ((to_beat, None), informative);
        for _ in 0..self.cells_per_guess {
            let safest = indices(untried).min_by_key(|&index| Reverse(safe[index]));
            let Some(index) = safest.filter(|&index| safe[index] > best.0) else {
                break;
            };
            untried ^= 1 << index;
            let wins = self.open(index, layouts, best.0)?;
            if wins > best.0 {
                best = (wins, Some(index));
            }
        }
        Ok(best)
    }

    /// Sorts the layouts by what the cell shows, and plays on with each number.
    fn open(
        &mut self,
        index: usize,
        layouts: &mut [PackedLayout],
        to_beat: usize,
    ) -> Result<usize, SolveError> {
        self.budget.spend(8 * layouts.len() + 32)?;
        let unsorted = &mut self.scratch[..layouts.len()];
        unsorted.copy_from_slice(layouts);
        let mut ends = [0; PackedLayout::MINE + 1];
        for layout in &*unsorted {
            ends[layout.shown(index)] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        for layout in &*unsorted {
            let end = &mut ends[layout.shown(index)];
            layouts[*end] = *layout;
            *end += 1;
        }

        let (mut wins, mut start) = (ends[PackedLayout::MINE - 1], 0);
        for &end in &ends[..PackedLayout::MINE] {
            if end > start + 1 && wins > to_beat {
                let others = wins - (end - start);
                wins =
                    others + self.play(&mut layouts[start..end], to_beat.saturating_sub(others))?;
            }
            start = end;
        }
        Ok(wins)
    }
}
