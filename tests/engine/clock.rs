//! The stopwatch, and the times that moves are given.

use std::time::{Duration, Instant};

use saper::engine::Move::Open;
use saper::engine::{Clock, Status};

use crate::support::*;

#[test]
fn time_away_is_neither_added_nor_lost() {
    let launch = Instant::now();
    let at = |millis| launch + ms(millis);
    let mut clock = Clock::default();
    assert_eq!(clock.read(at(500)), ms(0));
    clock.set_running(true, at(1000));
    clock.set_running(true, at(1200));
    assert_eq!(clock.read(at(1500)), ms(500));
    clock.set_running(false, at(2000));
    clock.set_running(false, at(60_000));
    assert_eq!(clock.read(at(3_600_000)), ms(1000));
    clock.set_running(true, at(3_600_000));
    assert_eq!(clock.read(at(3_600_250)), ms(1250));
}

#[test]
fn many_short_pauses_do_not_drift_from_a_resumed_time() {
    let (mut now, spell) = (Instant::now(), Duration::from_nanos(700_001));
    let mut clock = Clock::stopped_at(ms(42_000));
    for running in [true, false].repeat(1000) {
        clock.set_running(running, now);
        now += spell;
    }
    assert_eq!(clock.read(now), ms(42_000) + spell * 1000);
}

#[test]
fn r09_the_clock_starts_with_the_first_opening() {
    let mut game = game("*.*./....", &[flag(3), Open(3)]);
    assert_eq!(game.status(), Status::Ready);
    game.play(Open(1), ms(9000));
    assert_eq!((game.status(), game.record().time()), (Status::Playing, ms(0)));
}

#[test]
fn a_moves_time_is_whole_milliseconds_and_never_goes_back() {
    let mut game = game("*.*./....", &[Open(1)]);
    game.play(Open(4), Duration::from_micros(2_000_999));
    game.play(Open(5), ms(1500));
    let times: Vec<Duration> = game.record().moves.iter().map(|timed| timed.time).collect();
    assert_eq!(times, [0, 2000, 2000].map(ms));
}
