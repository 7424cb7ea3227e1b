//! Makes the weights of the network in `solver/guess`. At each guess that has rivals, every one of
//! them is played out on the game's own layout.

mod descent;

use std::fs;

use rayon::prelude::*;
use saper::engine::{Board, Cell, Game, Mode, Move, Origin, Record, Status};
use saper::generator::{Progress, generate};
use saper::solver::{self, Cancel, GuessFeatures, GuessNetwork, SolveError};

use crate::{Outcome, board};

/// Each board, its first click, the usual chance of winning once a guess has survived, and how many
/// games in 40 are played on it.
const KINDS: [(&str, Mode, Cell, f64, usize); 7] = [
    ("expert", Mode::Classic, 0, 0.55, 16),
    ("expert", Mode::Opening, 93, 0.6, 4),
    ("intermediate", Mode::Classic, 0, 0.85, 1),
    ("intermediate", Mode::Opening, 34, 0.85, 3),
    ("beginner", Mode::Classic, 0, 0.9, 1),
    ("beginner", Mode::Opening, 20, 0.9, 14),
    ("16x16x58", Mode::Classic, 0, 0.45, 1),
];
const WEIGHTS: &str = "target/guess-weights.bin";

/// The rivals at one guess, the best-rated first.
struct Trial {
    usual_chance: f32,
    rivals: Vec<Rival>,
}

struct Rival {
    features: GuessFeatures,
    /// `None` for a mine.
    shown: Option<u8>,
    result: f32,
}

pub fn fit(games: u64) -> Outcome {
    let trials = |seeds: std::ops::Range<u64>| -> Result<Vec<Trial>, String> {
        let games: Vec<_> = seeds.into_par_iter().map(trials_of).collect::<Result<_, _>>()?;
        Ok(games.into_iter().flatten().collect())
    };
    let (held_out, used) = (trials(0..games / 5)?, trials(games / 5..games)?);
    println!("Fitted to {} guesses, and tried on {} others\n", used.len(), held_out.len());
    let fitted = descent::train(used);
    println!("| Weights | Points gained a guess over the plain rating | Standard error |");
    println!("| --- | --- | --- |");
    for (name, network) in [("In use", GuessNetwork::fitted()), (WEIGHTS, &fitted)] {
        let gains = held_out.iter().map(|trial| 100.0 * gain(network, trial));
        let count = held_out.len() as f64;
        let error = gains.clone().map(|gain| gain * gain).sum::<f64>().sqrt() / count;
        println!("| {name} | {:.3} | {error:.3} |", gains.sum::<f64>() / count);
    }
    let bytes = fitted.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
    Ok(fs::write(WEIGHTS, bytes.collect::<Vec<_>>())?)
}

/// How much better the network's choice did than the best-rated rival.
fn gain(network: &GuessNetwork, Trial { rivals, .. }: &Trial) -> f64 {
    let rated = rivals.iter().map(|rival| (network.rate(&rival.features), rival.result));
    let best = rated.max_by(|left, right| left.0.total_cmp(&right.0));
    best.map_or(0.0, |(_, result)| f64::from(result - rivals[0].result))
}

fn trials_of(seed: u64) -> Result<Vec<Trial>, String> {
    let kinds: Vec<_> = KINDS.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.4)).collect();
    let &(name, mode, start, usual_chance, _) = kinds[seed as usize % kinds.len()];
    let collect = || -> Outcome<_> {
        let cancel = &Cancel::default();
        let layout = generate(board(name), mode, start, seed, cancel, &Progress::default())?;
        let board = Board::new(layout.clone(), None);
        let mut game = Game::new(Record::on_board(board, mode, Origin::Loaded))?;
        open(&mut game, start);
        let mut trials = Vec::new();
        while let Some(best) = play_to_next_guess(&mut game)? {
            let mut rivals = Vec::new();
            for (cell, features) in solver::rival_guesses(&game.position(), cancel)? {
                let result = play_out(game.clone(), cell, usual_chance)? as f32;
                rivals.push(Rival { features, shown: layout.number(cell), result });
            }
            if !rivals.is_empty() {
                trials.push(Trial { usual_chance: usual_chance as f32, rivals });
            }
            open(&mut game, best);
        }
        Ok(trials)
    };
    collect().map_err(|error| format!("game {seed}: {error}"))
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
