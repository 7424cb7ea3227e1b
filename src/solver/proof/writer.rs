//! Works a plan through, step by step. Each statement is derived afresh from what is settled by
//! then, so a plan may be cut or joined to another, and a faulty one yields no proof.

use super::known_cells::KnownCells;
use super::{Argument, Cited, Finding, Picture, ProofStep, Source, Statement, StepKind, sorted};
use crate::engine::Cell;

/// A step of a plan. A `Source::Step` here is an index in the plan. `of_mines` is true if the step
/// derives a lower bound on mines, and false for an upper bound.
#[derive(Clone)]
pub(super) enum Inference {
    Suppose(Finding),
    Alone(Source),
    Part {
        source: Source,
        cells: Vec<Cell>,
        of_mines: bool,
    },
    Overlap {
        giver: Source,
        taker: Source,
        of_mines: bool,
    },
    Sum {
        sources: Vec<Source>,
        of_mines: bool,
    },
    /// The supposition must have been refuted by here.
    EndSupposition,
    /// Stands in for a dropped step, so that the later steps keep their indices.
    Nothing,
}

impl Inference {
    pub fn renumber(&mut self, new_place: impl Fn(usize) -> usize) {
        let sources = match self {
            Self::Alone(source) | Self::Part { source, .. } => vec![source],
            Self::Overlap { giver, taker, .. } => vec![giver, taker],
            Self::Sum { sources, .. } => sources.iter_mut().collect(),
            Self::Suppose(_) | Self::EndSupposition | Self::Nothing => Vec::new(),
        };
        for source in sources {
            if let Source::Step(place) = source {
                *place = new_place(*place);
            }
        }
    }
}

/// Steps that have no pictures yet, and what they leave settled.
pub(super) struct Draft<'a> {
    pub known_cells: KnownCells<'a>,
    pub steps: Vec<ProofStep>,
    /// For each step of the plan so far, what to cite in its place.
    results: Vec<Option<Source>>,
    /// The supposition in force, and what was known before it was made.
    supposition: Option<(Finding, KnownCells<'a>)>,
    /// Whether the supposition is already refuted, so that its remaining steps are skipped.
    is_refuted: bool,
}

impl<'a> Draft<'a> {
    /// Stops as soon as the goal is settled. `None` if it never is.
    pub fn write(known_cells: &KnownCells<'a>, plan: &[Inference], goal: Cell) -> Option<Self> {
        let mut draft = Self {
            known_cells: known_cells.clone(),
            steps: Vec::new(),
            results: Vec::new(),
            supposition: None,
            is_refuted: false,
        };
        for inference in plan {
            let result = match inference {
                Inference::EndSupposition if draft.supposition.is_some() => return None,
                Inference::EndSupposition => {
                    draft.is_refuted = false;
                    None
                }
                _ if draft.is_refuted => None,
                _ => draft.infer(inference),
            };
            draft.results.push(result);
            if draft.supposition.is_none() && draft.known_cells.settled.contains_key(&goal) {
                return Some(draft);
            }
        }
        None
    }

    fn infer(&mut self, inference: &Inference) -> Option<Source> {
        match *inference {
            Inference::Suppose(finding) if self.known_cells.is_unsettled(finding.cell) => {
                self.supposition = Some((finding, self.known_cells.clone()));
                let statement = Statement::exactly(vec![finding.cell], finding.is_mine.into());
                self.add_step(StepKind::Suppose, Argument::Supposition, statement)
            }
            Inference::Alone(source) => self.alone(self.resolve(source)?),
            Inference::Part { source, ref cells, of_mines } => {
                let source = self.alone(self.resolve(source)?)?;
                let cited = self.cite(source);
                let part = cited.cells.iter().copied().filter(|cell| cells.contains(cell));
                let statement = bound_on_part(&cited, part.collect(), of_mines);
                if statement.cells == cited.cells {
                    return Some(source);
                }
                self.add_step(StepKind::Deduce, Argument::Part(cited), statement)
            }
            Inference::Overlap { giver, taker, of_mines } => {
                let giver = self.resolve(giver).and_then(|giver| self.alone(giver));
                let taker = self.alone(self.resolve(taker)?)?;
                match giver {
                    Some(giver) => self.overlap(self.cite(giver), self.cite(taker), of_mines),
                    None => Some(taker),
                }
            }
            Inference::Sum { ref sources, of_mines } => {
                let terms = sources.iter().filter_map(|&source| self.resolve(source));
                self.sum(terms.map(|source| self.cite(source)).collect(), of_mines)
            }
            Inference::Suppose(_) | Inference::EndSupposition | Inference::Nothing => None,
        }
    }

    fn resolve(&self, planned: Source) -> Option<Source> {
        match planned {
            _ if self.is_refuted => None,
            Source::Number(_) => Some(planned),
            Source::Step(place) => *self.results.get(place)?,
        }
    }

