use std::fs::{self, File};

use crate::run::{Run, cli};

#[test]
fn help_and_version_go_to_standard_output() {
    assert_eq!(cli("-V").text(), format!("saper-cli {}\n", env!("CARGO_PKG_VERSION")));
    let help = cli("--help").text();
    for command in ["generate", "solve", "explain", "autoplay", "review", "convert"] {
        assert!(help.contains(command), "{help}");
        assert!(
            cli(&format!("{command} -h")).text().contains(&format!("Usage: saper-cli {command}"))
        );
    }
}

#[test]
fn a_usage_error_names_its_cause() {
    for (arguments, cause) in [
        (
            "",
            "A command is needed, one of these: generate, solve, explain, autoplay, review, convert",
        ),
        ("play", "There is no command “play”."),
        ("solve", "An argument is missing: <FILE>"),
        ("solve a b", "“b” was not expected."),
        ("solve a --json=1", "--json takes no value."),
        ("generate expert --fast", "“--fast” was not expected."),
        ("generate expert --seed", "--seed <N> needs a value."),
        ("generate expert --seed 1 --seed 2", "--seed <N> can be given only once."),
        ("generate expert --seed -1", "The seed must be a whole number from 0 to"),
        ("generate expert --mode hard", "The mode must be classic, opening or no-guess."),
        ("generate expert --start 3", "its column, a comma and its row"),
        ("generate expert --start 0,1", "column from 1 to 30 and a row from 1 to 16."),
        ("generate expert --start 16,30", "column from 1 to 30 and a row from 1 to 16."),
        ("generate huge", "WIDTHxHEIGHTxMINES"),
        ("generate 101x9x9", "Width must be a whole number from 2 to 100."),
        ("autoplay 3x3x9", "Mines must be a whole number from 0 to 8."),
        ("autoplay expert --games 0", "The count must be a whole number from 1 to"),
    ] {
        let error = cli(arguments).error(2);
        assert!(error.starts_with("saper-cli: ") && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_files_name_stays_text() {
    let error = cli("solve").arg("{cause}\u{1b}[2J.mine").error(1);
    assert_eq!(error, "saper-cli: {cause}\u{fffd}[2J.mine: There is no such file or folder.\n");
}

#[test]
fn a_full_disk_is_reported() {
    let error = cli("generate beginner").stdout(File::create("/dev/full").unwrap()).error(1);
    assert_eq!(error, "saper-cli: The output could not be written. The disk is full.\n");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in ["generate expert --count 1000000000000", "autoplay 3x3x1", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(cli(arguments).stdout(writer).text(), "");
    }
}

#[test]
fn without_a_home_it_speaks_the_users_language_and_leaves_nothing_behind() {
    let temporary = tempfile::tempdir().unwrap();
    let mut command = cli("solve");
    command.env_remove("HOME").env_remove("XDG_CACHE_HOME").env_remove("XDG_RUNTIME_DIR");
    let error = command.env("TMPDIR", temporary.path()).env("LC_ALL", "pl_PL.UTF-8").error(2);
    assert!(error.contains("<PLIK>"), "{error}");
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}
