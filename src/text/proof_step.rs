//! Puts the sentences of one step together.

use gettextrs::gettext;

use super::proof_places::{cells_in_words, list, number_in_words, split_unseen, with_place};
use super::{Fill, Phrase, proof_sentences as say, proof_sums as sums};
use crate::engine::ShownGrid;
use crate::solver::proof::{
    Argument, Cited, Counter, ProofStep, Role, Source, Statement, StepKind,
};
use crate::solver::sketch::is_seen;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepWords {
    /// The reasoning. The spoken form also says where the sets are, and includes the note.
    pub text: Phrase,
    /// To go under the reasoning when the step does not count a flag that is in sight.
    pub note: Option<String>,
}

impl StepWords {
    pub(super) fn of(board: ShownGrid, steps: &[ProofStep], step: &ProofStep) -> Self {
        let picture = &step.picture;
        let narrator = |is_spoken| Narrator { board, steps, step, is_spoken };
        let note = overlooks_a_flag(step)
            .then(|| gettext("A flag that is not proven yet counts as any other closed cell."));

        // The picture cannot show what is out of sight, so both forms say it.
        let (mut shown, mut spoken) = (Vec::new(), Vec::new());
        for set in &picture.sets {
            let (seen, unseen) = split_unseen(board.grid, &set.statement.cells);
            if !seen.is_empty() {
                let cells = cells_in_words(board, seen);
                // Translators: {set} is a letter, and {cells} a list such as “row 2, columns 3 and 4”.
                spoken.push(
                    gettext("{set} covers {cells}.")
                        .fill(&[("set", &set.letter), ("cells", &cells)]),
                );
            }
            if unseen > 0 {
                shown.push(say::unseen_cells(set.letter, unseen, !seen.is_empty()));
                spoken.extend(shown.last().cloned());
            }
        }
        let (seen, unseen) = split_unseen(board.grid, &picture.unflagged_mines);
        if !seen.is_empty() {
            let cells = cells_in_words(board, seen);
            // Translators: {cells} is a list such as “row 2, columns 3 and 4”.
            spoken.push(gettext("Known mines without a flag: {cells}.").fill(&[("cells", &cells)]));
        }
        if unseen > 0 {
            shown.push(say::unseen_mines(unseen));
            spoken.extend(shown.last().cloned());
        }
        shown.extend(narrator(false).reasoning());
        spoken.extend(narrator(true).reasoning());
        spoken.extend(note.clone());
        Self { text: Phrase { shown: shown.join(" "), spoken: spoken.join(" ") }, note }
    }
}

/// Whether the step needs the note on unproven flags. It does not if it cites the mine counter,
/// whose sentences mention them, or if it proves the flagged cell to be a mine.
fn overlooks_a_flag(step: &ProofStep) -> bool {
    let is_in_play = |flag| step.argument.cited().iter().any(|cited| cited.cells.contains(flag));
    let is_confirmed =
        |flag| step.statement.settles() == Some(true) && step.statement.cells.contains(flag);
    step.counter().is_none()
        && step.picture.ignored_flags.iter().any(|flag| is_in_play(flag) && !is_confirmed(flag))
}

struct Narrator<'a> {
    board: ShownGrid,
    steps: &'a [ProofStep],
    step: &'a ProofStep,
    is_spoken: bool,
}

