//! A game against a recording.

#[path = "../common/archive.rs"]
mod archive;

use std::time::Duration;

use saper::career::RankStatus;
use saper::engine::{Game, Move, Record};
use saper::formats::{self, Document};
use saper::race::Rival;

use crate::archive::won_replay;

/// Solves a point of the 3BV each second, from 0 to 14.
fn recording() -> Record {
    let Ok(Document::Replay(replay)) = formats::read(won_replay("", 14_000).as_bytes(), None)
    else {
        panic!("no replay")
    };
    replay.record
}

/// Opens the rival's cells in the rival's order, at these times in milliseconds.
fn raced(times: impl IntoIterator<Item = u64>) -> (Rival, Record) {
    let rival = Rival::new(recording()).unwrap();
    let mut game = Game::new(rival.new_game()).unwrap();
    for (timed, time) in recording().moves.into_iter().zip(times) {
        game.play(Move::Open(timed.action.cell()), Duration::from_millis(time));
    }
    (rival, game.into_record())
}

#[test]
fn only_a_won_game_is_raced_and_the_race_is_practice_from_the_same_first_cell() {
    assert!(Rival::new(recording().retried_from(14)).is_none());
    let (rival, record) = raced([]);
    assert!(record.moves.is_empty() && record.pointer.is_empty());
    assert_eq!(RankStatus::of(&record), RankStatus::Practice);
    let mut taken_over = recording().retried_from(3);
    taken_over.inherit_moves();
    assert!(rival.is_raced_in(&record) && !rival.is_raced_in(&taken_over));
    assert_eq!(Game::new(record).unwrap().start_cell(), Some(1));
}

#[test]
fn the_lead_is_how_long_the_one_behind_takes_to_get_as_far() {
    for (times, now, solved, lead) in [
        (&[][..], 0, (0, 0), 0.0),
        (&[0, 100], 1500, (2, 2), 0.0),
        (&[0, 100, 200, 300, 400], 500, (5, 1), 3.5),
        (&[0, 100], 6500, (2, 7), -4.5),
        (&[0], 60_000, (1, 15), -59.0),
    ] {
        let (rival, own) = raced(times.iter().copied());
        let standing = rival.standing(&own, Duration::from_millis(now));
        let points = |share: f64| (share * 15.0).round() as u32;
        let found = (points(standing.own_progress), points(standing.rival_progress));
        assert_eq!((found, standing.lead), (solved, lead), "{times:?} at {now}");
    }
}

#[test]
fn the_result_is_the_difference_in_time_and_names_where_it_arose() {
    // Half a second is gained on the second click, and three are lost on the last.
    let (rival, own) = raced((0..15).map(|click| match click {
        0 => 0,
        14 => 16_500,
        _ => click * 1000 - 500,
    }));
    assert_eq!(rival.standing(&own, own.time()).lead, -2.5);
    let areas = rival.areas(&own);
    let (gained, lost) = (areas.gained.unwrap(), areas.lost.unwrap());
    assert!(gained.cells.contains(&2) && lost.cells.contains(&18), "{gained:?} {lost:?}");
    assert_eq!((gained.seconds, lost.seconds), (0.5, 3.0));

    let (rival, own) = raced((0..15).map(|click| click * 1000));
    assert_eq!((rival.areas(&own).gained, rival.areas(&own).lost), (None, None));
}
