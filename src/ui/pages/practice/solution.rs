//! What is said of an answer, and the slides that solve an exercise.

use gettextrs::gettext;
use saper::engine::{Cell, ShownGrid, Turn};
use saper::learn::{Estimate, Exercise, Goal, JudgedMove};
use saper::solver::proof::Statement;
use saper::solver::{Chance, Explanation};
use saper::text::marking::Highlight;
use saper::text::slides::{self, Slide};
use saper::text::{self, Fill};

pub fn praise(goal: &Goal, attempt: JudgedMove) -> String {
    let risk = text::risk(attempt.chance.probability());
    match goal {
        Goal::OpenSafest { .. } => {
            gettext("Its risk is {risk}, and no cell has less.").fill(&[("risk", &risk)])
        }
        Goal::OpenFiftyFifty { .. } => gettext("Either cell was as good a choice as the other."),
        Goal::FlagWall { .. } => gettext("Both cells are certainly mines."),
        _ if attempt.is_flag() => gettext("That cell is certainly a mine."),
        _ => gettext("That cell was certainly safe."),
    }
}

pub fn fault(goal: &Goal, attempt: JudgedMove) -> String {
    let message = match attempt.chance {
        Chance::Mine => gettext("The dashed cell is a mine."),
        Chance::Safe => gettext("The dashed cell is safe."),
        _ if goal.is_guess() => {
            gettext("The dashed cell has a risk of {risk}, and there is a safer one.")
        }
        _ => gettext("The dashed cell could be either: its risk of a mine is {risk}."),
    };
    message.fill(&[("risk", &text::risk(attempt.chance.probability()))])
}

/// The slides of a proof if there is one, or else of the task's own solution. A wrong attempt
/// leads them in.
pub fn slides(
    goal: &Goal,
    grid: ShownGrid,
    proof: Option<&Explanation>,
    wrong: Option<JudgedMove>,
) -> Vec<Slide> {
    let mut slides =
        proof.map_or_else(|| of_goal(goal, grid), |proof| slides::of_proof(proof, grid.turn));
    if wrong.is_some() && matches!(goal, Goal::OpenSafest { .. }) {
        // The player's own choice takes the place of the riskiest.
        slides.remove(0);
    }
    if let (Some(attempt), Some(first)) = (wrong, slides.first_mut()) {
        let mut lead = format!("{} {}", gettext("Not quite."), fault(goal, attempt));
        if matches!(attempt.chance, Chance::Risk(_)) && !goal.is_guess() {
            lead = format!("{lead} {}", gettext("Here is a certain move."));
        }
        // A proof that is too long to show has only its verdict, which is a lead too.
        let shown = format!("{lead} {}", first.lead);
        first.set_lead(shown.trim_end(), &lead);
    }
    slides
}

/// From gentle to full. Empty where the easiest safe cell is the answer.
pub fn hint(exercise: &Exercise, turn: Turn) -> Vec<Slide> {
    let (goal, grid) = (exercise.goal(), ShownGrid { grid: exercise.game().grid(), turn });
    match goal {
        Goal::OpenSafe => Vec::new(),
        Goal::Follow(explanation) | Goal::FlagMine(explanation) => {
            slides::of_hint(explanation, turn)
        }
        _ => {
            let numbers = exercise.place();
            let mut look = Slide::saying(match numbers.len() {
                1 => gettext("Look at the outlined number."),
                _ => gettext("Look at the outlined numbers."),
            });
            point_at(&mut look, grid, numbers, Highlight::Clue);
            [look].into_iter().chain(of_goal(goal, grid)).collect()
        }
    }
}

fn of_goal(goal: &Goal, grid: ShownGrid) -> Vec<Slide> {
    match goal {
        Goal::OpenSafe => Vec::new(),
        Goal::Follow(explanation) | Goal::FlagMine(explanation) => {
            slides::of_proof(explanation, grid.turn)
        }
        Goal::FlagWall { halves, safe } => of_wall(grid, halves, safe),
        Goal::OpenSafest { cells, best, worst } => {
            let mut answer = Slide::headed(gettext("The lowest risk is here."), String::new());
            point_at(&mut answer, grid, cells, Highlight::Guess);
            let mut safest = of_estimate(grid, best, 1);
            if best.number.is_none() {
                point_at(&mut safest, grid, cells, Highlight::Guess);
            }
            vec![of_estimate(grid, worst, 0), safest, answer]
        }
        Goal::OpenFiftyFifty { pair } => of_fifty_fifty(grid, pair),
    }
}

fn of_wall(grid: ShownGrid, halves: &[Explanation], safe: &[Cell]) -> Vec<Slide> {
    let mines: Vec<Cell> = halves.iter().map(|half| half.cell).collect();
    let lead = gettext("These are the two mines, and the cells beside them are safe.");
    let mut both = Slide::headed(lead, String::new());
    point_at(&mut both, grid, &mines, Highlight::Mine);
    both.highlight(safe, Highlight::Safe);
    let steps =
        halves.iter().flat_map(|half| slides::of_proof(half, grid.turn)).filter(Slide::is_step);
    steps.chain([both]).collect()
}

fn of_estimate(grid: ShownGrid, estimate: &Estimate, place: usize) -> Slide {
    let message = match estimate.number {
        // Translators: {set} is a letter, and “{mines} in {cells}” are odds, such as “1 in 5”.
        Some(_) => gettext(
            "The outlined number’s missing mines are among the cells marked {set}. That is {mines} in {cells}, a risk of about {risk} for each.",
        ),
        // Translators: “{mines} in {cells}” are odds, such as “6 in 22”.
        None => gettext(
            "For a cell that touches no number, share the mine counter among all the closed cells. That is {mines} in {cells}, a risk of about {risk}.",
        ),
    };
    let (letter, Estimate { number, cells, mines }) = (['A', 'B'][place], estimate.clone());
    let mut slide = Slide::saying(message.fill(&[
        ("set", &letter),
        ("mines", &mines),
        ("cells", &cells.len()),
        ("risk", &text::risk(estimate.risk())),
    ]));
    if let Some(number) = number {
        slide.shade(letter, &Statement { cells, min: mines, max: mines }, place, None);
        point_at(&mut slide, grid, &[number], Highlight::Clue);
    }
    slide
}

fn of_fifty_fifty(grid: ShownGrid, pair: &[Cell]) -> Vec<Slide> {
    let statement = Statement { cells: pair.to_vec(), min: 1, max: 1 };
    let mut sealed = Slide::saying(gettext(
        "The two cells marked A share one mine. Every cell that touches just one of them is a mine, so no number can ever tell them apart.",
    ));
    sealed.shade('A', &statement, 0, None);
    let mut answer = Slide::headed(gettext("Open either of these two."), String::new());
    point_at(&mut answer, grid, pair, Highlight::Guess);
    vec![sealed, answer]
}

/// Marks some cells, and says where they are to those who cannot see that.
fn point_at(slide: &mut Slide, grid: ShownGrid, cells: &[Cell], highlight: Highlight) {
    slide.highlight(cells, highlight);
    slide.focus = cells.first().copied();
    slide.spoken += &format!(" {}.", text::cells_in_words(grid, cells));
}
