//! Kills, a lack of room and read-only folders. Each binds root as it does any other user.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Resource, Rlimit, Signal, Uid, geteuid, getrlimit, setrlimit};
use saper::store::{GameId, Store, StoreError};

use crate::permissions::set_modes;
use crate::support::*;

/// Set in a child process, to the folder that it works in.
const CHILD_FOLDER: &str = "SAPER_TEST_FOLDER";

/// Runs the calling test again in a process where a write past the size limit fails, not kills.
fn child(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env(CHILD_FOLDER, folder.as_ref());
    command
}

/// The changes made so far, where game after game is saved and then finished.
fn changes(store: &mut Store) -> i64 {
    let finished = store.statistics(category()).unwrap().games as i64;
    let unfinished = store.unfinished().unwrap();
    assert!(unfinished.is_empty() || unfinished == [begun(finished)], "{unfinished:?}");
    finished * 2 + unfinished.len() as i64
}

fn make_change(store: &mut Store, number: i64) -> Result<(), StoreError> {
    let id = number / 2;
    if number % 2 == 0 { store.save(&begun(id)) } else { store.finish_all([(won(id, 900), id)]) }
}

#[test]
fn a_kill_at_any_moment_loses_nothing_and_leaves_no_half_of_a_change() {
    if let Some(folder) = env::var_os(CHILD_FOLDER) {
        let mut store = open(folder);
        for number in changes(&mut store).. {
            make_change(&mut store, number).unwrap();
            eprintln!("{}", number + 1);
        }
    }
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let folder = scratch();
    let mut reported = 0;
    for _ in 0..40 {
        let mut child =
            child(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut reports: Vec<String> = lines.by_ref().take(rng.random_range(1..60)).collect();
        // Spreads the kills over the course of a change.
        for _ in 0..rng.random_range(0..20_000) {
            std::hint::spin_loop();
        }
        child.kill().unwrap();
        reports.extend(lines);
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::KILL.as_raw()), "{reports:?}");
        reported = reports.last().unwrap().parse().unwrap();

        // A copy, so that the next child too has to recover from the kill.
        let stored = changes(&mut open(crashed(&folder)));
        assert!(stored == reported || stored == reported + 1, "{stored} of {reported}");
    }
    let mut store = open(&folder);
    for id in 0..reported / 2 {
        assert_eq!(store.game(GameId(id)), Ok(won(id, 900)));
    }
}

fn limit_file_size(bytes: Option<u64>) {
    let limit = getrlimit(Resource::Fsize);
    setrlimit(Resource::Fsize, Rlimit { current: bytes.or(limit.maximum), ..limit }).unwrap();
}

#[test]
fn a_lack_of_room_loses_nothing_and_saving_goes_on_once_there_is_some() {
    let Some(folder) = env::var_os(CHILD_FOLDER) else {
        let folder = scratch();
        let output = child(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(changes(&mut open(&folder)) > 2);
        return;
    };
    limit_file_size(Some(0));
    assert_eq!(Store::open(folder.as_ref()).err(), Some(StoreError::Unwritable));

    limit_file_size(Some(200_000));
    let mut store = open(&folder);
    let mut made = (0..1000).find(|&number| make_change(&mut store, number).is_err()).unwrap();
    assert_eq!(make_change(&mut store, made), Err(StoreError::Unwritable));
    assert_eq!(changes(&mut store), made);
    limit_file_size(None);
    make_change(&mut store, made).unwrap();
    made += 1;

    // Starting with no room at all, after a crash and after a quit.
    let after_crash = crashed(&folder);
    drop(store);
    for folder in [after_crash.path(), folder.as_ref()] {
        limit_file_size(Some(0));
        let mut store = open(folder);
        assert_eq!(changes(&mut store), made);
        let refusal = make_change(&mut store, made).unwrap_err();
        assert!(matches!(refusal, StoreError::Full | StoreError::Unwritable), "{refusal}");
        limit_file_size(None);
        make_change(&mut store, made).unwrap();
        assert_eq!((changes(&mut store), store.is_read_only()), (made + 1, false));
    }
}

/// Permissions do not bind root, so root runs the test on a thread that has given up its powers.
fn as_ordinary_user(test: impl FnOnce() + Send + 'static) {
    let run = || {
        if geteuid().is_root() {
            rustix::thread::set_thread_uid(Uid::from_raw(65534)).unwrap();
        }
        test();
    };
    thread::spawn(run).join().unwrap();
}

#[test]
fn a_read_only_store_is_read_and_takes_changes_once_it_may() {
    as_ordinary_user(|| {
        for (folder_mode, file_mode, has_crashed) in [
            (0o555, 0o444, false),
            (0o555, 0o444, true),
            (0o555, 0o644, false),
            (0o755, 0o444, false),
            (0o755, 0o444, true),
        ] {
            let running = scratch();
            let mut store = open(&running);
            for number in 0..3 {
                make_change(&mut store, number).unwrap();
            }
            let folder = if has_crashed { crashed(&running) } else { running };
            drop(store);
            set_modes(folder.path(), folder_mode, file_mode);
            let before = contents(&folder);

            let mut store = open(&folder);
            assert_eq!((changes(&mut store), store.is_read_only()), (3, true));
            assert_eq!(make_change(&mut store, 3), Err(StoreError::Unwritable));
            assert!(contents(&folder) == before);

            set_modes(folder.path(), 0o755, 0o644);
            make_change(&mut store, 3).unwrap();
            assert_eq!((changes(&mut store), store.is_read_only()), (4, false));
        }
    });
}

#[test]
fn a_read_only_folder_with_no_sound_database_is_an_error() {
    as_ordinary_user(|| {
        let (empty, damaged) = (scratch(), scratch());
        fs::write(damaged.path().join("saper.db"), "damaged").unwrap();
        for folder in [empty, damaged] {
            set_modes(folder.path(), 0o555, 0o644);
            let before = contents(&folder);
            for path in [folder.path(), &folder.path().join("inner")] {
                assert_eq!(Store::open(path).err(), Some(StoreError::Unwritable));
            }
            assert_eq!(contents(&folder), before);
            set_modes(folder.path(), 0o755, 0o644);
        }
    });
}
