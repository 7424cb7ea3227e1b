//! Measures Saper's core beside its peers, on one thread and in CPU time, and prints a table.

mod bias;
mod clicks;
mod fair;
mod fitting;
mod generating;
mod importing;
mod measure;
#[path = "../../tests/picture/painter.rs"]
mod painter;
mod pictures;
mod proving;
mod replays;
mod solving;
#[path = "../../tests/solver/stuck.rs"]
mod stuck;
mod table;
mod teaching;
#[path = "../../src/cli/wilson.rs"]
mod wilson;

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use saper::engine::{Params, SizeLimit};

#[derive(Parser)]
#[command(about = "Measures Saper's core beside its peers, on one thread and in CPU time")]
struct Arguments {
    /// The benchmarks to run [default: all but fit]
    names: Vec<Name>,
    /// How many games win-rate plays on each board, and fit in all
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The folder whose binary replays are read
    #[arg(long, default_value = "../shared/binary-replays")]
    replays: PathBuf,
}

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// No-guess 100×100/2000; first, because it reports the process's peak memory
    Large,
    /// The fewest clicks on Expert and 100×100/2000; second, for the same reason
    Clicks,
    /// No-guess 30×16/99
    Expert,
    /// No-guess 30×16/130
    Hard,
    /// No-guess 30×16/170
    Dense,
    /// Every preset at every grade, and giving a grade up
    Grades,
    /// The time that a hopeless search takes to give up
    GiveUp,
    /// Probabilities in Expert positions with no safe cell
    Probabilities,
    /// The lengths and times of proofs on no-guess Expert boards
    Proofs,
    /// The review of an Expert game
    Review,
    /// Clicks in Fair, on Expert and 100×100/2200
    Fair,
    /// Reading the replays in a folder, and their figures
    Replays,
    /// Importing 2,500 and 25,000 replays, on all cores; it needs 2 GB of temporary files
    Import,
    /// Reading screenshots, from full HD to 8K
    Pictures,
    /// The exercises of every lesson
    Exercises,
    /// Games won by the solver, beside the best published rates
    WinRate,
    /// Repaired boards against sampled ones
    Bias,
    /// The weights of the network that ranks guesses, fitted anew on all cores
    Fit,
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn board(text: &str) -> Params {
    Params::parse(text, SizeLimit::Large).expect("a valid board")
}

fn main() -> Outcome {
    let Arguments { names, games, replays } = Arguments::parse();
    if names != [Name::Bias] && names != [Name::Fit] {
        table::header();
    }
    let is_wanted =
        |name: &&Name| names.contains(name) || (names.is_empty() && **name != Name::Fit);
    for name in Name::value_variants().iter().filter(is_wanted) {
        match name {
            Name::Large => generating::large()?,
            Name::Clicks => clicks::fewest()?,
            Name::Expert => generating::expert()?,
            Name::Hard => generating::hard()?,
            Name::Dense => generating::dense()?,
            Name::Grades => generating::grades()?,
            Name::GiveUp => generating::give_up()?,
            Name::Probabilities => solving::probabilities()?,
            Name::Proofs => proving::proofs()?,
            Name::Review => solving::review()?,
            Name::Fair => fair::clicks()?,
            Name::Replays => replays::read(&replays)?,
            Name::Import => importing::import(&replays)?,
            Name::Pictures => pictures::read()?,
            Name::Exercises => teaching::exercises()?,
            Name::WinRate => solving::win_rate(games)?,
            Name::Bias => bias::compare()?,
            Name::Fit => fitting::fit(games)?,
        }
    }
    Ok(())
}
