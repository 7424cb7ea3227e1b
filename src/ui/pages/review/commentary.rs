//! The review's words about a replay, and about a place in it.

use gettextrs::gettext;
use saper::career::Player;
use saper::engine::{Mark, Move, Status};
use saper::formats::Replay;
use saper::review::{Playback, Review, Step, Verdict};
use saper::text::{self, Fill, Worded};

use crate::ui::app::{dates, words};

pub fn subtitle(replay: &Replay) -> String {
    let record = &replay.record;
    let mut facts = vec![words::game_title(record.origin, record.params)];
    facts.extend(replay.has_known_end().then(|| text::seconds(record.time())));
    text::list(&facts)
}

pub fn credits(Replay { program, date, .. }: &Replay, player: Option<&Player>) -> String {
    let credits = [player.map(words::player), program.clone(), date.as_ref().map(dates::of_replay)];
    text::list(&credits.into_iter().flatten().collect::<Vec<_>>())
}

pub fn move_name(playback: &Playback, review: Option<&Review>) -> String {
    let name = match playback.next_move() {
        Some(_) => gettext("Move {number} of {total}")
            .fill(&[("number", &(playback.at() + 1)), ("total", &playback.end())]),
        None => gettext("End of the game"),
    };
    let mut facts = vec![name, text::seconds(playback.time())];
    let next = playback.next_move().zip(review);
    if next.is_some_and(|((index, _), review)| review.longest_pauses.contains(&index)) {
        let pause = text::seconds(playback.thinking_time());
        facts.push(gettext("After a pause of {time}").fill(&[("time", &pause)]));
    }
    text::list(&facts)
}

pub fn verdict(replay: &Replay, playback: &Playback, step: Option<&Step>) -> String {
    match step {
        Some(step) if step.verdict == Verdict::OtherRules => return replay.rules.worded(),
        Some(step) => return step.worded(),
        None => {}
    }
    match (playback.next_move().map(|(_, timed)| timed.action), playback.game().status()) {
        (Some(Move::Mark(_, Mark::Flag)), _) => gettext("A flag is placed."),
        (Some(Move::Mark(_, Mark::Question)), _) => gettext("A question mark is placed."),
        (Some(Move::Mark(_, Mark::None)), _) => gettext("A mark is removed."),
        (Some(_), _) => String::new(),
        (None, _) if !replay.has_known_end() => {
            gettext("Saper cannot follow this game’s rules to its end.")
        }
        (None, Status::Won) => gettext("The game was won."),
        (None, Status::Lost) => gettext("The game was lost."),
        (None, _) => gettext("The game was left unfinished."),
    }
}
