//! Finds facts that share no cell and add up to the mine count, or to the count of safe cells.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::region::{Mask, size};
use super::search::{Derivation, Fact};
use super::writer::Inference;
use super::{Source, sorted};
use crate::solver::SolveError;
use crate::solver::budget::Budget;

/// Keeps one fruitless search from taking the budget of those after it.
const MOST_STATES: usize = 20_000;
/// One more step is worse than any likely number of further terms.
const STEP_COST: usize = 16;

/// The sum that is wanted.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub of_mines: bool,
    pub total: usize,
    /// The cells that no term may have.
    pub spared: Mask,
}

/// A fact, or what it says of some of its cells, which takes one more step.
struct Term<'a> {
    fact: &'a Fact,
    cells: Mask,
    least: usize,
}

impl Term<'_> {
    fn steps(&self) -> usize {
        self.fact.trail.len() + usize::from(self.cells != self.fact.cells)
    }
}

/// The best that some cells can do, and the term that takes the first of them.
#[derive(Clone, Copy, Default)]
struct Yield {
    sum: usize,
    cost: usize,
    first_term: Option<usize>,
}

struct Packer<'a> {
    /// By the place of their first cell.
    terms: Vec<Vec<Term<'a>>>,
    known: HashMap<Mask, Yield>,
}

/// A plan that ends in a sum whose terms each take up to `most_steps`.
pub(super) fn add_up(
    derivation: &Derivation,
    quota: Quota,
    most_steps: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Inference>>, SolveError> {
    let mut packer =
        Packer { terms: (0..Mask::BITS).map(|_| Vec::new()).collect(), known: HashMap::new() };
    let mut free = 0;
    for term in terms(derivation, quota, most_steps, budget)? {
        free |= term.cells;
        packer.terms[term.cells.trailing_zeros() as usize].push(term);
    }
    if packer.best(free, budget)?.sum < quota.total {
        return Ok(None);
    }

    let (mut trail, mut parts, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    let of_mines = quota.of_mines;
    while let Some(best) = packer.known.get(&free) {
        let Some(index) = best.first_term else {
            free &= free - 1;
            continue;
        };
        let Term { fact, cells, .. } = packer.terms[free.trailing_zeros() as usize][index];
        free &= !cells;
        trail.extend(&fact.trail);
        if cells == fact.cells {
            sources.push(fact.source);
        } else {
            sources.push(Source::Step(derivation.next_link() + parts.len()));
            let cells = derivation.region.cells_of(cells);
            parts.push(Inference::Part { source: fact.source, cells, of_mines });
        }
    }
    Ok(Some(derivation.plan(&sorted(trail), parts, Inference::Sum { sources, of_mines })))
}

fn terms<'a>(
    derivation: &'a Derivation,
    quota: Quota,
    most_steps: usize,
    budget: &mut Budget,
) -> Result<Vec<Term<'a>>, SolveError> {
    let clues = &derivation.region.clues;
    let mut terms = Vec::new();
    for fact in derivation.facts.iter().filter(|fact| fact.of_mines == quota.of_mines) {
        budget.spend(4 * clues.len() + 16)?;
        let mut cuts: Vec<Mask> = clues.iter().map(|clue| clue.cells).chain([0]).collect();
        for cut in &mut cuts {
            *cut = (*cut | quota.spared) & fact.cells;
        }
        cuts.sort_unstable();
        cuts.dedup();
        for cut in cuts.into_iter().filter(|&cut| size(cut) < fact.least) {
            let term = Term { fact, cells: fact.cells & !cut, least: fact.least - size(cut) };
            if term.cells != 0 && term.steps() <= most_steps {
                terms.push(term);
            }
        }
    }
    Ok(terms)
}

impl Packer<'_> {
    fn best(&mut self, free: Mask, budget: &mut Budget) -> Result<Yield, SolveError> {
        if let Some(&known) = self.known.get(&free) {
            return Ok(known);
        } else if free == 0 || self.known.len() >= MOST_STATES {
            return Ok(Yield::default());
        }
        let first = free.trailing_zeros() as usize;
        budget.spend(16 * self.terms[first].len() + 64)?;
        let mut best = Yield { first_term: None, ..self.best(free & (free - 1), budget)? };
        for index in 0..self.terms[first].len() {
            let term = &self.terms[first][index];
            if term.cells & !free == 0 {
                let (least, cost) = (term.least, STEP_COST * term.steps() + 1);
                let rest = self.best(free & !term.cells, budget)?;
                let with = Yield {
                    sum: rest.sum + least,
                    cost: rest.cost + cost,
                    first_term: Some(index),
                };
                best = std::cmp::min_by_key(best, with, |one| (Reverse(one.sum), one.cost));
            }
        }
        self.known.insert(free, best);
        Ok(best)
    }
}
