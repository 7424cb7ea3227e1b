//! Fits the weights of `solver/guess`. At each guess that ratings decide, the best-rated cells are
//! each played out on the game's own layout. Least squares then finds how far each weight should
//! move for the ratings to match the differences between their results.

use rayon::prelude::*;
use saper::engine::{Board, Cell, Game, Mode, Move, Origin, Position, Record, Status};
use saper::generator::{Progress, generate};
use saper::solver::{self, Cancel, GuessWeights, SolveError};

use crate::{Outcome, board};

/// Each board, its first click, and the usual chance of winning once a guess has survived.
const KINDS: [(&str, Mode, Cell, f64); 3] = [
    ("expert", Mode::Classic, 0, 0.55),
    ("expert", Mode::Opening, 93, 0.6),
    ("intermediate", Mode::Classic, 0, 0.85),
];
const RIVALS: usize = 6;
/// The games are fitted in this many parts too, whose spread gives the standard errors.
const PARTS: u64 = 20;
/// The change of a weight by which a rating's slope is measured.
const NUDGE: f64 = 1e-4;

type Field = fn(&mut GuessWeights) -> &mut f64;

const WEIGHTS: [(&str, Field); 9] = [
    ("lowest_risk", |weights| &mut weights.lowest_risk),
    ("lack_of_choice", |weights| &mut weights.lack_of_choice),
    ("poor_next_guess", |weights| &mut weights.poor_next_guess),
    ("fruitless", |weights| &mut weights.fruitless),
    ("stalling", |weights| &mut weights.stalling),
    ("one_safe_cell", |weights| &mut weights.one_safe_cell),
    ("two_safe_cells", |weights| &mut weights.two_safe_cells),
    ("touching_no_number", |weights| &mut weights.touching_no_number),
    ("spared_coin_flips", |weights| &mut weights.spared_coin_flips),
];
const TERMS: usize = 1 + WEIGHTS.len();

/// A rival's rating, the rating's slope in each weight, and the rival's result.
type Sample = [f64; TERMS + 1];

pub fn fit(games: u64) -> Outcome {
    let part = |part: u64| {
        let seeds = (part..games).step_by(PARTS as usize);
        seeds.map(guesses_of).collect::<Result<Vec<_>, _>>().map(|games| games.concat())
    };
    let parts = (0..PARTS).into_par_iter().map(part).collect::<Result<Vec<_>, String>>()?;
    let all = parts.concat();
    let changes = changes_for(&all);
    let of_parts: Vec<_> = parts.iter().map(|part| changes_for(part)).collect();
    println!("Fitted to {} guesses in {games} games\n", all.len());
    println!("| Weight | In use | Fitted | Standard error |\n| --- | --- | --- | --- |");
    for (index, (name, field)) in WEIGHTS.into_iter().enumerate() {
        let in_use = *field(&mut { GuessWeights::FITTED });
        let squares: f64 = of_parts.iter().map(|part| (part[index] - changes[index]).powi(2)).sum();
        let error = (squares / (PARTS * (PARTS - 1)) as f64).sqrt();
        println!("| `{name}` | {in_use} | {:.3} | {error:.3} |", in_use + changes[index]);
    }
    Ok(())
}

/// The rivals at each rated guess of one game.
fn guesses_of(seed: u64) -> Result<Vec<Vec<Sample>>, String> {
    let (name, mode, start, usual_chance) = KINDS[seed as usize % KINDS.len()];
    let collect = || -> Outcome<_> {
        let layout =
            generate(board(name), mode, start, seed, &Cancel::default(), &Progress::default())?;
        let mut game = Game::new(Record::on_board(Board::new(layout, None), mode, Origin::Loaded))?;
        open(&mut game, start);
        let mut guesses = Vec::new();
        while let Some(best) = play_to_next_guess(&mut game)? {
            let mut rivals = Vec::new();
            for (cell, mut sample) in rated(&game.position())? {
                sample[TERMS] = play_out(game.clone(), cell, usual_chance)? / usual_chance;
                rivals.push(sample);
            }
            guesses.extend((rivals.len() > 1).then_some(rivals));
            open(&mut game, best);
        }
        Ok(guesses)
    };
    collect().map_err(|error| format!("game {seed}: {error}"))
}

