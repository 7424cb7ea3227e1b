//! Finds the guesses that waiting cannot help. Their cell lies in a sealed group: undecided cells
//! with a known number of mines, whose layouts no cell outside could tell apart.

use super::SolveError;
use super::budget::Budget;
use super::knowledge::{Knowledge, Spot, State};
use super::odds::Odds;

/// A group that grows larger than this is given up, unless it is all the undecided cells.
const MOST_CELLS: usize = 32;
const MOST_LAYOUTS: usize = 1000;
/// With so few undecided cells and layouts, each layout is also tried against the mine count.
const ENDGAME: usize = 64;

/// Some cells of a group, by their places in it.
type Members = u32;

/// The sealed group of an undecided cell, if it has one. Every certain cell must be decided.
pub(super) fn group_of(
    knowledge: &Knowledge,
    spot: Spot,
    budget: &mut Budget,
) -> Result<Option<Vec<Spot>>, SolveError> {
    if let Some(group) = grow(knowledge, spot, budget)? {
        return Ok(Some(group));
    }
    for &safe in knowledge.safe() {
        if can_tell(knowledge, safe, budget)? {
            return Ok(None);
        }
    }
    Ok(Some(knowledge.spots_in(State::Undecided).collect()))
}

/// Takes in cells until nothing outside sees a difference between the layouts.
fn grow(
    knowledge: &Knowledge,
    first: Spot,
    budget: &mut Budget,
) -> Result<Option<Vec<Spot>>, SolveError> {
    let mut group = vec![first];
    while group.len() <= MOST_CELLS {
        budget.spend(64 * group.len() * group.len())?;
        let mut watchers: Vec<Spot> =
            group.iter().flat_map(|&spot| knowledge.around(spot)).collect();
        watchers.sort_unstable();
        watchers.dedup();
        watchers.retain(|watcher| {
            !matches!(knowledge.state(*watcher), State::Mine | State::Border)
                && !group.contains(watcher)
        });
        let Some(layouts) = layouts(knowledge, &group, &watchers, budget)? else {
            return Ok(None);
        };
        let varies = |members: Members| {
            let mines = |layout: &Members| (layout & members).count_ones();
            layouts.windows(2).any(|pair| mines(&pair[0]) != mines(&pair[1]))
        };
        // A watcher is blinded by joining the group, or by seeing more of it. Numbers go first, as
        // they lead along a chain, and what the others see depends on the whole of it.
        let telling =
            watchers.into_iter().filter(|&near| varies(seen_from(knowledge, &group, near)));
        let remedies = telling.map(|watcher| match knowledge.state(watcher) {
            State::Undecided => (true, vec![watcher]),
            state => {
                let others =
                    knowledge.undecided_around(watcher).filter(|spot| !group.contains(spot));
                (state != State::Open, others.collect())
            }
        });
        match remedies.min_by_key(|(is_closed, cells)| (*is_closed, cells.len())) {
            None => return Ok((!varies(Members::MAX)).then_some(group)),
            Some((_, cells)) if cells.is_empty() => return Ok(None),
            Some((_, cells)) => group.extend(cells),
        }
    }
    Ok(None)
}

fn seen_from(knowledge: &Knowledge, group: &[Spot], watcher: Spot) -> Members {
    let places = (0..group.len()).filter(|&place| knowledge.touches(group[place], watcher));
    places.map(|place| 1 << place).sum()
}

/// Every layout of the group that no single number rules out, unless there are too many.
fn layouts(
    knowledge: &Knowledge,
    group: &[Spot],
    watchers: &[Spot],
    budget: &mut Budget,
) -> Result<Option<Vec<Members>>, SolveError> {
    let numbers = watchers.iter().filter(|&&watcher| knowledge.state(watcher) == State::Open);
    let numbers: Vec<(Spot, Members)> =
        numbers.map(|&number| (number, seen_from(knowledge, group, number))).collect();
    let mut layouts: Vec<Members> = vec![0];
    for place in 0..group.len() {
        budget.spend(2 * layouts.len() * (numbers.len() + 1))?;
        let filled = Members::MAX >> (Members::BITS as usize - 1 - place);
        let fits = |layout: &Members| {
            numbers.iter().all(|&(number, members)| {
                let lacking = knowledge.need(number) - (layout & members).count_ones() as i8;
                (0..=knowledge.room(number) - (filled & members).count_ones() as i8)
                    .contains(&lacking)
            })
        };
        layouts =
            layouts.iter().flat_map(|&layout| [layout, layout | 1 << place]).filter(fits).collect();
        if layouts.len() > MOST_LAYOUTS {
            return Ok(None);
        }
    }
    if knowledge.undecided() > ENDGAME || layouts.len() > ENDGAME {
        return Ok(Some(layouts));
    }
    let mut possible = Vec::new();
    for layout in layouts {
        let mut next = knowledge.clone();
        for (place, &spot) in group.iter().enumerate() {
            next.decide(spot, if layout >> place & 1 == 1 { State::Mine } else { State::Safe });
        }
        if is_possible(next, budget)? {
            possible.push(layout);
        }
    }
    Ok(Some(possible))
}

/// Whether a safe cell could show more than one number.
fn can_tell(knowledge: &Knowledge, safe: Spot, budget: &mut Budget) -> Result<bool, SolveError> {
    if knowledge.room(safe) == 0 {
        return Ok(false);
    }
    let (fewest, mut outcomes) = (-knowledge.need(safe), 0);
    for number in fewest..=fewest + knowledge.room(safe) {
        let mut next = knowledge.clone();
        next.open(safe, number as u8);
        outcomes += usize::from(is_possible(next, budget)?);
        if outcomes > 1 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_possible(mut knowledge: Knowledge, budget: &mut Budget) -> Result<bool, SolveError> {
    budget.spend(knowledge.size())?;
    match knowledge.settle().and_then(|()| Odds::new(&knowledge, budget)) {
        Ok(_) => Ok(true),
        Err(SolveError::Impossible) => Ok(false),
        Err(error) => Err(error),
    }
}
