//! Finds an exercise for a lesson. It plays random boards by the simplest rule that applies, and
//! looks at each position on the way, until one needs the lesson.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::bitboard::{self, BitboardGame, NumberClue, cells_of};
use super::found_exercise::{FoundExercise, Level};
use super::symmetry::Symmetry;
use super::{Exercise, Lesson, guessing, patterns};
use crate::engine::{Grid, Layout, Params, SizeLimit};
use crate::solver::Cancel;
use crate::solver::proof::Pattern;

/// `facing` picks which of four directions the answer lies in from its numbers, so that successive
/// exercises look different. Returns `None` if cancelled.
pub fn compose(
    lesson: Lesson,
    level: Level,
    facing: usize,
    rng: &mut impl Rng,
    cancel: &Cancel,
) -> Option<Exercise> {
    let params = board_params(lesson, level);
    let (grid, neighbours) = (params.grid(), bitboard::neighbourhoods(params.grid()));
    let starts: Vec<_> = grid.cells().collect();
    while !cancel.is_cancelled() {
        let start = *starts.choose(rng)?;
        let mut game =
            BitboardGame::new(Layout::random_with_opening(params, start, rng), &neighbours);
        game.open(1 << start);
        if !play_until_found(lesson, level, &mut game, rng) {
            continue;
        }
        for turned in Symmetry::all(grid).into_iter().map(|symmetry| game.turned(symmetry)) {
            let found = find(lesson, level, &turned, &turned.clues());
            if let Some(found) = found.filter(|found| answer_lies_towards(found, grid, facing)) {
                return found.into_exercise(&turned, cancel);
            }
        }
    }
    None
}

/// Boards are square, so that they can be rotated. 1-2-1 and 1-2-2-1 need a larger board, and
/// endgame lessons need more mines.
fn board_params(lesson: Lesson, level: Level) -> Params {
    use Pattern::*;
    let (plain, crowded) = match lesson {
        Lesson::Pattern(AllMines | AllSafe) => ((5, 4), (8, 12)),
        Lesson::Pattern(OneOne | OneTwo | Reduction | Hole | Corner) => ((6, 7), (9, 15)),
        Lesson::Pattern(OneTwoOne | OneTwoTwoOne) => ((7, 9), (9, 15)),
        Lesson::Pattern(Chain) => ((7, 11), (9, 18)),
        Lesson::Pattern(Counting) | Lesson::SafestCell => ((6, 8), (8, 15)),
        Lesson::FiftyFifty => ((6, 10), (7, 15)),
    };
    let (side, mines) = if level == Level::Plain { plain } else { crowded };
    Params::new(side, side, mines, SizeLimit::Standard).expect("these are boards")
}

fn play_until_found(
    lesson: Lesson,
    level: Level,
    game: &mut BitboardGame,
    rng: &mut impl Rng,
) -> bool {
    loop {
        let clues = game.clues();
        if find(lesson, level, game, &clues).is_some() {
            return true;
        } else if !advance(game, &clues, rng) {
            return false;
        }
    }
}

fn find(
    lesson: Lesson,
    level: Level,
    game: &BitboardGame,
    clues: &[NumberClue],
) -> Option<FoundExercise> {
    let (most_if_plain, fewest_if_crowded) = match lesson {
        Lesson::Pattern(Pattern::Counting) => (6, 8),
        Lesson::Pattern(Pattern::Chain) => (11, 12),
        Lesson::FiftyFifty => (4, 4),
        _ => (8, 12),
    };
    let suits_level = match level {
        Level::Plain => (1..=most_if_plain).contains(&clues.len()),
        Level::Crowded => clues.len() >= fewest_if_crowded,
    };
    let found = match lesson {
        _ if !suits_level => None,
        Lesson::Pattern(pattern) => patterns::find(pattern, level, game, clues),
        Lesson::SafestCell => guessing::find_safest(game, clues),
        Lesson::FiftyFifty => guessing::find_fifty_fifty(game, clues),
    };
    // At most half of the unsettled cells may be answers, or a random click would do.
    found.filter(|found| 2 * bitboard::count(found.answers) <= bitboard::count(game.unsettled()))
}

/// Makes one deduction, or else opens a random safe cell. Returns false if no move is left.
fn advance(game: &mut BitboardGame, clues: &[NumberClue], rng: &mut impl Rng) -> bool {
    match (bitboard::all_safe(clues), bitboard::all_mines(clues)) {
        (0, 0) => match bitboard::pairs(clues).choose(rng) {
            Some(pair) => {
                game.flag(pair.mines);
                game.open(pair.safe);
            }
            None => return game.open_random_safe_cell(rng),
        },
        (0, mines) => game.flag(mines),
        (safe, _) => game.open(safe),
    }
    true
}

fn answer_lies_towards(found: &FoundExercise, grid: Grid, facing: usize) -> bool {
    // The vector from the centre of the numbers to the centre of the answers, scaled to integers.
    let (mut right, mut down) = (0, 0);
    for number in cells_of(found.numbers) {
        for answer in cells_of(found.answers) {
            right += grid.column(answer) as isize - grid.column(number) as isize;
            down += grid.row(answer) as isize - grid.row(number) as isize;
        }
    }
    let (ahead, aside) = [(down, right), (right, down), (-down, right), (-right, down)][facing % 4];
    ahead >= aside.abs()
}
