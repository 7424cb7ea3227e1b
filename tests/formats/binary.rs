use saper::engine::{Game, Mark, Move, Rules, Status};
use saper::formats::{self, Document, Format, Replay};
use saper::text::Worded;

use crate::recorders::*;
use crate::samples::{refusal, replay, text};

fn read(bytes: &[u8], format: Format) -> Replay {
    match formats::read(bytes, Some(format)) {
        Ok(Document::Replay(replay)) => *replay,
        other => panic!("{other:?}"),
    }
}

fn moves(replay: &Replay) -> Vec<(Move, u128)> {
    replay.record.moves.iter().map(|timed| (timed.action, timed.time.as_millis())).collect()
}

fn with(mut bytes: Vec<u8>, at: usize, value: u8) -> Vec<u8> {
    bytes[at] = value;
    bytes
}

#[test]
fn every_version_of_every_format_gives_the_same_game() {
    let flag = Move::Mark(35, Mark::Flag);
    let expected =
        [(Move::Open(0), 0), (flag, 1000), (Move::Chord(43), 2100), (Move::Open(3), 3250)];
    for sample in every_version() {
        let replay = read(&sample.bytes, sample.format);
        assert_eq!(moves(&replay), expected, "{sample:?}");
        assert_eq!(Game::new(replay.record.clone()).unwrap().status(), Status::Lost);
        let mines: Vec<_> = replay.record.board.as_ref().unwrap().layout.mines().collect();
        assert_eq!(mines, [3, 5, 11, 13, 19, 21, 27, 29, 35, 37], "{sample:?}");
        let metrics = replay.metrics().unwrap();
        assert_eq!((metrics.left, metrics.right, metrics.chords), (2, 1, 1), "{sample:?}");
        // Four straight stretches: 5, 75, 16 and 80 pixels.
        assert_eq!(replay.path(), Some(176.0), "{sample:?}");
        assert_eq!(replay.player.as_deref(), (sample.version != "nameless").then_some("Ola"));
        let is_dated = !["0.96", "0.76", "nameless"].contains(&sample.version);
        let date = replay.date.as_ref().map(|date| date.to_string().replace('Z', ""));
        assert_eq!(date.as_deref(), is_dated.then_some("2022-10-18T20:15:35"), "{sample:?}");
        assert_eq!(formats::read(&sample.bytes, None).unwrap(), replay.into(), "{sample:?}");
    }
}

#[test]
fn a_conversion_keeps_the_mouse_and_the_credits_and_no_secret() {
    for sample in every_version() {
        let source = read(&sample.bytes, sample.format);
        let file = text(&source.clone().into(), Format::Rawvf);
        let converted = replay(&file);
        assert!(!file.contains("secret") && !file.contains("nick") && !file.contains("Copyright"));
        assert_eq!(converted.record, source.record);
        assert_eq!((converted.player, converted.date), (source.player, source.date));
        assert!(converted.program.is_some() && converted.program == source.program);
    }
}

#[test]
fn a_flag_given_before_the_start_is_a_right_click_and_stops_an_opening() {
    let replay = read(&rmv(2, &[0, 1, 1, 1], &rmv_events(2)), Format::Rmv);
    assert_eq!(moves(&replay)[0], (Move::Mark(9, Mark::Flag), 0));
    assert_eq!(replay.metrics().unwrap().right, 2);
    assert_eq!(Game::new(replay.record.retried_from(2)).unwrap().flagged(), [9]);
}

#[test]
fn a_release_without_a_press_opens_nothing_in_rmv() {
    let release = |time, x| [3, 0, 0, time, 0, 0, x, 0, 8];
    let replay = read(&rmv(2, &[], &[release(0, 8), release(50, 56)].concat()), Format::Rmv);
    assert_eq!(moves(&replay), [(Move::Open(0), 0)]);
}

#[test]
fn the_first_event_is_found_far_along_a_wide_avf_board() {
    for (x_high, code) in [(0, 3), (1, 3), (2, 3), (3, 3), (5, 1)] {
        let mut bytes =
            b"4....\x06\x63\x01\0\x01\x02\x01\x7f0[3|W100H2M1|1.2.2020.1:2:3:4]\x05\x03".to_vec();
        bytes.extend([code, x_high, 1, 40, 0, 0, 0, 8, 5, x_high, 1, 40, 0, 0, 0, 8]);
        bytes.extend([0; 8]);
        let cell = usize::from(x_high) * 16 + 2;
        assert_eq!(moves(&read(&bytes, Format::Avf)), [(Move::Open(cell), 0)], "{x_high}");
    }
}