    fn cite(&self, source: Source) -> Cited {
        let evidence = self.known_cells.evidence;
        let (mut cells, stated) = match source {
            Source::Number(cell) => {
                let digit = evidence.digit(cell).unwrap_or_default();
                (evidence.grid().neighbours(cell).collect(), (digit, digit))
            }
            Source::Step(index) => {
                let Statement { cells, min, max } = self.steps[index].statement.clone();
                (cells, (min, max))
            }
        };
        let known_mines = cells.iter().filter(|&&cell| self.known_cells.is_mine(cell)).count();
        cells.retain(|&cell| self.known_cells.is_unsettled(cell));
        Cited { source, cells, stated, known_mines }
    }

    /// Adds a step if the source settles its cells or is contradicted. Otherwise returns the
    /// source.
    fn alone(&mut self, source: Source) -> Option<Source> {
        let cited = self.cite(source);
        let statement = cited.statement();
        if cited.cannot_hold() {
            self.refute(Argument::Alone(cited))
        } else if statement.settles().is_some() {
            self.add_step(StepKind::Deduce, Argument::Alone(cited), statement);
            None
        } else {
            Some(source)
        }
    }

    fn overlap(&mut self, giver: Cited, taker: Cited, of_mines: bool) -> Option<Source> {
        let (shared, rest): (Vec<Cell>, Vec<Cell>) =
            taker.cells.iter().partition(|cell| giver.cells.contains(cell));
        for (high, low) in [(&giver, &taker), (&taker, &giver)] {
            let shared = bound_on_part(high, shared.clone(), true);
            if shared.min > low.max() {
                return self.refute(Argument::Overlap {
                    giver: high.clone(),
                    taker: low.clone(),
                    shared,
                });
            }
        }
        let shared = bound_on_part(&giver, shared, !of_mines);
        let statement = if shared.says_nothing() {
            return Some(taker.source);
        } else if shared.min == shared.max && taker.min() == taker.max() {
            Statement::exactly(rest, taker.min().saturating_sub(shared.max))
        } else if of_mines {
            Statement::at_least(rest, taker.min().saturating_sub(shared.max))
        } else {
            Statement::at_most(rest, taker.max().saturating_sub(shared.min))
        };
        self.add_step(StepKind::Deduce, Argument::Overlap { giver, taker, shared }, statement)
    }

    fn sum(&mut self, mut terms: Vec<Cited>, of_mines: bool) -> Option<Source> {
        if let Some(broken) = terms.iter().find(|term| term.cannot_hold()) {
            return self.refute(Argument::Alone(broken.clone()));
        }
        let contribution =
            |term: &Cited| if of_mines { term.min() } else { term.cells.len() - term.max() };
        let (counter, mut rest) =
            (self.known_cells.counter(), sorted(self.known_cells.unsettled()));
        let total = if of_mines { counter.left() } else { rest.len() as i64 - counter.left() };
        let mut excess = terms.iter().map(contribution).sum::<usize>() as i64 - total;
        terms.retain(|term| {
            let is_needless = contribution(term) == 0 || (contribution(term) as i64) < excess;
            excess -= if is_needless { contribution(term) as i64 } else { 0 };
            !is_needless
        });
        terms.sort_by_key(|term| (matches!(term.source, Source::Number(_)), term.cells.clone()));

        let covered = sorted(terms.iter().flat_map(|term| term.cells.iter().copied()));
        if excess < 0 || covered.len() < terms.iter().map(|term| term.cells.len()).sum() {
            return None;
        }
        rest.retain(|cell| covered.binary_search(cell).is_err());
        let argument = Argument::Sum { counter, terms, of_mines, elsewhere: rest.len() };
        if excess > 0 {
            return self.refute(argument);
        }
        let mines = if of_mines { 0 } else { rest.len() };
        self.add_step(StepKind::Deduce, argument, Statement::exactly(rest, mines))
    }

    fn refute(&mut self, argument: Argument) -> Option<Source> {
        let (supposed, before) = self.supposition.take()?;
        (self.known_cells, self.is_refuted) = (before, true);
        let statement = Statement::exactly(vec![supposed.cell], (!supposed.is_mine).into());
        self.add_step(StepKind::Refute, argument, statement);
        None
    }

    fn add_step(
        &mut self,
        kind: StepKind,
        argument: Argument,
        statement: Statement,
    ) -> Option<Source> {
        if statement.says_nothing() {
            return None;
        }
        if let Some(is_mine) = statement.settles() {
            self.known_cells.settled.extend(statement.cells.iter().map(|&cell| (cell, is_mine)));
        }
        self.steps.push(ProofStep { kind, statement, argument, picture: Picture::default() });
        Some(Source::Step(self.steps.len() - 1))
    }
}

/// The bound that a source puts on some of its cells. An exact source stays exact on all its cells.
fn bound_on_part(cited: &Cited, part: Vec<Cell>, of_mines: bool) -> Statement {
    match cited.cells.len() - part.len() {
        0 if cited.min() == cited.max() => cited.statement(),
        outside if of_mines => Statement::at_least(part, cited.min().saturating_sub(outside)),
        _ => Statement::at_most(part, cited.max()),
    }
}
