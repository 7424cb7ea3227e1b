//! The scenes of a lesson and of drills.

use gettextrs::{gettext, ngettext};
use saper::engine::Day;
use saper::learn::{
    Drill, DrillCause, Due, Exercise, Goal, JudgedMove, Lesson, Sitting, Stage, Subject,
};
use saper::solver::Chance;
use saper::text::{self, Fill, Worded, course};

use super::actions::*;
use super::scene::{Help, Scene};
use super::solution;
use crate::ui::app::actions::Action;
use crate::ui::app::words;
use crate::ui::board::{Highlight, Slide};
use crate::ui::widgets::device::Device;

pub fn scene(sitting: &Sitting, device: Device, today: Day) -> Scene {
    let mut scene = frame(sitting);
    let exercise = sitting.exercise();
    let onward = match sitting.subject() {
        Subject::Mistake(..) => vec![AGAIN, DONE],
        Subject::Drills(_) => vec![DISMISS, NEXT],
        Subject::Lesson(_) => vec![NEXT],
    };
    match (sitting.stage(), exercise) {
        _ if sitting.is_dismissed() => {
            let text = gettext("This position will not come back.");
            scene.words = Slide::headed(gettext("Drill Dismissed"), text);
            scene.choices = vec![KEEP, NEXT];
        }
        (Stage::Preparing, _) => scene.game = None,
        (Stage::Finished, _) => finish(&mut scene, sitting),
        (Stage::Unavailable, _) | (_, None) => {
            let text = gettext("Its game cannot be read, or the position is too complex.");
            scene.words = Slide::headed(gettext("No Exercise Could Be Made"), text);
            scene.choices = onward;
        }
        (Stage::Example, Some(exercise)) => {
            if let Subject::Lesson(lesson) = *sitting.subject() {
                scene.words = Slide::headed(course::summary(lesson), course::introduction(lesson));
            }
            scene.words.highlight(exercise.place(), Highlight::Clue);
            scene.help = help(exercise);
            scene.choices = vec![START_EXERCISES, SHOW_PROOF];
        }
        (Stage::Asking(last), Some(exercise)) => {
            ask(&mut scene, sitting, exercise, last, device);
            scene.choices.extend(sitting.drill().map(|_| DISMISS));
        }
        (Stage::Right(attempt), Some(exercise)) => {
            let text = [solution::praise(exercise.goal(), attempt), comeback(sitting, today)];
            scene.words = Slide::headed(gettext("Correct"), text.join(" ").trim_end().to_owned());
            if attempt.chance == Chance::Safe {
                scene.words.highlight([&attempt.cell], Highlight::Safe);
            }
            scene.is_success = true;
            scene.outcome = Some(exercise.after(attempt));
            answer(&mut scene, exercise, attempt, &onward);
        }
        (Stage::Wrong(attempt), Some(exercise)) => {
            let text = [solution::fault(exercise.goal(), attempt), comeback(sitting, today)];
            scene.words = Slide::headed(gettext("Not Quite"), text.join(" ").trim_end().to_owned());
            scene.played = Some(attempt.cell);
            answer(&mut scene, exercise, attempt, &onward);
        }
    }
    scene
}

/// What stands around the board.
fn frame(sitting: &Sitting) -> Scene {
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
        (Subject::Drills(_), _) => {
            let count = gettext("Position {number} of {total}");
            let count = count.fill(&[("number", &total.min(done + 1)), ("total", &total)]);
            (gettext("Your Mistakes"), count)
        }
        (Subject::Mistake(..), _) => (gettext("Practice"), String::new()),
    };
    let done = done + usize::from(is_answered && sitting.drill().is_some());
    let game = sitting.exercise().map(|exercise| exercise.game().clone());
    Scene { title, subtitle, progress: (done.min(total), total), game, ..Scene::default() }
}

fn help(exercise: &Exercise) -> Help {
    match solution::hint(exercise) {
        slides if slides.is_empty() => Help::EasiestSafeCell,
        slides => Help::Slides(slides.into()),
    }
}

fn ask(
    scene: &mut Scene,
    sitting: &Sitting,
    exercise: &Exercise,
    last: Option<JudgedMove>,
    device: Device,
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
        (_, Subject::Lesson(lesson), _) => question(*lesson),
        (.., Goal::FlagMine(_)) => gettext("No cell is certainly safe, but a mine can be proven."),
        _ => story(sitting.drill()),
    }];
    sentences.push(match device {
        _ if goal.is_guess() => gettext("Only the risk counts, and not your luck."),
        _ if !goal.judges_flags() => gettext("A lucky guess does not count."),
        Device::Mouse => gettext("Right-click a cell to flag it."),
        Device::Keyboard => gettext("Press F to flag a cell."),
        Device::Touch => gettext("Touch and hold a cell to flag it."),
    });
    scene.words = Slide::headed(heading, sentences.join(" "));
    // After a pause, and where a mine is asked for, the move's cell would give the answer away.
    let shows_move = match sitting.drill() {
        _ if goal.judges_flags() => false,
        Some(drill) => !matches!(drill.slip, DrillCause::Pause(_)),
        None => matches!(sitting.subject(), Subject::Mistake(..)),
    };
    scene.played = exercise.place().first().copied().filter(|_| shows_move);
    if let Some(cell) = scene.played {
        let message = gettext("The dashed cell is in row {row}, column {column}.");
        scene.words.spoken +=
            &format!(" {}", text::with_place(&message, exercise.game().grid(), cell));
    }
    (scene.is_playable, scene.help) = (true, help(exercise));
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
fn story(drill: Option<&Drill>) -> String {
    match drill.map(|drill| drill.slip) {
        None => gettext("Opening the dashed cell was a mistake."),
        Some(DrillCause::Fatal) => gettext("You opened the dashed cell here, and lost the game."),
        Some(DrillCause::Lucky) => gettext("You guessed at the dashed cell here, and were lucky."),
        Some(DrillCause::Pause(pause)) => gettext("This position held you up for {seconds} s.")
            .fill(&[("seconds", &text::decimal(pause.as_secs_f64(), 0))]),
    }
}

fn answer(scene: &mut Scene, exercise: &Exercise, attempt: JudgedMove, onward: &[Action]) {
    if exercise.goal().is_guess() {
        scene.chances = Some(exercise.analysis().clone());
        scene.played = Some(attempt.cell);
    }
    scene.help = help(exercise);
    scene.choices = [&[SHOW_PROOF], onward].concat();
}

/// When the drill at hand is next due.
fn comeback(sitting: &Sitting, today: Day) -> String {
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

fn finish(scene: &mut Scene, sitting: &Sitting) {
    if let Subject::Lesson(lesson) = *sitting.subject() {
        // Translators: {game} is a board and a mode, such as “Beginner · No Guess, Easy”.
        let text = gettext("Now use it in a game: {game}.")
            .fill(&[("game", &words::category(lesson.game()))]);
        scene.words = Slide::headed(gettext("Lesson Complete"), text);
        scene.choices = vec![MORE_EXERCISES];
        scene.choices.extend(lesson.next().map(|_| NEXT_LESSON));
        scene.choices.push(PLAY);
    } else {
        let (right, wrong) = sitting.score();
        let score = gettext("Correct answers: {right} of {total}.")
            .fill(&[("right", &right), ("total", &(right + wrong))]);
        let text = gettext(
            "Each position comes back turned or mirrored, and later every time that you get it right.",
        );
        let text = if right + wrong > 0 { format!("{score} {text}") } else { String::new() };
        scene.words = Slide::headed(gettext("Done for Now"), text);
        scene.choices = vec![DONE];
    }
}