/// The best-rated cells, each with a sample that lacks its result.
fn rated(position: &Position) -> Result<Vec<(Cell, Sample)>, SolveError> {
    let rate = |weights, count| solver::rate_guesses(position, &weights, count, &Cancel::default());
    let ratings = rate(GuessWeights::FITTED, RIVALS)?;
    let mut rivals: Vec<_> = ratings.iter().map(|&(cell, rating)| (cell, [rating; _])).collect();
    for (index, (_, field)) in WEIGHTS.into_iter().enumerate().filter(|_| !ratings.is_empty()) {
        let mut weights = GuessWeights::FITTED;
        *field(&mut weights) += NUDGE;
        let nudged = rate(weights, RIVALS + 2)?;
        rivals.retain_mut(|(cell, sample): &mut (Cell, Sample)| {
            let rating = nudged.iter().find(|(other, _)| other == cell).map(|&(_, rating)| rating);
            rating.map(|rating| sample[1 + index] = (rating - sample[0]) / NUDGE).is_some()
        });
    }
    Ok(rivals)
}

/// 1 for a win and 0 for a loss, less the luck of each guess. That keeps the mean and cuts the noise.
fn play_out(mut game: Game, first: Cell, usual_chance: f64) -> Result<f64, SolveError> {
    let (mut next, mut luck) = (Some(first), 0.0);
    while let Some(cell) = next {
        let chance = solver::analyse(&game.position(), &Cancel::default())?.chance(cell);
        open(&mut game, cell);
        luck += chance.map_or(0.0, |chance| chance.probability())
            - f64::from(game.status() == Status::Lost);
        next = play_to_next_guess(&mut game)?;
    }
    Ok(f64::from(game.status() == Status::Won) - usual_chance * luck)
}

/// Opens safe cells until there are none. Returns the solver's guess, unless the game is over.
fn play_to_next_guess(game: &mut Game) -> Result<Option<Cell>, SolveError> {
    while !game.status().is_over() {
        let (position, cancel) = (game.position(), &Cancel::default());
        let safe: Vec<_> = solver::analyse(&position, cancel)?.safe_cells().collect();
        if safe.is_empty() {
            return Ok(solver::hint(&position, &[], cancel)?.map(|hint| hint.cell));
        }
        for cell in safe {
            open(game, cell);
        }
    }
    Ok(None)
}

fn open(game: &mut Game, cell: Cell) {
    game.play(Move::Open(cell), Default::default());
}

/// Solves `result = scale × (rating + Σ change × slope)`. Each guess's means are taken off first, so
/// that rivals are compared only with each other.
fn changes_for(guesses: &[Vec<Sample>]) -> [f64; WEIGHTS.len()] {
    let mut equations = [[0.0; TERMS + 1]; TERMS];
    for rivals in guesses {
        let mean: Sample = std::array::from_fn(|term| {
            rivals.iter().map(|rival| rival[term]).sum::<f64>() / rivals.len() as f64
        });
        for rival in rivals {
            for (row, equation) in equations.iter_mut().enumerate() {
                for (column, sum) in equation.iter_mut().enumerate() {
                    *sum += (rival[row] - mean[row]) * (rival[column] - mean[column]);
                }
            }
        }
    }
    // Gauss–Jordan elimination. Normal equations need no pivoting.
    for pivot in 0..TERMS {
        let unit = equations[pivot].map(|value| value / equations[pivot][pivot]);
        for equation in &mut equations {
            let factor = equation[pivot];
            *equation = std::array::from_fn(|column| equation[column] - factor * unit[column]);
        }
        equations[pivot] = unit;
    }
    std::array::from_fn(|index| equations[1 + index][TERMS] / equations[0][TERMS])
}
