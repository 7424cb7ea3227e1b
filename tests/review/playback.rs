//! Stepping through a game, and the slides that go with a move.

use saper::engine::Move::Open;
use saper::engine::{Game, Status, Turn};
use saper::review::{Playback, explain_move};
use saper::solver::Cancel;
use saper::text::marking::Highlight;
use saper::text::{Worded, slides};

use crate::{record, walled};

#[test]
fn a_playback_stops_before_each_move_that_did_something_from_either_direction() {
    let record = record(walled(), &[Open(0), Open(0), Open(3), Open(2)]);
    let mut playback = Playback::new(record.clone()).unwrap();
    assert_eq!(playback.end(), 3);
    for (stop, index) in [(2, 3), (0, 0), (1, 2), (2, 3), (1, 2)] {
        playback.seek(stop);
        assert_eq!(playback.next_move(), Some((index, record.moves[index])));
        let before = Game::new(record.retried_from(index)).unwrap();
        assert_eq!(playback.game().position(), before.position());
    }
    playback.seek(9);
    assert_eq!((playback.at(), playback.game().status()), (3, Status::Lost));
}

#[test]
fn the_slides_of_a_fatal_move_lead_with_its_verdict_and_mark_its_mine() {
    let record = record(walled(), &[Open(0), Open(2)]);
    let explained = explain_move(&record, 1, &Cancel::default()).unwrap();
    let first = &slides::of_move(&explained, Turn::None)[0];
    assert_eq!((&first.lead, first.focus), (&explained.worded(), Some(2)));
    assert_eq!(first.markings[&2].highlight, Some(Highlight::Mine));
}

#[test]
fn a_playback_can_stand_before_a_click_that_did_nothing() {
    let mut playback = Playback::new(record(walled(), &[Open(0), Open(0), Open(3)])).unwrap();
    for (index, is_between, stop) in [(1, true, 1), (2, false, 1), (3, false, 2), (1, true, 1)] {
        playback.seek_move(index);
        assert_eq!(
            (playback.index(), playback.is_between_stops(), playback.at()),
            (index, is_between, stop)
        );
    }
}