#[test]
fn moving_mines_are_known_by_their_mode_also_after_conversion() {
    let fewer_declared = |mode| with(evf(4, mode, &evf_events()), 6, 9);
    for (bytes, rules) in [
        (evf(4, 5, &evf_events()), Rules::Ordinary),
        (evf(4, 10, &evf_events()), Rules::MovingMines),
        (fewer_declared(7), Rules::AddedMines),
    ] {
        let source = read(&bytes, Format::Evf);
        assert_eq!(source.rules, rules);
        assert_eq!(replay(text(&source.into(), Format::Rawvf)).rules, rules);
    }
    assert!(
        refusal(fewer_declared(8), Format::Evf).ends_with("has 10 mines, but the file declares 9.")
    );
}

#[test]
fn damage_is_named_with_its_place() {
    use Format::{Avf, Evf, Mvf, Rmv};
    let (rmv2, evf3) = (rmv(2, &[], &rmv_events(2)), evf(3, 0, &old_evf_events()));
    let mvf = every_version().into_iter().find(|sample| sample.version == "2007").unwrap().bytes;
    for (bytes, format, message) in [
        (with(avf(), 5, 9), Avf, "Byte 5: There is no level 9 in this format."),
        (with(avf(), 8, 9), Avf, "Byte 8: The mine in row 9, column 4 lies outside the board."),
        (with(avf(), 8, 1), Avf, "Byte 8: The mine in row 1, column 4 is listed twice."),
        (avf()[..20].to_vec(), Avf, "Byte 20: The list of mines is cut short."),
        (
            with(avf(), 33, 0),
            Avf,
            "Byte 26: The game’s summary, which should follow the mines, is missing.",
        ),
        (with(avf(), 94, 77), Avf, "Byte 94: There is no event with the code 77."),
        (avf()[..120].to_vec(), Avf, "Byte 120: The list of events is cut short."),
        (avf(), Rmv, "Byte 0: The file does not begin as a replay of this format does."),
        (with(rmv2.clone(), 5, 3), Rmv, "Byte 4: Saper does not know version 3 of this format."),
        (with(rmv2, 24, 255), Rmv, "The list of events is cut short."),
        (rmv(2, &[0, 1, 8, 0], &[]), Rmv, "The flag in row 1, column 9 lies outside the board."),
        (rmv(2, &[255, 255], &[]), Rmv, "The header is cut short."),
        (with(mvf.clone(), 114, 255), Mvf, "The list of events is cut short."),
        (with(mvf, 84, 101), Mvf, "Byte 84: Width must be a whole number from 2 to 100."),
        (with(evf3.clone(), 0, 5), Evf, "Byte 0: Saper does not know version 5 of this format."),
        (with(evf3.clone(), 7, 0), Evf, "Byte 7: The size of a cell is given as 0."),
        (
            with(evf3, 9, 11),
            Evf,
            "Byte 8: The game was played in mode 11, whose rules Saper cannot follow.",
        ),
    ] {
        let refusal = refusal(bytes, format);
        assert!(refusal.starts_with("Byte ") && refusal.ends_with(message), "{refusal}: {message}");
    }
}

#[test]
fn an_old_mvf_that_is_cut_is_no_unfinished_game() {
    let whole = plain_mvf(100, &[0xfe; 22]);
    for length in 0..whole.len() {
        if let Ok(Document::Replay(replay)) = formats::read(&whole[..length], Some(Format::Mvf)) {
            assert_eq!(Game::new(replay.record).unwrap().status(), Status::Won, "{length}");
        }
    }
    let refusal = refusal(&whole[..whole.len() - 60], Format::Mvf);
    assert!(refusal.ends_with("The list of events is cut short."), "{refusal}");
}

#[test]
fn an_old_mvf_that_is_cut_after_its_win_has_its_own_name_or_none() {
    // The mines fill the bottom row and two cells above it, so that one click wins.
    let mines = (0..8).map(|column| [column, 7]).chain([[0, 6], [1, 6]]);
    let mut whole: Vec<u8> = [8, 8, 0, 10].into_iter().chain(mines.flatten()).chain([0]).collect();
    for (hundredths, left) in [(0, 1), (0, 0), (40, 0), (84, 0)] {
        whole.extend([0, 0, hundredths, left, 0, 120, 0, 8]);
    }
    whole.extend([&[0, 0, 84], format!("{:100}", "Ola").as_bytes(), &[0xfe; 22]].concat());
    let name = |cut: usize| read(&whole[..whole.len() - cut], Format::Mvf).player;
    assert_eq!(name(0).as_deref(), Some("Ola"));
    for cut in 1..=16 {
        assert_eq!(name(cut), None, "{cut}");
    }
}

#[test]
fn a_replay_is_refused_at_the_first_event_past_the_limit() {
    // Each is a right click, and so two events. The file ends too soon, which is never reached.
    let clicks = [&[0, 0][..], &[8, 0, 0, 0, 0, 0].repeat(formats::MAX_EVENTS / 2 + 1)].concat();
    let error = formats::read(&evf(4, 0, &clicks), Some(Format::Evf)).unwrap_err();
    assert_eq!(error.worded(), "The replay has more than the limit of 2000000 mouse events.");
}
