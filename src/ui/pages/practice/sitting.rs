//! The prompts of a lesson and of drills.

use gettextrs::{gettext, ngettext};
use saper::engine::{Cell, Day, ShownGrid, Turn};
use saper::learn::{
    Drill, DrillCause, Due, Exercise, Goal, JudgedMove, Lesson, Sitting, Stage, Subject, Timed,
};
use saper::solver::Chance;
use saper::text::marking::Highlight;
use saper::text::slides::Slide;
use saper::text::{self, Fill, Worded, course};

use super::prompt::{Hint, Prompt};
use super::solution;
use crate::ui::app::actions::Action;
use crate::ui::app::board_keys::BoardCommand;
use crate::ui::app::words;
use crate::ui::board::Cue;
use crate::ui::widgets::device::Device;

pub fn prompt(sitting: &Sitting, device: Device, turn: Turn, today: Day) -> Prompt {
    let mut prompt = with_heading(sitting);
    let exercise = sitting.exercise();
    let next_choices = match sitting.subject() {
        Subject::Mistake(..) => vec![Action::TryAgain, Action::Done],
        Subject::Drills(_) => vec![Action::DismissDrill, Action::NextExercise],
        Subject::Lesson(_) | Subject::Timed(_) => vec![Action::NextExercise],
    };
    match (sitting.stage(), exercise) {
        _ if sitting.is_dismissed() => {
            let text = gettext("This position will not come back.");
            prompt.words = Slide::headed(gettext("Drill Dismissed"), text);
            prompt.choices = vec![Action::KeepDrill, Action::NextExercise];
        }
        (Stage::Preparing, _) => prompt.game = None,
        (Stage::Finished, _) => finish(&mut prompt, sitting),
        (Stage::Unavailable, _) | (_, None) => {
            let text = gettext("Its game cannot be read, or the position is too complex.");
            prompt.words = Slide::headed(gettext("No Exercise Could Be Made"), text);
            prompt.choices = next_choices;
        }
        (Stage::Example, Some(exercise)) => {
            if let Subject::Lesson(lesson) = *sitting.subject() {
                prompt.words = Slide::headed(course::summary(lesson), course::introduction(lesson));
            }
            prompt.words.highlight(exercise.place(), Highlight::Clue);
            prompt.hint = hint(exercise, turn);
            prompt.choices = vec![Action::StartExercises, Action::ShowProof];
        }
        (Stage::Asking(last), Some(exercise)) => {
            ask(&mut prompt, sitting, exercise, last, device, turn);
            prompt.choices.extend(sitting.drill().map(|_| Action::DismissDrill));
        }
        (Stage::Right(attempt), Some(exercise)) => {
            let text = [solution::praise(exercise.goal(), attempt), next_showing(sitting, today)];
            prompt.words = Slide::headed(gettext("Correct"), text.join(" ").trim_end().to_owned());
            if attempt.chance == Chance::Safe {
                prompt.words.highlight([&attempt.cell], Highlight::Safe);
            }
            prompt.is_success = true;
            prompt.outcome = Some(exercise.after(attempt));
            answer(&mut prompt, exercise, attempt, &next_choices, turn);
        }
        (Stage::Wrong(attempt), Some(exercise)) => {
            let text = [solution::fault(exercise.goal(), attempt), next_showing(sitting, today)];
            prompt.words =
                Slide::headed(gettext("Not Quite"), text.join(" ").trim_end().to_owned());
            prompt.played = Some(attempt.cell);
            answer(&mut prompt, exercise, attempt, &next_choices, turn);
        }
    }
    prompt
}

/// Scrolls to an exercise, and puts the cursor on a cell where a move does nothing. There it neither
/// gives the answer away nor lets a second Enter make a move.
pub fn first_view(exercise: &Exercise, is_lesson: bool) -> Vec<Cue> {
    let (game, grid) = (exercise.game(), exercise.game().grid());
    let place = exercise.place().first().copied().filter(|_| !is_lesson).unwrap_or(grid.centre());
    let distance = |&cell: &Cell| grid.distance(cell, place);
    let idle = grid.cells().filter(|&cell| game.targets(game.click_move(cell)).is_empty());
    let near = grid.cells().filter(|cell| distance(cell) <= 2).collect();
    vec![Cue::GoTo(idle.min_by_key(distance).unwrap_or_default()), Cue::ScrollTo(near)]
}

