//! An explanation as a row of slides, each some words and the picture that goes with them.

use std::collections::BTreeMap;

use crate::engine::{Cell, Grid, Turn};
use crate::review::{ExplainedMove, Reason};
use crate::solver::proof::{Finding, ProofStep, Role, Statement};
use crate::solver::sketch::{Answer, Clash, Outcome, is_seen};
use crate::solver::{Chance, Conclusion, Explanation};
use gettextrs::gettext;

use super::marking::{Highlight, Marking, SHADES};
use super::{AnswerWords, ExplanationWords, Fill, Phrase, Worded};

#[derive(Clone, Debug, Default)]
pub struct Slide {
    /// The step's number and the pattern's name.
    pub caption: String,
    /// The verdict or answer that the steps go on to justify.
    pub lead: String,
    pub text: String,
    /// All of the above, with rows and columns in place of the picture.
    pub spoken: String,
    /// A sample of each set's cells, and how many mines the set holds.
    pub legend: Vec<(Marking, String)>,
    pub markings: BTreeMap<Cell, Marking>,
    /// The cell that stays in view if not all can, and that the keys then act on.
    pub focus: Option<Cell>,
}

impl Slide {
    pub fn saying(message: String) -> Self {
        Self { spoken: message.clone(), text: message, ..Self::default() }
    }

    pub fn headed(lead: String, text: String) -> Self {
        let stop = if lead.ends_with('.') { "" } else { "." };
        let spoken = format!("{lead}{stop} {text}").trim_end().to_owned();
        Self { lead, text, spoken, ..Self::default() }
    }

    /// What must be in view to check it: a number's neighbours too, and a known mine only as one.
    pub fn needed_cells(&self, grid: Grid) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (&cell, marking) in &self.markings {
            match marking.highlight {
                Some(Highlight::KnownMine | Highlight::UnprovenFlag) if marking.shade.is_none() => {
                }
                Some(Highlight::Clue) => cells.extend(grid.neighbours(cell)),
                _ => cells.push(cell),
            }
        }
        cells
    }

    pub fn is_step(&self) -> bool {
        !self.text.is_empty() && !self.markings.is_empty()
    }

    fn of(phrase: &Phrase) -> Self {
        Self { text: phrase.shown.clone(), spoken: phrase.spoken.clone(), ..Self::default() }
    }

    pub fn highlight<'a>(
        &mut self,
        cells: impl IntoIterator<Item = &'a Cell>,
        highlight: Highlight,
    ) {
        for &cell in cells {
            self.markings.entry(cell).or_default().highlight = Some(highlight);
        }
    }

    pub fn single_out(&mut self, cell: Cell) {
        self.markings.entry(cell).or_default().is_asked = true;
    }

    /// Gives some cells a letter, and the legend a line on how many mines they hold.
    pub fn shade(
        &mut self,
        letter: char,
        statement: &Statement,
        shade: usize,
        highlight: Option<Highlight>,
    ) {
        let mut sample = Marking { highlight, ..Marking::default() };
        sample.join(letter, shade);
        self.legend.push((sample, statement.worded()));
        for &cell in &statement.cells {
            let marking = self.markings.entry(cell).or_default();
            marking.join(letter, shade);
            marking.highlight = highlight.or(marking.highlight);
        }
    }

    fn find(&mut self, findings: &[Finding], [safe, mine]: [Highlight; 2]) {
        for found in findings {
            self.highlight([&found.cell], if found.is_mine { mine } else { safe });
        }
    }

    fn set_caption(&mut self, facts: impl IntoIterator<Item = String>) {
        let facts: Vec<_> = facts.into_iter().collect();
        self.caption = super::list(&facts);
        let sentences: String = facts.iter().map(|fact| format!("{fact}. ")).collect();
        self.spoken.insert_str(0, &sentences);
    }

    pub fn set_lead(&mut self, shown: &str, spoken: &str) {
        self.lead = shown.into();
        self.spoken = format!("{spoken} {}", self.spoken).trim_end().into();
    }
}

/// From gentle to full: where to look, each step, the cell.
pub fn of_hint(explanation: &Explanation, turn: Turn) -> Vec<Slide> {
    let words = ExplanationWords::turned(explanation, turn);
    let look = explanation.proof().zip(words.look.as_ref()).map(|(proof, phrase)| {
        let mut slide = Slide::of(phrase);
        slide.set_caption(pattern_name(&words));
        slide.highlight(&proof.numbers(), Highlight::Clue);
        slide.focus = proof.numbers().first().copied();
        slide
    });
    look.into_iter().chain(of_proof(explanation, turn)).collect()
}

