//! `coach`: where the time of some replays went, taken as one player's.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gettextrs::{gettext, ngettext};
use saper::coach::{Advice, Breakdown, Costs, Habit};
use saper::solver::Cancel;
use saper::text::{Fill, coach, seconds};
use serde_json::{Value, json};

use crate::batches;
use crate::failure::Failure;
use crate::reviewed_replay::ReviewedReplay;

/// A file that fails is reported, and the others are summed up.
pub fn run(files: &[PathBuf], json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let mut games = Vec::new();
    let outcome = batches::for_each_file(
        files,
        |_, file| break_down(file),
        |game| {
            games.push(game);
            Ok(())
        },
    );
    let costs = Costs::of(&games);
    if games.is_empty() {
        return outcome;
    } else if json {
        writeln!(out, "{}", to_json(&costs))?;
    } else {
        writeln!(out, "{}", to_words(&costs).join("\n"))?;
    }
    out.flush()?;
    outcome
}

fn break_down(file: &Path) -> Result<Breakdown, Failure> {
    let ReviewedReplay { replay, game, review, .. } = ReviewedReplay::read(file)?;
    if !replay.has_known_end() {
        let cause = gettext("Saper cannot follow this game’s rules to its end.");
        return Err(Failure::in_file(file, &cause));
    }
    let breakdown = Breakdown::of(game.record(), &review, &Cancel::default());
    Ok(breakdown.expect("the record is valid, and nothing cancels the work"))
}

fn advice_in_words(advice: &Advice) -> String {
    format!("{} {}", coach::in_each_game(advice), coach::remedy(advice.habit))
}

fn to_words(costs: &Costs) -> Vec<String> {
    let count = costs.games();
    let heading =
        ngettext("{count} game, of {time}.", "{count} games, of {time} on average.", count as u32);
    let mut lines =
        vec![heading.fill(&[("count", &count), ("time", &seconds(costs.time_per_game()))])];
    lines.extend(costs.advice().iter().map(advice_in_words));
    lines.extend((lines.len() == 1).then(coach::nothing_to_say));
    lines
}

fn to_json(costs: &Costs) -> Value {
    let thousandths = |value: f64| (value * 1000.0).round() / 1000.0;
    let seconds = |time: Duration| thousandths(time.as_secs_f64());
    let of_advice = |advice: &Advice| {
        let pattern = match advice.habit {
            Habit::Pattern(pattern) => Some(pattern.id()),
            _ => None,
        };
        json!({
            "kind": advice.habit.id(),
            "pattern": pattern,
            "seconds_per_game": seconds(advice.time),
            "times_per_game": thousandths(advice.moves),
            "text": advice_in_words(advice),
        })
    };
    json!({
        "games": costs.games(),
        "seconds_per_game": seconds(costs.time_per_game()),
        "advice": costs.advice().iter().map(of_advice).collect::<Value>(),
    })
}
