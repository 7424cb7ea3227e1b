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

/// A fact's number of steps, then its penalty. The penalty breaks ties: it grows with each step
/// that cites two sources, and with each unflagged mine used.
type Cost = (usize, usize);

/// At least `least` of the cells are mines if `of_mines`, and safe otherwise.
#[derive(Clone)]
pub(super) struct Fact {
    pub cells: Mask,
    pub of_mines: bool,
    pub least: usize,
    /// What a step cites to use this fact. Removing settled cells from a source takes no step.
    pub source: Source,
    /// The steps that the fact rests on, as ascending indices in `Derivation::steps_taken`.
    pub prerequisites: Vec<usize>,
    /// Whether a step has stated that all the cells are mines, or that all are safe.
    is_settled: bool,
    /// What citing this fact adds to the penalty in [`Cost`].
    penalty: usize,
}

/// A step that some fact needs.
struct DerivedStep {
    inference: Inference,
    prerequisites: Vec<usize>,
    penalty: usize,
}

/// A fact in the queue, with the last step needed to establish it, if any.
struct QueuedFact {
    fact: Fact,
    inference: Option<Inference>,
}

pub(super) struct Derivation<'a> {
    pub region: &'a Region,
    pub facts: Vec<Fact>,
    steps_taken: Vec<DerivedStep>,
    queued_facts: Vec<Option<QueuedFact>>,
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
    lowest_costs: HashMap<(Mask, bool, usize, bool), Cost>,
    most_steps: usize,
    is_supposing: bool,
}

impl<'a> Derivation<'a> {
    pub fn new(region: &'a Region, supposed: Option<Finding>, most_steps: usize) -> Self {
        let mut derivation = Self {
            region,
            facts: Vec::new(),
            steps_taken: Vec::new(),
            queued_facts: Vec::new(),
            queue: BinaryHeap::new(),
            lowest_costs: HashMap::new(),
            most_steps,
            is_supposing: supposed.is_some(),
        };
        let fact = |cells, of_mines, least, source, penalty| Fact {
            cells,
            of_mines,
            least,
            source,
            penalty,
            prerequisites: Vec::new(),
            is_settled: false,
        };
        if let Some(finding @ Finding { cell, is_mine }) = supposed {
            let inference = Inference::Suppose(finding);
            derivation.steps_taken.push(DerivedStep {
                inference,
                prerequisites: Vec::new(),
                penalty: 0,
            });
            let fact = fact(region.mask(cell), is_mine, 1, Source::Step(0), 0);
            derivation.enqueue(Fact { prerequisites: vec![0], is_settled: true, ..fact }, None);
        }
        for clue in &region.clues {
            let (source, safe) =
                (Source::Number(clue.number), size(clue.cells).saturating_sub(clue.need));
            derivation
                .enqueue(fact(clue.cells, true, clue.need, source, clue.unflagged_mines), None);
            derivation.enqueue(fact(clue.cells, false, safe, source, clue.unflagged_mines), None);
        }
        derivation
    }

    /// Derives facts until a cell of `goal` is settled or the supposition fails. Returns the plan.
    pub fn run(
        &mut self,
        goal: Mask,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Inference>>, SolveError> {
        while self.facts.len() < MOST_FACTS
            && let Some(Reverse((_, index))) = self.queue.pop()
        {
            budget.spend(self.facts.len() + 200)?;
            let Some(QueuedFact { mut fact, inference }) = self.queued_facts[index].take() else {
                continue;
            };
            let is_contradiction = fact.least > size(fact.cells);
            if !is_contradiction && self.facts.iter().any(|known| implies(known, &fact)) {
                continue;
            }
            if let Some(inference) = inference {
                if is_contradiction || (fact.is_settled && fact.cells & goal != 0) {
                    return Ok(Some(self.plan(&fact.prerequisites, Vec::new(), inference)));
                }
                let step = self.steps_taken.len();
                self.steps_taken.push(DerivedStep {
                    inference,
                    prerequisites: fact.prerequisites.clone(),
                    penalty: fact.penalty,
                });
                fact.prerequisites.push(step);
                (fact.source, fact.penalty) = (Source::Step(step), 0);
            }
            let queued_before = self.queued_facts.len();
            self.accept(fact);
            budget.store::<[QueuedFact; 2]>(self.queued_facts.len() - queued_before)?;
        }
        Ok(None)
    }

    fn accept(&mut self, fact: Fact) {
        if fact.least >= size(fact.cells) && !fact.is_settled {
            let inference = Inference::Alone(fact.source);
            return self.enqueue(Fact { is_settled: true, ..fact }, Some(inference));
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

    /// Queues what follows for the cells of `taker` that are not in `giver`.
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
        let prerequisites = sorted(taker.prerequisites.iter().chain(&giver.prerequisites).copied());
        let fact = Fact { cells, least, prerequisites, ..*taker };
        if giver.is_settled {
            return self.enqueue(fact, None);
        }
        let inference = Inference::Overlap {
            giver: giver.source,
            taker: taker.source,
            of_mines: taker.of_mines,
        };
        let penalty = taker.penalty + giver.penalty + 3;
        self.enqueue(Fact { is_settled: least >= size(cells), penalty, ..fact }, Some(inference));
    }

    fn enqueue(&mut self, fact: Fact, inference: Option<Inference>) {
        let steps = fact.prerequisites.len() + usize::from(inference.is_some());
        if fact.least == 0 || steps > self.most_steps {
            return;
        }
        let penalty: usize =
            fact.prerequisites.iter().map(|&step| self.steps_taken[step].penalty).sum();
        let cost = (steps, penalty + fact.penalty);
        let key = (fact.cells, fact.of_mines, fact.least, fact.is_settled);
        if self.lowest_costs.get(&key).is_none_or(|&best| cost < best) {
            self.lowest_costs.insert(key, cost);
            self.queue.push(Reverse((cost, self.queued_facts.len())));
            self.queued_facts.push(Some(QueuedFact { fact, inference }));
        }
    }

    /// Builds a plan: the prerequisites in depth-first order, then `parts`, then `last`. `last`
    /// must cite the parts by indices counted from [`Self::next_step_index`].
    pub fn plan(
        &self,
        prerequisites: &[usize],
        parts: Vec<Inference>,
        last: Inference,
    ) -> Vec<Inference> {
        let mut order = Vec::new();
        self.visit(prerequisites, &mut order);
        if self.is_supposing {
            // Steps that do not depend on the supposition (step 0) go before it.
            order.sort_by_key(|&step| {
                step == 0 || self.steps_taken[step].prerequisites.contains(&0)
            });
        }
        let mut plan: Vec<Inference> =
            order.iter().map(|&step| self.steps_taken[step].inference.clone()).collect();
        order.extend(self.next_step_index()..self.next_step_index() + parts.len());
        plan.extend(parts);
        plan.push(last);
        plan.extend(self.is_supposing.then_some(Inference::EndSupposition));
        for inference in &mut plan {
            inference
                .renumber(|step| order.iter().position(|&other| other == step).unwrap_or(step));
        }
        plan
    }

    pub fn next_step_index(&self) -> usize {
        self.steps_taken.len()
    }

    fn visit(&self, prerequisites: &[usize], order: &mut Vec<usize>) {
        for &step in prerequisites.iter().rev() {
            if !order.contains(&step) {
                self.visit(&self.steps_taken[step].prerequisites, order);
                order.push(step);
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