/// For a cell that the player has asked about: the answer at once, and then why.
pub fn of_answer(explanation: &Explanation, turn: Turn) -> Vec<Slide> {
    let words = ExplanationWords::turned(explanation, turn);
    let mut slides = proof(explanation, &words);
    if explanation.proof().is_some() {
        slides[0].set_lead(&words.closing.shown, &words.closing.spoken);
        slides[0].single_out(explanation.cell);
    }
    slides
}

/// The answer at once, and then why. It marks only the sketch's own cells.
pub fn of_sketch(answer: &Answer) -> Vec<Slide> {
    let AnswerWords { verdict, detail } = AnswerWords::of(answer);
    let mut slides =
        answer.explanation().map(|found| of_answer(found, Turn::None)).unwrap_or_else(|| {
            let mut slide = Slide { focus: answer.asked, ..Slide::default() };
            slide.set_lead(&verdict.shown, &verdict.spoken);
            vec![slide]
        });
    let first = &mut slides[0];
    if let Some(detail) = detail {
        first.text = format!("{} {}", first.text, detail.shown).trim_start().into();
        first.spoken = format!("{} {}", first.spoken, detail.spoken);
    }
    match (&answer.outcome, answer.asked) {
        (Outcome::Unsettled(_), Some(cell)) => {
            first.highlight([&cell], Highlight::Undecided);
            first.single_out(cell);
        }
        (Outcome::Clash(Clash::Numbers(numbers)), _) => {
            first.highlight(numbers, Highlight::Clash);
            first.focus = numbers.first().copied();
        }
        _ => {}
    }
    for slide in &mut slides {
        for &flag in &answer.assumed_flags {
            slide
                .markings
                .entry(flag)
                .or_default()
                .highlight
                .get_or_insert(Highlight::UnprovenFlag);
        }
        slide.markings.retain(|&cell, _| is_seen(answer.grid, cell));
        if slide.focus.is_some_and(|cell| !is_seen(answer.grid, cell)) {
            slide.focus = slide.markings.keys().next().copied();
        }
    }
    slides
}

/// The verdict on a move, with the proof that it was a mine or that another cell was safe.
pub fn of_move(explained: &ExplainedMove, turn: Turn) -> Vec<Slide> {
    let mut verdict = Slide::default();
    let mut slides = Vec::new();
    match &explained.reason {
        Some(Reason::Certain(explanation)) if explanation.proof().is_some() => {
            slides = proof(explanation, &ExplanationWords::turned(explanation, turn));
            verdict = slides.remove(0);
        }
        Some(Reason::Certain(explanation)) => {
            verdict = closing(explanation, &ExplanationWords::turned(explanation, turn));
        }
        Some(Reason::SafeElsewhere { safe, .. }) => {
            verdict.highlight([&safe.cell], Highlight::Safe);
            slides = proof(safe, &ExplanationWords::turned(safe, turn));
        }
        Some(Reason::MissedStart { start }) => verdict.highlight([start], Highlight::Safe),
        Some(Reason::NothingSafe { advice, .. }) => {
            verdict.highlight([&advice.cell], Highlight::Guess)
        }
        Some(Reason::Sealed { group, .. }) => verdict.highlight(group, Highlight::Undecided),
        Some(Reason::OutOfReach { .. }) => {
            verdict.highlight([&explained.cell], Highlight::Undecided)
        }
        None => verdict.highlight(&explained.step.meant, Highlight::Safe),
    }
    if !explained.wrong_flags.is_empty() {
        verdict.highlight(&explained.wrong_flags, Highlight::WrongFlag);
        verdict.highlight([&explained.cell], Highlight::Exploded);
    }
    let lead = super::review::verdict_on(explained, turn);
    verdict.set_lead(&lead, &lead);
    verdict.focus = Some(explained.cell);
    slides.insert(0, verdict);
    slides
}

/// The steps, and then the cell.
pub fn of_proof(explanation: &Explanation, turn: Turn) -> Vec<Slide> {
    let words = ExplanationWords::turned(explanation, turn);
    steps(explanation, &words).into_iter().chain([closing(explanation, &words)]).collect()
}

