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

#[derive(Clone, Copy)]
pub(super) struct TargetSum {
    pub of_mines: bool,
    pub total: usize,
    /// The cells that no term may have.
    pub excluded: Mask,
}

/// A term of a sum: a whole fact, or its bound on some of its cells, which takes one more step.
struct Term<'a> {
    fact: &'a Fact,
    cells: Mask,
    least: usize,
}

impl Term<'_> {
    fn steps(&self) -> usize {
        self.fact.prerequisites.len() + usize::from(self.cells != self.fact.cells)
    }
}

/// The largest sum of disjoint terms within some cells, at the lowest cost. `first_term` is the
/// term that covers the first of those cells, if one does.
#[derive(Clone, Copy, Default)]
struct Packing {
    sum: usize,
    cost: usize,
    first_term: Option<usize>,
}

struct Packer<'a> {
    /// The terms, grouped by the index of their first cell in the region.
    terms: Vec<Vec<Term<'a>>>,
    cache: HashMap<Mask, Packing>,
}

/// A plan that ends in a sum whose terms each take up to `most_steps`.
pub(super) fn add_up(
    derivation: &Derivation,
    wanted: TargetSum,
    most_steps: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Inference>>, SolveError> {
    let mut packer =
        Packer { terms: (0..Mask::BITS).map(|_| Vec::new()).collect(), cache: HashMap::new() };
    let mut free = 0;
    for term in terms(derivation, wanted, most_steps, budget)? {
        free |= term.cells;
        packer.terms[term.cells.trailing_zeros() as usize].push(term);
    }
    if packer.best(free, budget)?.sum < wanted.total {
        return Ok(None);
    }

    let (mut prerequisites, mut parts, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    let of_mines = wanted.of_mines;
    while let Some(best) = packer.cache.get(&free) {
        let Some(index) = best.first_term else {
            free &= free - 1;
            continue;
        };
        let Term { fact, cells, .. } = packer.terms[free.trailing_zeros() as usize][index];
        free &= !cells;
        prerequisites.extend(&fact.prerequisites);
        if cells == fact.cells {
            sources.push(fact.source);
        } else {
            sources.push(Source::Step(derivation.next_step_index() + parts.len()));
            let cells = derivation.region.cells_of(cells);
            parts.push(Inference::Part { source: fact.source, cells, of_mines });
        }
    }
    Ok(Some(derivation.plan(&sorted(prerequisites), parts, Inference::Sum { sources, of_mines })))
}

fn terms<'a>(
    derivation: &'a Derivation,
    wanted: TargetSum,
    most_steps: usize,
    budget: &mut Budget,
) -> Result<Vec<Term<'a>>, SolveError> {
    let clues = &derivation.region.clues;
    let mut terms = Vec::new();
    for fact in derivation.facts.iter().filter(|fact| fact.of_mines == wanted.of_mines) {
        budget.spend(4 * clues.len() + 16)?;
        let mut cuts: Vec<Mask> = clues.iter().map(|clue| clue.cells).chain([0]).collect();
        for cut in &mut cuts {
            *cut = (*cut | wanted.excluded) & fact.cells;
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
    fn best(&mut self, free: Mask, budget: &mut Budget) -> Result<Packing, SolveError> {
        if let Some(&cache) = self.cache.get(&free) {
            return Ok(cache);
        } else if free == 0 || self.cache.len() >= MOST_STATES {
            return Ok(Packing::default());
        }
        let first = free.trailing_zeros() as usize;
        budget.spend(16 * self.terms[first].len() + 64)?;
        let mut best = Packing { first_term: None, ..self.best(free & (free - 1), budget)? };
        for index in 0..self.terms[first].len() {
            let term = &self.terms[first][index];
            if term.cells & !free == 0 {
                let (least, cost) = (term.least, STEP_COST * term.steps() + 1);
                let rest = self.best(free & !term.cells, budget)?;
                let with = Packing {
                    sum: rest.sum + least,
                    cost: rest.cost + cost,
                    first_term: Some(index),
                };
                best = std::cmp::min_by_key(best, with, |one| (Reverse(one.sum), one.cost));
            }
        }
        self.cache.insert(free, best);
        Ok(best)
    }
}
