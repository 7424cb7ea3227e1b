//! Draws conclusions within a region, those that take the fewest steps first.
//!
//! Every fact is a lower bound, on mines or on safe cells, so one rule covers any two that overlap:
//! if P has at least p mines and Q at least q safe cells, P∖Q has at least p + q − |Q| mines.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::region::{Mask, Region, size};
use super::writer::Inference;
use super::{Finding, Source, sorted};
use crate::solver::SolveError;
use crate::solver::budget::Budget;

/// Keeps one fruitless search from taking the budget of those after it.
const MOST_FACTS: usize = 1500;

/// Its steps, then a tie-break against citing two things and against unflagged mines.
type Cost = (usize, usize);

/// At least `least` of the cells are mines if `of_mines`, and safe otherwise.
#[derive(Clone)]
pub(super) struct Fact {
    pub cells: Mask,
    pub of_mines: bool,
    pub least: usize,
    /// What to cite for it. Settled cells drop out of that without a step.
    pub source: Source,
    /// The links that it rests on, in ascending order.
    pub trail: Vec<usize>,
    /// Whether a step has said this of all its cells.
    is_settled: bool,
    /// What citing it adds to the tie-break.
    strain: usize,
}

/// A step that some fact needs.
struct Link {
    inference: Inference,
    rests_on: Vec<usize>,
    strain: usize,
}

/// A fact waiting for its turn, with the step that it still takes.
struct Candidate {
    fact: Fact,
    inference: Option<Inference>,
}

pub(super) struct Derivation<'a> {
    pub region: &'a Region,
    pub facts: Vec<Fact>,
    links: Vec<Link>,
    candidates: Vec<Option<Candidate>>,
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
    offered: HashMap<(Mask, bool, usize, bool), Cost>,
    most_steps: usize,
    is_supposing: bool,
}

impl<'a> Derivation<'a> {
    pub fn new(region: &'a Region, supposed: Option<Finding>, most_steps: usize) -> Self {
        let mut derivation = Self {
            region,
            facts: Vec::new(),
            links: Vec::new(),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            offered: HashMap::new(),
            most_steps,
            is_supposing: supposed.is_some(),
        };
        let fact = |cells, of_mines, least, source, strain| Fact {
            cells,
            of_mines,
            least,
            source,
            strain,
            trail: Vec::new(),
            is_settled: false,
        };
        if let Some(finding @ Finding { cell, is_mine }) = supposed {
            let inference = Inference::Suppose(finding);
            derivation.links.push(Link { inference, rests_on: Vec::new(), strain: 0 });
            let fact = fact(region.mask(cell), is_mine, 1, Source::Step(0), 0);
            derivation.offer(Fact { trail: vec![0], is_settled: true, ..fact }, None);
        }
        for clue in &region.clues {
            let (source, safe) =
                (Source::Number(clue.number), size(clue.cells).saturating_sub(clue.need));
            derivation.offer(fact(clue.cells, true, clue.need, source, clue.unflagged_mines), None);
            derivation.offer(fact(clue.cells, false, safe, source, clue.unflagged_mines), None);
        }
        derivation
    }

