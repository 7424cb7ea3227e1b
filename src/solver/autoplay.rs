use std::cell::RefCell;
use std::collections::HashMap;

use rand::{Rng, RngExt};

use super::budget::Budget;
use super::knowledge::{Knowledge, Spot, SpotState};
use super::odds::Odds;
use super::{Cancel, FairMove, Ruling, SolveError, guess};
use crate::engine::{Cell, Layout, Params, Position, Square};

/// Guesses are remembered while at most this many cells are open,
const MOST_OPEN: usize = 16;
/// and up to this many of them.
const MOST_REMEMBERED: usize = 100_000;

/// A board, and the cells opened so far with their numbers.
type Beginning = (Params, Vec<(Spot, u8)>);

thread_local! {
    /// Many games begin alike, and would work out the same guesses again.
    static EARLY_GUESSES: RefCell<HashMap<Beginning, Option<Spot>>> = RefCell::default();
}

/// Plays a game from `start`, seeing only the numbers that it opens, and says whether it won.
pub fn autoplay(layout: &Layout, start: Cell) -> bool {
    play(layout.clone(), start, |_, _, _| {})
}

/// Like [`autoplay`], with each guess put to the rule of Fair.
pub fn autoplay_fair(layout: &Layout, start: Cell, rng: &mut impl Rng) -> bool {
    play(layout.clone(), start, |knowledge, layout, cell| {
        let position = Position::from_fn(layout.params(), |cell| {
            let is_open = knowledge.state(knowledge.spot(cell)) == SpotState::Open;
            layout.number(cell).filter(|_| is_open).map_or(Square::Closed, Square::Open)
        });
        let (targets, seed) = (vec![cell], rng.random());
        let guess = FairMove { position, layout: layout.clone(), targets, is_strict: false, seed };
        if let Ruling::MinesMove(_, moved) = guess.rule(&Cancel::default()) {
            *layout = moved;
        }
    })
}

fn play(
    mut layout: Layout,
    start: Cell,
    mut before_guess: impl FnMut(&Knowledge, &mut Layout, Cell),
) -> bool {
    let mut knowledge = Knowledge::new(&Position::from_fn(layout.params(), |_| Square::Closed));
    let mut next = vec![knowledge.spot(start)];
    let mut so_far = (layout.params(), Vec::new());
    while !next.is_empty() {
        for spot in next {
            let cell = knowledge.cell(spot);
            if cell != start && knowledge.state(spot) == SpotState::Undecided {
                before_guess(&knowledge, &mut layout, cell);
            }
            let Some(number) = layout.number(cell) else {
                return false;
            };
            knowledge.open(spot, number);
            so_far.1.push((spot, number));
        }
        next = next_cells(&mut knowledge, &so_far).unwrap_or_else(|_| rough_guess(&knowledge));
    }
    true
}

/// The safe cells, or else the best guess, or none when the board is clear.
fn next_cells(knowledge: &mut Knowledge, so_far: &Beginning) -> Result<Vec<Spot>, SolveError> {
    knowledge.settle()?;
    if knowledge.safe().is_empty() {
        let cancel = &Cancel::default();
        Odds::new(knowledge, &mut Budget::full(cancel))?.decide_certain(knowledge)?;
        if knowledge.safe().is_empty() {
            return Ok(best_guess(knowledge, so_far)?.into_iter().collect());
        }
    }
    Ok(knowledge.safe().to_vec())
}

fn best_guess(knowledge: &Knowledge, so_far: &Beginning) -> Result<Option<Spot>, SolveError> {
    if let Some(guess) = EARLY_GUESSES.with_borrow(|guesses| guesses.get(so_far).copied()) {
        return Ok(guess);
    }
    let guess = guess::choose(knowledge, &|_| false, &Cancel::default())?.map(|(spot, _)| spot);
    EARLY_GUESSES.with_borrow_mut(|guesses| {
        if so_far.1.len() <= MOST_OPEN && guesses.len() < MOST_REMEMBERED {
            guesses.insert(so_far.clone(), guess);
        }
    });
    Ok(guess)
}

/// For a position past the budget: the cell whose most demanding number asks the least of it.
fn rough_guess(knowledge: &Knowledge) -> Vec<Spot> {
    let density = |clue| 1000 * knowledge.need(clue) as usize / knowledge.room(clue) as usize;
    let risk = |&spot: &Spot| knowledge.around_in(spot, SpotState::Open).map(density).max();
    let frontier = knowledge.clues().iter().flat_map(|&clue| knowledge.undecided_around(clue));
    frontier.min_by_key(risk).into_iter().collect()
}
