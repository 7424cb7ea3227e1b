//! Saper as it is installed. `build-aux/dev install-check` and `build-aux/dev flatpak --check` make
//! the installations, name them in the environment and run these tests.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::driver::{App, Desktop, Role, Setup};
use crate::pictures::paste;

const ID: &str = "io.github.saper_game.Saper";
const SCREENSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/screenshots/drill.png");

/// Runs a launcher, which ends at once, and stays for as long as the app is on the bus.
const FOLLOW: &str = r#""$@" && gdbus wait --session "$0" &&
    while gdbus call --session --dest org.freedesktop.DBus --object-path / \
        --method org.freedesktop.DBus.NameHasOwner "$0" | grep -q true; do sleep 0.1; done"#;

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} names an installation")).into()
}

fn output(desktop: &Desktop, words: &[&str]) -> String {
    let output = desktop.command(words[0]).args(&words[1..]).output().unwrap();
    assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A desktop that knows the entries, file types and services in `share`. What is launched on it is
/// a launcher's command line.
fn desktop_with(share: &Path, setup: Setup) -> Desktop {
    let data = format!("{}:/usr/share", share.display());
    let desktop = setup.program(&["sh", "-c", FOLLOW, ID]).env("XDG_DATA_DIRS", data).desktop();
    let config = fs::read_to_string(desktop.home().join(".config/bus.conf")).unwrap();
    let services = format!("<servicedir>{}/dbus-1/services</servicedir>", share.display());
    desktop.write(".config/bus.conf", config.replace("<listen>", &format!("{services}<listen>")));
    let reload = "dbus-send --session --print-reply --dest=org.freedesktop.DBus / \
                  org.freedesktop.DBus.ReloadConfig";
    output(&desktop, &["sh", "-c", reload]);
    output(&desktop, &["dbus-update-activation-environment", "--all"]);
    desktop
}

/// Wins a game, restarts with these arguments, finds the result and the settings, and reads a screenshot.
fn play(mut app: App, arguments: &[&str]) -> App {
    // The first cell is never a mine, and here it is the only safe one.
    app.set_up_game("Żaneta", 2, 2, 3);
    app.open((1, 1));
    app.find(Role::Label, "You Won");
    app.quit();

    app.start(arguments);
    app.wait_until("the result", || app.best_times().iter().any(|row| row.contains("Żaneta")));
    app.click(Role::Button, "Play");
    app.wait_eq(|| app.text(&app.find(Role::Entry, "Name")), "Żaneta");
    app.keys("Escape");
    app.wait_gone(Role::Entry, "Name");

    paste(&app, &image::open(SCREENSHOT).unwrap().to_rgb8());
    app.find(Role::Button, "Show Picture");
    app.wait_until("the position", || app.board().get(1).is_some_and(|row| row == "112F2F###"));
    app
}

/// Starts by the entry's `Exec` line, and the second time over D-Bus, as GNOME's menu does.
fn play_from_the_menu(share: &Path, setup: Setup) -> App {
    let entry = share.join(format!("applications/{ID}.desktop"));
    let mut app = desktop_with(share, setup).launch(&["gio", "launch", entry.to_str().unwrap()]);
    // The scratch desktop has no portals.
    app.tolerate("Unable to retrieve the Flatpak portal version");
    play(app, &["gtk4-launch", ID])
}

/// The driver looks names up in the catalogue, so all that it found was in that language.
fn assert_translated(app: &App) {
    assert_ne!(app.tr("You Won"), "You Won");
}

/// `.avf` is also a name of AVI, and Flatpak ranks an app's types below the system's.
const ONLY_OURS: [&str; 7] = ["a.mine", "a.mbf", "A.ABF", "a.rawvf", "a.rmv", "a.mvf", "a.evf"];

fn assert_opens(desktop: &Desktop, names: &[&str]) {
    for name in names {
        desktop.write(name, "2x2x1");
        let info = output(desktop, &["gio", "info", "--attributes=standard::content-type", name]);
        let kind = info.split_whitespace().last().unwrap();
        assert!(output(desktop, &["gio", "mime", kind]).contains(ID), "{name} is {kind}");
    }
}

fn flatpak() -> (PathBuf, Setup) {
    let (user, system) = (folder("FLATPAK_USER_DIR"), folder("FLATPAK_SYSTEM_DIR"));
    let setup = Setup::default().env("FLATPAK_USER_DIR", &user).env("FLATPAK_SYSTEM_DIR", system);
    (user.join("exports/share"), setup)
}

fn meson() -> (PathBuf, Setup) {
    let prefix = folder("MESON_PREFIX");
    let path = format!("{}/bin:{}", prefix.display(), env::var("PATH").unwrap());
    (prefix.join("share"), Setup::default().env("PATH", path))
}

#[test]
#[ignore = "run by build-aux/dev flatpak --check"]
fn flatpak_keeps_a_win_inside_its_sandbox() {
    let (share, setup) = flatpak();
    let app = play_from_the_menu(&share, setup);
    assert!(app.desktop.home().join(format!(".var/app/{ID}/data/saper/saper.db")).exists());
    assert_opens(&app.desktop, &ONLY_OURS);

    let permissions = output(&app.desktop, &["flatpak", "info", "--show-permissions", ID]);
    let mut granted: Vec<_> =
        permissions.split(['\n', '=', ';']).filter(|word| !word.is_empty()).collect();
    // Flatpak spells the fallback as both of these.
    granted.retain(|word| *word != "x11");
    granted.sort_unstable();
    let expected = "[Context] devices dri fallback-x11 ipc pulseaudio shared sockets wayland";
    assert_eq!(granted.join(" "), expected);
}

#[test]
#[ignore = "run by build-aux/dev flatpak --check"]
fn flatpak_plays_in_polish() {
    let (share, setup) = flatpak();
    assert_translated(&play_from_the_menu(&share, setup.language("pl")));
}

#[test]
#[ignore = "run by build-aux/dev flatpak --check"]
fn flatpak_converts_no_file_that_would_vanish_and_gives_a_command_that_works() {
    let (share, setup) = flatpak();
    let desktop = desktop_with(&share, setup);
    desktop.write("it's.mine", "2x2x1\nMH\nHH\n");
    let elsewhere = tempfile::tempdir().unwrap();
    let far = elsewhere.path().join("far.mbf");
    for (from, to) in
        [("it's.mine", "near.mbf"), ("?b=22&m=g", "link.mbf"), ("?b=22&m=g", far.to_str().unwrap())]
    {
        let mut convert = desktop.command("flatpak");
        let refusal =
            convert.args(["run", "--command=saper-cli", ID, "convert", from, to]).output().unwrap();
        let error = String::from_utf8(refusal.stderr).unwrap();
        assert_eq!(refusal.status.code(), Some(1), "{error}");
        output(&desktop, &["sh", "-c", error.lines().last().unwrap()]);
        assert_eq!(fs::read(desktop.home().join(to)).unwrap(), [2, 2, 0, 1, 0, 0], "{error}");
    }
}

#[test]
#[ignore = "run by build-aux/dev flatpak --check"]
fn flatpak_reads_a_screenshot_on_the_command_line() {
    let (share, setup) = flatpak();
    let convert = r#"flatpak run --command=saper-cli "$0" convert - - --mines 10 <"$1""#;
    let position = output(&desktop_with(&share, setup), &["sh", "-c", convert, ID, SCREENSHOT]);
    assert!(position.starts_with("9x9x10\n001122HHH\n112F2FHHH\n"), "{position}");
}

#[test]
#[ignore = "run by build-aux/dev install-check"]
fn meson_installation_plays_from_the_menu_with_its_catalogues() {
    let (share, setup) = meson();
    let app = play_from_the_menu(&share, setup.language("mk"));
    let unpacked = output(&app.desktop, &["find", ".cache", "-name", "saper.mo"]);
    assert_eq!(unpacked, "", "the installed catalogues were passed over");
    assert_translated(&app);
}

#[test]
#[ignore = "run by build-aux/dev install-check"]
fn meson_installation_opens_boards_from_the_file_manager() {
    let (share, setup) = meson();
    let desktop = desktop_with(&share, setup);
    assert_opens(&desktop, &ONLY_OURS);
    assert_opens(&desktop, &["a.avf"]);
    desktop.write("my board.mine", "3x2x1\nHHM\nHHH\n");
    desktop.launch(&["gio", "open", "my board.mine"]).wait_for_fresh_board(3, 2);
}

#[test]
#[ignore = "run by build-aux/dev install-check"]
fn meson_installation_has_its_licence_and_man_pages() {
    let (share, _) = meson();
    for file in [&format!("licenses/{ID}/COPYING"), "man/man6/saper.6", "man/man6/saper-cli.6"] {
        assert!(share.join(file).is_file(), "{file}");
    }
}

#[test]
#[ignore = "run by build-aux/dev install-check"]
fn cargo_installation_needs_nothing_but_the_binary() {
    let setup = Setup::default().program(&[folder("CARGO_INSTALL_ROOT").join("bin/saper")]);
    let styled = setup.clone().play(&["..*", "..."]);
    styled.open((1, 1));
    styled.wait_until("open and closed cells to differ", || {
        let colours = styled.cell_colours();
        colours[0].1 != colours[2].1
    });
    drop(styled);
    assert_translated(&play(setup.language("pl").launch(&[]), &[]));
}