/// What stands around the board.
fn with_heading(sitting: &Sitting) -> Prompt {
    let (done, total) = sitting.progress();
    let is_answered = matches!(sitting.stage(), Stage::Right(_) | Stage::Wrong(_));
    let (title, subtitle) = match (sitting.subject(), sitting.stage()) {
        (Subject::Lesson(lesson), Stage::Example) => (lesson.worded(), gettext("Example")),
        (Subject::Lesson(lesson), _) if done > total => (lesson.worded(), gettext("Completed")),
        (Subject::Lesson(lesson), _) => {
            // Translators: how many exercises of a lesson were answered rightly.
            let count = gettext("{done} of {total} correct");
            (lesson.worded(), count.fill(&[("done", &done), ("total", &total)]))
        }
        (Subject::Timed(timed), _) => {
            // Translators: how many exercises of a timed sitting were answered rightly.
            let count = gettext("Against the clock: {done} of {total}");
            (timed.lesson.worded(), count.fill(&[("done", &done), ("total", &total)]))
        }
        (Subject::Drills(_), _) => {
            let count = gettext("Position {number} of {total}");
            let count = count.fill(&[("number", &total.min(done + 1)), ("total", &total)]);
            (gettext("Your Mistakes"), count)
        }
        (Subject::Mistake(..), _) => (gettext("Practice"), String::new()),
    };
    let done = done + usize::from(is_answered && sitting.drill().is_some());
    let game = sitting.exercise().map(|exercise| exercise.game().clone());
    Prompt { title, subtitle, progress: (done.min(total), total), game, ..Prompt::default() }
}

fn hint(exercise: &Exercise, turn: Turn) -> Hint {
    match solution::hint(exercise, turn) {
        slides if slides.is_empty() => Hint::EasiestSafeCell,
        slides => Hint::Slides(slides.into()),
    }
}

fn ask(
    prompt: &mut Prompt,
    sitting: &Sitting,
    exercise: &Exercise,
    last: Option<JudgedMove>,
    device: Device,
    turn: Turn,
) {
    let goal = exercise.goal();
    let heading = match goal {
        Goal::Follow(_) | Goal::OpenSafe => gettext("Open a Safe Cell"),
        Goal::FlagMine(_) => gettext("Flag a Mine"),
        Goal::FlagWall { .. } => gettext("Flag Both Mines"),
        Goal::OpenSafest { .. } => gettext("Open the Safest Cell"),
        Goal::OpenFiftyFifty { .. } => gettext("Take the 50/50"),
    };
    let mut sentences = vec![match (last, sitting.subject(), goal) {
        (Some(attempt), _, Goal::FlagWall { halves, .. })
            if halves.iter().any(|half| half.cell == attempt.cell) =>
        {
            gettext("That is one of them. Now the other.")
        }
        (Some(attempt), ..) if attempt.is_flag() => {
            gettext("That is a mine, but not one of the pattern’s two.")
        }
        (Some(_), ..) => gettext("That cell is safe, but it is the mines that are asked for."),
        (_, Subject::Lesson(lesson) | Subject::Timed(Timed { lesson, .. }), _) => question(*lesson),
        (.., Goal::FlagMine(_)) => gettext("No cell is certainly safe, but a mine can be proven."),
        _ => what_happened(sitting.drill()),
    }];
    sentences.push(match device {
        _ if goal.is_guess() => gettext("Only the risk counts, and not your luck."),
        _ if !goal.judges_flags() => gettext("A lucky guess does not count."),
        Device::Mouse => gettext("Right-click a cell to flag it."),
        Device::Keyboard => {
            words::with_key(&gettext("Press {key} to flag a cell."), BoardCommand::Mark)
        }
        Device::Touch => gettext("Touch and hold a cell to flag it."),
    });
    if let Subject::Timed(timed) = sitting.subject()
        && let Some(&time) = timed.times().last()
    {
        let last = gettext("Your last right answer took {time}.");
        sentences.push(last.fill(&[("time", &text::seconds(time))]));
    }
    prompt.words = Slide::headed(heading, sentences.join(" "));
    // After a pause, and where a mine is asked for, the move's cell would give the answer away.
    let shows_move = match sitting.drill() {
        _ if goal.judges_flags() => false,
        Some(drill) => !matches!(drill.cause, DrillCause::Pause(_)),
        None => matches!(sitting.subject(), Subject::Mistake(..)),
    };
    prompt.played = exercise.place().first().copied().filter(|_| shows_move);
    if let Some(cell) = prompt.played {
        let message = gettext("The dashed cell is in row {row}, column {column}.");
        let grid = ShownGrid { grid: exercise.game().grid(), turn };
        prompt.words.spoken += &format!(" {}", text::with_place(&message, grid, cell));
    }
    (prompt.is_playable, prompt.hint) = (true, hint(exercise, turn));
}

