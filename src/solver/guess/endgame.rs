//! Plays out every layout that is left, and counts how many each first guess wins.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::IsFlagged;
use super::layouts::{self, Cells, Layout, places};
use crate::solver::budget::{Budget, if_affordable};
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::Odds;
use crate::solver::{Cancel, SolveError};

/// Up to so many layouts, every way that the game can go is searched.
const FEW_LAYOUTS: usize = 1000;
/// Up to so many, the search tries only the safest cells at each later guess.
const MOST_LAYOUTS: usize = 40_000;
const LATER_GUESSES: usize = 2;
const STEPS: usize = Budget::FULL;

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
    let mut spots: Vec<Spot> = knowledge.spots_in(State::Undecided).collect();
    spots.sort_by_key(|&spot| is_flagged(spot));
    let budget = &mut Budget::new(STEPS / 4, cancel);
    let mut layouts = layouts::list(knowledge, &spots, budget)?;
    let mut search = EndgameSearch::new(&layouts, usize::MAX, budget);
    let telling = Survey::of(&layouts).telling;
    let (_, place) = search.guess(&mut layouts, telling, 0)?;
    Ok(place.map(|place| spots[place]))
}

pub(super) fn is_in_reach(knowledge: &Knowledge, odds: &Odds) -> bool {
    odds.layouts.is_at_most(MOST_LAYOUTS) && knowledge.undecided() <= Cells::BITS as usize
}

/// The candidate that wins the most layouts with good play, among those that the budget reaches.
/// The position must be in reach.
pub(super) fn best_of(
    knowledge: &Knowledge,
    candidates: &[Spot],
    cancel: &Cancel,
) -> Result<Option<Spot>, SolveError> {
    let others = knowledge.spots_in(State::Undecided).filter(|spot| !candidates.contains(spot));
    let spots: Vec<Spot> = candidates.iter().copied().chain(others).collect();
    let budget = &mut Budget::new(STEPS, cancel);
    let mut layouts = layouts::list(knowledge, &spots, budget)?;
    let mut search = EndgameSearch::new(&layouts, LATER_GUESSES, budget);
    let (mut best, mut most) = (None, 0);
    for (place, &spot) in candidates.iter().enumerate() {
        match if_affordable(search.open(place, &mut layouts, most))? {
            Some(wins) if wins > most => (best, most) = (Some(spot), wins),
            Some(_) => {}
            None => break,
        }
    }
    Ok(best)
}

struct Survey {
    /// The cells that can show more than one number. No other tells anything, here or later.
    telling: Cells,
    /// The cells that can be mines.
    risky: Cells,
}

impl Survey {
    fn of(layouts: &[Layout]) -> Self {
        let (mut ones, mut zeros, mut risky) = ([0; 4], [0; 4], 0);
        for layout in layouts {
            risky |= layout.mines;
            for (digit, cells) in layout.digits.into_iter().enumerate() {
                ones[digit] |= cells & !layout.mines;
                zeros[digit] |= !cells & !layout.mines;
            }
        }
        Self { telling: (0..4).fold(0, |cells, digit| cells | ones[digit] & zeros[digit]), risky }
    }
}

/// A count of wins that is no more than `to_beat` is only an upper bound, which saves most work.
struct EndgameSearch<'a, 'b> {
    /// How many cells a guess tries.
    width: usize,
    /// The wins of each set of layouts that has needed a guess, and whether they are exact.
    known: HashMap<u64, (usize, bool)>,
    scratch: Vec<Layout>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> EndgameSearch<'a, 'b> {
    fn new(layouts: &[Layout], width: usize, budget: &'a mut Budget<'b>) -> Self {
        Self { width, known: HashMap::new(), scratch: layouts.to_vec(), budget }
    }

    fn play(&mut self, layouts: &mut [Layout], to_beat: usize) -> Result<usize, SolveError> {
        let Survey { telling, risky } = Survey::of(layouts);
        if telling == 0 {
            return Ok(1);
        } else if layouts.len() == 2 {
            return Ok(2);
        } else if let Some(safe) = places(telling & !risky).next() {
            return self.open(safe, layouts, to_beat);
        } else if layouts.len() == 3 {
            return Ok(2);
        }
        let key = layouts::fingerprint(layouts);
        if let Some(&(wins, is_exact)) = self.known.get(&key)
            && (is_exact || wins <= to_beat)
        {
            return Ok(wins);
        }
        let (wins, place) = self.guess(layouts, telling, to_beat)?;
        self.known.insert(key, (wins, place.is_some()));
        Ok(wins)
    }

    /// The most wins, and the cell that has them if they beat `to_beat`.
    fn guess(
        &mut self,
        layouts: &mut [Layout],
        telling: Cells,
        to_beat: usize,
    ) -> Result<(usize, Option<usize>), SolveError> {
        self.budget.spend(8 * layouts.len() + 64)?;
        let mut safe = [layouts.len(); Cells::BITS as usize];
        for place in layouts.iter().flat_map(|layout| places(layout.mines & telling)) {
            safe[place] -= 1;
        }
        let (mut best, mut untried) = ((to_beat, None), telling);
        for _ in 0..self.width {
            let safest = places(untried).min_by_key(|&place| Reverse(safe[place]));
            let Some(place) = safest.filter(|&place| safe[place] > best.0) else {
                break;
            };
            untried ^= 1 << place;
            let wins = self.open(place, layouts, best.0)?;
            if wins > best.0 {
                best = (wins, Some(place));
            }
        }
        Ok(best)
    }

    /// Sorts the layouts by what the cell shows, and plays on with each number.
    fn open(
        &mut self,
        place: usize,
        layouts: &mut [Layout],
        to_beat: usize,
    ) -> Result<usize, SolveError> {
        self.budget.spend(8 * layouts.len() + 32)?;
        let unsorted = &mut self.scratch[..layouts.len()];
        unsorted.copy_from_slice(layouts);
        let mut ends = [0; Layout::MINE + 1];
        for layout in &*unsorted {
            ends[layout.shown(place)] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        for layout in &*unsorted {
            let end = &mut ends[layout.shown(place)];
            layouts[*end] = *layout;
            *end += 1;
        }

        let (mut wins, mut start) = (ends[Layout::MINE - 1], 0);
        for &end in &ends[..Layout::MINE] {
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