    /// Goes on until a cell of `goal` is settled or the supposition fails, and returns how.
    pub fn run(
        &mut self,
        goal: Mask,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Inference>>, SolveError> {
        while self.facts.len() < MOST_FACTS
            && let Some(Reverse((_, index))) = self.queue.pop()
        {
            budget.spend(self.facts.len() + 200)?;
            let Some(Candidate { mut fact, inference }) = self.candidates[index].take() else {
                continue;
            };
            let is_absurd = fact.least > size(fact.cells);
            if !is_absurd && self.facts.iter().any(|known| implies(known, &fact)) {
                continue;
            }
            if let Some(inference) = inference {
                if is_absurd || (fact.is_settled && fact.cells & goal != 0) {
                    return Ok(Some(self.plan(&fact.trail, Vec::new(), inference)));
                }
                let link = self.links.len();
                self.links.push(Link {
                    inference,
                    rests_on: fact.trail.clone(),
                    strain: fact.strain,
                });
                fact.trail.push(link);
                (fact.source, fact.strain) = (Source::Step(link), 0);
            }
            let offers = self.candidates.len();
            self.accept(fact);
            budget.store::<[Candidate; 2]>(self.candidates.len() - offers)?;
        }
        Ok(None)
    }

    fn accept(&mut self, fact: Fact) {
        if fact.least >= size(fact.cells) && !fact.is_settled {
            let inference = Inference::Alone(fact.source);
            return self.offer(Fact { is_settled: true, ..fact }, Some(inference));
        }
        let facts = std::mem::take(&mut self.facts);
        for other in &facts {
            if other.of_mines != fact.of_mines && other.cells & fact.cells != 0 {
                self.combine(&fact, other);
                self.combine(other, &fact);
            }
        }
        self.facts = facts;
        self.facts.push(fact);
    }

    /// Offers what follows for the taker's cells that the giver lacks.
    fn combine(&mut self, taker: &Fact, giver: &Fact) {
        let cells = taker.cells & !giver.cells;
        let least = match giver.is_settled {
            true => taker.least,
            false => (taker.least + giver.least).saturating_sub(size(giver.cells)),
        };
        let by_taker_alone = taker.least.saturating_sub(size(taker.cells & giver.cells));
        if taker.is_settled || least <= by_taker_alone {
            return;
        }
        let trail = sorted(taker.trail.iter().chain(&giver.trail).copied());
        let fact = Fact { cells, least, trail, ..*taker };
        if giver.is_settled {
            return self.offer(fact, None);
        }
        let inference = Inference::Overlap {
            giver: giver.source,
            taker: taker.source,
            of_mines: taker.of_mines,
        };
        let strain = taker.strain + giver.strain + 3;
        self.offer(Fact { is_settled: least >= size(cells), strain, ..fact }, Some(inference));
    }

    fn offer(&mut self, fact: Fact, inference: Option<Inference>) {
        let steps = fact.trail.len() + usize::from(inference.is_some());
        if fact.least == 0 || steps > self.most_steps {
            return;
        }
        let strain: usize = fact.trail.iter().map(|&link| self.links[link].strain).sum();
        let cost = (steps, strain + fact.strain);
        let key = (fact.cells, fact.of_mines, fact.least, fact.is_settled);
        if self.offered.get(&key).is_none_or(|&best| cost < best) {
            self.offered.insert(key, cost);
            self.queue.push(Reverse((cost, self.candidates.len())));
            self.candidates.push(Some(Candidate { fact, inference }));
        }
    }

    /// The steps of a trail, one line of thought at a time, then `parts` and the `last` step. That
    /// one cites the parts as the links that would come next.
    pub fn plan(&self, trail: &[usize], parts: Vec<Inference>, last: Inference) -> Vec<Inference> {
        let mut order = Vec::new();
        self.visit(trail, &mut order);
        if self.is_supposing {
            // What holds anyway is said before the supposition.
            order.sort_by_key(|&link| link == 0 || self.links[link].rests_on.contains(&0));
        }
        let mut plan: Vec<Inference> =
            order.iter().map(|&link| self.links[link].inference.clone()).collect();
        order.extend(self.next_link()..self.next_link() + parts.len());
        plan.extend(parts);
        plan.push(last);
        plan.extend(self.is_supposing.then_some(Inference::EndSupposition));
        for inference in &mut plan {
            inference
                .renumber(|link| order.iter().position(|&other| other == link).unwrap_or(link));
        }
        plan
    }

    pub fn next_link(&self) -> usize {
        self.links.len()
    }

    fn visit(&self, trail: &[usize], order: &mut Vec<usize>) {
        for &link in trail.iter().rev() {
            if !order.contains(&link) {
                self.visit(&self.links[link].rests_on, order);
                order.push(link);
            }
        }
    }
}

fn implies(known: &Fact, new: &Fact) -> bool {
    known.cells & new.cells != 0
        && known.of_mines == new.of_mines
        && (known.is_settled || !new.is_settled)
        && known.least >= new.least + size(known.cells & !new.cells)
}
