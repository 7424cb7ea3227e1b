//! Perfect play when few layouts are left, by searching every way that the game can go.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::IsFlagged;
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, Spot, State};
use crate::solver::odds::Odds;
use crate::solver::{Cancel, SolveError};

const MOST_LAYOUTS: usize = 1000;
const STEPS: usize = 4_000_000;

/// A set of undecided cells, by their places in the list of them.
type Cells = u64;

/// What a cell shows in a layout where it is a mine.
const MINE: u8 = 9;

/// The cell that wins the most layouts. `None` if there are too many to search, or if no cell can
/// tell any of them apart.
pub(super) fn best(
    knowledge: &Knowledge,
    odds: &Odds,
    is_flagged: IsFlagged,
    cancel: &Cancel,
) -> Result<Option<Spot>, SolveError> {
    if !odds.layouts.is_at_most(MOST_LAYOUTS) || knowledge.undecided() > Cells::BITS as usize {
        return Ok(None);
    }
    let budget = &mut Budget::new(STEPS, cancel);
    let mut spots: Vec<Spot> = odds.frontier.iter().map(|&(spot, _)| spot).collect();
    spots.extend(knowledge.spots_in(State::Undecided).filter(|&spot| knowledge.is_interior(spot)));
    spots.sort_by_key(|&spot| is_flagged(spot));
    let around = |spot| -> Cells {
        let places = 0..spots.len();
        places.filter(|&place| knowledge.touches(spot, spots[place])).map(|place| 1 << place).sum()
    };

    let everywhere = (0..spots.len()).map(|place| 1 << place).sum();
    let mut rules = vec![(everywhere, knowledge.mines_left()? as u32)];
    rules.extend(knowledge.clues().iter().map(|&clue| (around(clue), knowledge.need(clue) as u32)));
    let mut layouts = Vec::new();
    list_layouts(&rules, everywhere, 0, &mut layouts, budget)?;

    let shown = spots.iter().enumerate().map(|(place, &spot)| {
        let near = around(spot);
        let show = |&mines: &Cells| match mines >> place & 1 {
            0 => (mines & near).count_ones() as u8,
            _ => MINE,
        };
        layouts.iter().map(show).collect()
    });
    let mut search = Search { shown: shown.collect(), known: HashMap::new(), budget };
    let all: Vec<u16> = (0..layouts.len() as u16).collect();
    Ok(search.play(&all, everywhere)?.1.map(|place| spots[place]))
}

/// Lists the ways to add mines among the `open` cells so that each rule's cells have their number.
fn list_layouts(
    rules: &[(Cells, u32)],
    open: Cells,
    mines: Cells,
    layouts: &mut Vec<Cells>,
    budget: &mut Budget,
) -> Result<(), SolveError> {
    budget.spend(2 * rules.len())?;
    let (mut safe, mut mined) = (0, 0);
    for &(cells, number) in rules {
        let (placed, room) = ((cells & mines).count_ones(), (cells & open).count_ones());
        if placed > number || placed + room < number {
            return Ok(());
        } else if placed == number {
            safe |= cells & open;
        } else if placed + room == number {
            mined |= cells & open;
        }
    }
    if open == 0 {
        layouts.push(mines);
        Ok(())
    } else if safe | mined != 0 {
        list_layouts(rules, open & !(safe | mined), mines | mined, layouts, budget)
    } else {
        let next = 1 << open.trailing_zeros();
        list_layouts(rules, open ^ next, mines, layouts, budget)?;
        list_layouts(rules, open ^ next, mines | next, layouts, budget)
    }
}

struct Search<'a, 'b> {
    /// For each cell, what it shows in each layout.
    shown: Vec<Vec<u8>>,
    /// The wins of each set of layouts that has needed a guess.
    known: HashMap<Vec<u16>, usize>,
    budget: &'a mut Budget<'b>,
}

impl Search<'_, '_> {
    /// How many of the layouts perfect play wins, and the cell that it opens first if it searched.
    fn play(
        &mut self,
        layouts: &[u16],
        cells: Cells,
    ) -> Result<(usize, Option<usize>), SolveError> {
        if layouts.len() == 1 {
            return Ok((1, None));
        }
        self.budget.spend((layouts.len() + 4) * cells.count_ones() as usize + 64)?;

        // A cell that can show only one number tells nothing, here or later.
        let mut telling = Vec::with_capacity(cells.count_ones() as usize);
        let mut alive = cells;
        for place in places(cells) {
            let (mut numbers, mut safe) = (0u16, 0);
            for &layout in layouts {
                let shown = self.shown[place][usize::from(layout)];
                numbers |= 1 << shown;
                safe += usize::from(shown != MINE);
            }
            if (numbers & !(1 << MINE)).count_ones() < 2 {
                alive ^= 1 << place;
            } else if safe == layouts.len() {
                return Ok((self.open(place, layouts, alive, 0)?, Some(place)));
            } else {
                telling.push((safe, place));
            }
        }
        if telling.is_empty() {
            return Ok((1, None));
        } else if let Some(&wins) = self.known.get(layouts) {
            return Ok((wins, None));
        }

        telling.sort_by_key(|&(safe, _)| Reverse(safe));
        let mut best = (0, None);
        for (safe, place) in telling {
            if safe <= best.0 {
                break;
            }
            let wins = self.open(place, layouts, alive, best.0)?;
            if wins > best.0 {
                best = (wins, Some(place));
            }
        }
        self.known.insert(layouts.to_vec(), best.0);
        Ok(best)
    }

    /// The wins after opening a cell, or any count up to `to_beat` if they are no more than that.
    fn open(
        &mut self,
        place: usize,
        layouts: &[u16],
        cells: Cells,
        to_beat: usize,
    ) -> Result<usize, SolveError> {
        let shown = |layout: &u16| self.shown[place][usize::from(*layout)];
        let mut ends = [0; MINE as usize + 1];
        for layout in layouts {
            ends[usize::from(shown(layout))] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut sorted = vec![0; layouts.len()];
        for layout in layouts {
            let end = &mut ends[usize::from(shown(layout))];
            sorted[*end] = *layout;
            *end += 1;
        }

        let (mut wins, mut start) = (ends[usize::from(MINE) - 1], 0);
        for &end in &ends[..usize::from(MINE)] {
            if end > start && wins > to_beat {
                wins -= end - start - self.play(&sorted[start..end], cells ^ 1 << place)?.0;
            }
            start = end;
        }
        Ok(wins)
    }
}

fn places(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(place)
    })
}