/// The steps, and the cell unless a single step has said it all. Never empty.
fn proof(explanation: &Explanation, words: &ExplanationWords) -> Vec<Slide> {
    let mut slides = steps(explanation, words);
    if slides.len() != 1 {
        slides.push(closing(explanation, words));
    }
    slides
}

fn pattern_name(words: &ExplanationWords) -> Option<String> {
    // Translators: {name} is a name that players have for a proof, such as “1-2-1” or “Chain”.
    words.pattern.as_ref().map(|name| gettext("Pattern: {name}").fill(&[("name", name)]))
}

fn steps(explanation: &Explanation, words: &ExplanationWords) -> Vec<Slide> {
    let steps = explanation.proof().map_or(&[][..], |proof| &proof.steps);
    let slides = (1..).zip(steps.iter().zip(&words.steps)).map(|(number, (step, said))| {
        let mut slide = Slide::of(&said.text);
        if let Some(note) = &said.note {
            slide.text = format!("{} {note}", slide.text);
        }
        let place = gettext("Step {number} of {total}")
            .fill(&[("number", &number), ("total", &steps.len())]);
        slide.set_caption(if steps.len() > 1 { Some(place) } else { pattern_name(words) });
        draw(&mut slide, step);
        let in_the_way =
            step.picture.ignored_flags.iter().filter(|flag| explanation.wrong_flags.contains(flag));
        // The proof's own cell is not given away before its step.
        slide.highlight(in_the_way.filter(|&&flag| flag != explanation.cell), Highlight::WrongFlag);
        let is_last = number == steps.len();
        slide.focus =
            if is_last { Some(explanation.cell) } else { step.statement.cells.first().copied() };
        slide
    });
    slides.collect()
}

fn draw(slide: &mut Slide, step: &ProofStep) {
    const CERTAIN: [Highlight; 2] = [Highlight::Safe, Highlight::Mine];
    const SUPPOSED: [Highlight; 2] = [Highlight::SupposedSafe, Highlight::SupposedMine];
    let picture = &step.picture;
    slide.highlight(&step.numbers(), Highlight::Clue);
    slide.highlight(&picture.unflagged_mines, Highlight::KnownMine);
    slide.highlight(&picture.ignored_flags, Highlight::UnprovenFlag);
    slide.find(&picture.settled, CERTAIN);
    slide.find(picture.supposed.as_slice(), SUPPOSED);
    if let Some(supposed) = picture.supposed {
        slide.single_out(supposed.cell);
    }
    slide.find(&picture.following, SUPPOSED);

    let mut taken = [false; SHADES];
    for set in &picture.sets {
        // A set keeps its shade from step to step, unless another of this step has it.
        let own = usize::from((set.letter as u8).saturating_sub(b'A')) % SHADES;
        let shade = (own..own + SHADES)
            .map(|shade| shade % SHADES)
            .find(|&shade| !taken[shade])
            .unwrap_or(own);
        taken[shade] = true;
        // A flag that turns out right must not be given the colour of danger.
        let has_flag = set.statement.cells.iter().any(|cell| picture.ignored_flags.contains(cell));
        let settles = set
            .statement
            .settles()
            .filter(|&is_mine| set.role == Role::Concluded && !(is_mine && has_flag));
        let kinds = if picture.supposed.is_some() { SUPPOSED } else { CERTAIN };
        let highlight = settles.map(|is_mine| kinds[usize::from(is_mine)]);
        slide.shade(set.letter, &set.statement, shade, highlight);
    }
}

fn closing(explanation: &Explanation, words: &ExplanationWords) -> Slide {
    let mut slide = Slide::default();
    slide.set_lead(&words.closing.shown, &words.closing.spoken);
    let highlight = match (&explanation.answer, explanation.chance()) {
        (Conclusion::BestGuess { .. } | Conclusion::ForcedGuess { .. }, _) => Highlight::Guess,
        (_, Chance::Safe) => Highlight::Safe,
        (_, Chance::Mine) => Highlight::Mine,
        (_, Chance::Risk(_)) => Highlight::Undecided,
    };
    if let Some(proof) = explanation.proof() {
        slide.set_caption(pattern_name(words));
        slide.highlight(&proof.numbers(), Highlight::Clue);
        slide.highlight(proof.cells(), highlight);
    }
    slide.highlight([&explanation.cell], highlight);
    slide.single_out(explanation.cell);
    slide.highlight(&explanation.wrong_flags, Highlight::WrongFlag);
    slide.focus = Some(explanation.cell);
    slide
}