fn question(lesson: Lesson) -> String {
    match lesson {
        // Translators: {name} is a name that players have for a proof, such as “1-2-1” or “Chain”.
        Lesson::Pattern(pattern) => {
            gettext("Look for the pattern “{name}”.").fill(&[("name", &pattern.worded())])
        }
        Lesson::SafestCell => gettext("No cell here is certainly safe."),
        Lesson::FiftyFifty => {
            gettext("Find the two cells that nothing can ever tell apart, and open either.")
        }
    }
}

/// What happened here in the game.
fn what_happened(drill: Option<&Drill>) -> String {
    match drill.map(|drill| drill.cause) {
        None => gettext("Opening the dashed cell was a mistake."),
        Some(DrillCause::Fatal) => gettext("You opened the dashed cell here, and lost the game."),
        Some(DrillCause::Lucky) => gettext("You guessed at the dashed cell here, and were lucky."),
        Some(DrillCause::Pause(pause)) => gettext("This position held you up for {seconds} s.")
            .fill(&[("seconds", &text::decimal(pause.as_secs_f64(), 0))]),
    }
}

fn answer(
    prompt: &mut Prompt,
    exercise: &Exercise,
    attempt: JudgedMove,
    next_choices: &[Action],
    turn: Turn,
) {
    if exercise.goal().is_guess() {
        prompt.chances = Some(exercise.analysis().clone().into());
        prompt.played = Some(attempt.cell);
    }
    prompt.hint = hint(exercise, turn);
    prompt.choices = [&[Action::ShowProof], next_choices].concat();
}

/// When the drill at hand is next due.
fn next_showing(sitting: &Sitting, today: Day) -> String {
    match sitting.drill().map(|drill| drill.schedule.due) {
        Some(Due::On(day)) if day > today => {
            let days = day.0.abs_diff(today.0);
            ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
                .fill(&[("count", &days)])
        }
        Some(_) => gettext("It comes back the next time that you practise."),
        None => String::new(),
    }
}

fn finish(prompt: &mut Prompt, sitting: &Sitting) {
    if let Subject::Lesson(lesson) = *sitting.subject() {
        // Translators: {game} is a board and a mode, such as “Beginner · No Guess, Easy”.
        let text = gettext("Now use it in a game: {game}.")
            .fill(&[("game", &words::category(lesson.game()))]);
        prompt.words = Slide::headed(gettext("Lesson Complete"), text);
        prompt.choices = vec![Action::MoreExercises];
        prompt.choices.extend(lesson.next().map(|_| Action::NextLesson));
        prompt.choices.push(Action::PlayAfterLesson);
    } else if let Subject::Timed(timed) = sitting.subject() {
        prompt.words = pace(timed);
        prompt.choices = vec![Action::TryAgain, Action::Done];
    } else {
        let (right, wrong) = sitting.score();
        let score = gettext("Correct answers: {right} of {total}.")
            .fill(&[("right", &right), ("total", &(right + wrong))]);
        let text = gettext(
            "Each position comes back turned or mirrored, and later every time that you get it right.",
        );
        let text = if right + wrong > 0 { format!("{score} {text}") } else { String::new() };
        prompt.words = Slide::headed(gettext("Done for Now"), text);
        prompt.choices = vec![Action::Done];
    }
}

fn pace(timed: &Timed) -> Slide {
    let pace = timed.pace().unwrap_or_default();
    let heading = gettext("Your Pace: {time} an Exercise").fill(&[("time", &text::seconds(pace))]);
    let text = match timed.best {
        None => gettext("It is kept, for you to beat next time."),
        Some(best) if pace < best => gettext("That beats your best, which was {time}."),
        Some(_) => gettext("Your best is {time}."),
    };
    Slide::headed(heading, text.fill(&[("time", &text::seconds(timed.best.unwrap_or_default()))]))
}
