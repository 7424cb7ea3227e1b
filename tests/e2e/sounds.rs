//! The sounds of a game, as the desktop's sound server gets them.

use crate::driver::{App, Role, Setup, Speakers};
use crate::fixtures::{BOARD, CHORDED, layout};

#[track_caller]
fn next_sound(app: &App, speakers: &Speakers) -> Vec<f32> {
    app.wait("a sound", || speakers.take())
}

#[test]
fn once_switched_on_each_event_has_a_short_and_quiet_sound_of_its_own() {
    let app = Setup::default().play(&["*...", "....", "....", "*..*"]);
    let socket = Speakers::socket(&app.desktop);
    socket.set_nonblocking(true).unwrap();
    app.open((2, 2));
    app.open_preferences("Board");
    assert!(socket.accept().is_err(), "sounds are off at first");
    socket.set_nonblocking(false).unwrap();
    let speakers = Speakers::serve(socket);
    app.click(Role::CheckBox, "Sounds");
    app.keys("Escape");
    app.click(Role::Button, "Resume");

    let moves: [&dyn Fn(); 5] = [
        &|| app.open((1, 2)),
        &|| {
            // A chord that opens nothing is silent.
            app.open((1, 2));
            app.mark((1, 1));
        },
        &|| app.open((2, 2)),
        &|| app.open((4, 1)),
        &|| {
            app.load_board(&["*..", "*.."]);
            app.open((1, 3));
        },
    ];
    let sounds = moves.map(|make| {
        make();
        next_sound(&app, &speakers)
    });
    app.find(Role::Label, "You Won");
    for (index, sound) in sounds.iter().enumerate() {
        let peak = sound.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
        assert!((0.03..0.3).contains(&peak) && sound.len() < 48_000, "sound {index}");
        assert!(!sounds[..index].contains(sound), "sound {index}");
    }
    assert_eq!(speakers.take(), None);
}

#[test]
fn play_goes_on_without_a_sound_server_and_with_one_that_never_answers() {
    let app = Setup::default().setting("sounds", "true").play(BOARD);
    app.open((2, 2));
    let _socket = Speakers::socket(&app.desktop);
    app.mark((1, 1));
    app.open((2, 2));
    app.expect_board(CHORDED);
    app.win(&layout(BOARD));
    app.quit();
}