impl Narrator<'_> {
    fn reasoning(&self) -> Vec<String> {
        let is_refutation = self.step.kind == StepKind::Refute;
        let mut sentences = match &self.step.argument {
            Argument::Supposition => return vec![self.supposition()],
            Argument::Alone(cited) if is_refutation => self.contradiction(cited),
            Argument::Alone(cited) => return self.alone(cited),
            Argument::Part(cited) => return self.bound_on_part(cited, &self.step.statement),
            Argument::Overlap { giver, taker, shared } => self.overlap(giver, taker, shared),
            Argument::Sum { counter, terms, of_mines, elsewhere } => {
                return self.sum(*counter, terms, *of_mines, *elsewhere);
            }
        };
        sentences.push(if is_refutation { self.refutation() } else { self.remainder() });
        sentences
    }

    fn supposition(&self) -> String {
        self.about_its_cell(&match self.step.statement.max {
            0 => gettext("Suppose that the cell in row {row}, column {column} is safe."),
            _ => gettext("Suppose that the cell in row {row}, column {column} is a mine."),
        })
    }

    fn refutation(&self) -> String {
        self.about_its_cell(&match self.step.statement.max {
            0 => gettext("That cannot be, so the cell in row {row}, column {column} is safe."),
            _ => gettext("That cannot be, so the cell in row {row}, column {column} is a mine."),
        })
    }

    fn about_its_cell(&self, message: &str) -> String {
        let cell = self.step.statement.cells.first();
        with_place(message, self.board, cell.copied().unwrap_or_default())
    }

    fn remainder(&self) -> String {
        say::others_hold(self.letter(&self.step.statement), &self.step.statement)
    }

    fn alone(&self, cited: &Cited) -> Vec<String> {
        let (set, statement) = (self.letter(&self.step.statement), &self.step.statement);
        let Some(number) = self.number(cited) else {
            let mut sentences = self.restate_earlier_step(cited);
            sentences.push(if statement.max == 0 {
                self.remainder()
            } else {
                say::all_are_mines(set, statement.min)
            });
            return sentences;
        };
        match (statement.max, cited.known_mines) {
            (0, 0) => vec![say::touches_none(&number, set)],
            (0, known) => vec![say::already_touches(&number, known), self.remainder()],
            (mines, 0) if self.has_all_closed_neighbours(cited) => {
                vec![say::has_only(&number, set, mines)]
            }
            (mines, _) => vec![say::needs(&number, mines), say::all_are_mines(set, mines)],
        }
    }

    /// Whether no earlier step has ruled out a neighbour of the number, and all are in sight.
    fn has_all_closed_neighbours(&self, cited: &Cited) -> bool {
        let picture = &self.step.picture;
        let mut found = picture.supposed.iter().chain(&picture.following).chain(&picture.settled);
        let is_unseen = |cell| !is_seen(self.board.grid, cell);
        let Source::Number(number) = cited.source else {
            return false;
        };
        let may_touch = |cell| is_unseen(cell) || self.board.grid.distance(number, cell) == 1;
        !cited.cells.iter().copied().any(is_unseen) && !found.any(|found| may_touch(found.cell))
    }

    fn contradiction(&self, cited: &Cited) -> Vec<String> {
        match (self.number(cited), cited.is_overfull()) {
            (Some(number), true) => vec![say::would_touch(&number, cited.known_mines)],
            (Some(number), false) => {
                vec![say::needs(&number, cited.min()), say::room_for(cited.cells.len())]
            }
            (None, true) => self.restate_earlier_step(cited),
            (None, false) => {
                [self.restate_earlier_step(cited), vec![say::room_for(cited.cells.len())]].concat()
            }
        }
    }

    /// Explains how many mines a part of the cited cells can hold.
    fn bound_on_part(&self, cited: &Cited, part: &Statement) -> Vec<String> {
        let (set, outside) = (self.letter(part), cited.cells.len() - part.cells.len());
        let mut sentences = match self.number(cited) {
            Some(number) if outside == 0 => return vec![say::needs_in(&number, cited.min(), set)],
            Some(number) if part.min == 0 => return vec![say::allows(&number, cited.max(), set)],
            Some(number) => vec![say::needs(&number, cited.min())],
            None => self.restate_earlier_step(cited),
        };
        if outside > 0 && part.min > 0 {
            sentences.push(say::must_hold_at_least(outside, set, part.min));
        } else if self.stated(cited) != Some(part) {
            sentences.push(say::part_holds(set, part));
        }
        sentences
    }

    fn overlap(&self, giver: &Cited, taker: &Cited, shared: &Statement) -> Vec<String> {
        let (part, mut sentences) = (self.letter(shared), self.bound_on_part(giver, shared));
        match (self.stated(giver), self.stated(taker)) {
            (Some(one), Some(other)) if one != shared => {
                sentences.insert(0, say::overlap(part, self.letter(one), self.letter(other)));
            }
            (_, Some(whole)) => sentences.push(say::is_part_of(part, self.letter(whole))),
            (_, None) => {}
        }
        sentences
            .extend(self.number(taker).map(|number| say::touches_all(&number, part, taker.min())));
        sentences.extend(self.restate_earlier_step(taker));
        sentences
    }

    /// What an earlier step said, and what has been found in its set since.
    fn restate_earlier_step(&self, cited: &Cited) -> Vec<String> {
        let Some(stated) = self.stated(cited) else {
            return Vec::new();
        };
        let mut sentences = vec![say::holds(self.letter(stated), stated)];
        sentences.extend((cited.known_mines > 0).then(|| say::known(cited.known_mines)));
        sentences
    }

    fn sum(
        &self,
        counter: Counter,
        terms: &[Cited],
        of_mines: bool,
        elsewhere: usize,
    ) -> Vec<String> {
        let mut sentences = sums::counter(counter, self.step.picture.supposed.is_some());
        let amounts: Vec<usize> =
            terms.iter().map(|term| if of_mines { term.min() } else { term.max() }).collect();
        let total: usize = amounts.iter().sum();
        let sets = self.step.picture.sets.iter().filter(|set| set.role == Role::Cited);
        let letters = list(sets.map(|set| set.letter));
        if let [term] = terms {
            sentences.extend(match self.number(term) {
                Some(number) => vec![say::needs_in(&number, term.min(), letters)],
                None => self.restate_earlier_step(term),
            });
        } else if !terms.is_empty() {
            for term in terms {
                match self.number(term) {
                    Some(number) if self.is_spoken => {
                        sentences.push(say::needs(&number, term.min()))
                    }
                    None if self.is_spoken || term.known_mines > 0 => {
                        sentences.extend(self.restate_earlier_step(term))
                    }
                    _ => {}
                }
            }
            let amounts: Vec<String> = amounts.iter().map(usize::to_string).collect();
            let sum = format!("{} = {total}", amounts.join(" + "));
            let is_exact = terms.iter().all(|term| term.min() == term.max());
            sentences.push(if terms.iter().all(|term| self.stated(term).is_none()) {
                sums::numbers_add_up(&letters, &sum, total)
            } else {
                sums::sets_add_up(&letters, &sum, total, (!is_exact).then_some(of_mines))
            });
        }
        if self.step.kind == StepKind::Refute {
            sentences.extend((!of_mines).then(|| sums::room_elsewhere(elsewhere)));
            sentences.extend([sums::mismatch(of_mines), self.refutation()]);
        } else if of_mines {
            sentences.push(sums::none_left(self.letter(&self.step.statement)));
        } else {
            sentences.push(sums::all_left(self.letter(&self.step.statement), elsewhere));
        }
        sentences
    }

    /// On the screen, two outlined numbers with different digits need no rows and columns.
    fn number(&self, cited: &Cited) -> Option<String> {
        let Source::Number(cell) = cited.source else {
            return None;
        };
        let is_plain = !self.is_spoken
            && matches!(&self.step.argument, Argument::Overlap { giver, taker, .. }
                if giver.stated != taker.stated || self.step.numbers().len() == 1);
        Some(number_in_words(cited.stated.0, (!is_plain).then_some((self.board, cell))))
    }

    fn stated(&self, cited: &Cited) -> Option<&Statement> {
        match cited.source {
            Source::Step(index) => Some(&self.steps.get(index)?.statement),
            Source::Number(_) => None,
        }
    }

    fn letter(&self, statement: &Statement) -> char {
        let mut sets = self.step.picture.sets.iter();
        sets.find(|set| set.statement == *statement).map_or('?', |set| set.letter)
    }
}
