//! Which files are taken, passed over or refused.

use std::fs;
use std::os::unix::fs::symlink;

use saper::import::{Names, Reader};
use saper::solver::Cancel;
use saper::store::Store;
use tempfile::TempDir;

use crate::archive::{evfs, won_replay, zip};
use crate::recorders::{evf, evf_events};
use crate::{Report, folder, import};

fn game(number: u64) -> Vec<u8> {
    won_replay("", 5000 + 100 * number).into()
}

fn imported(folder: &TempDir) -> Report {
    import(&mut Store::in_memory().unwrap(), folder)
}

#[track_caller]
fn expect(folder: &TempDir, added: usize, unreadable: &[&str]) {
    let report = imported(folder);
    assert_eq!(
        (report.added.len(), report.unreadable.len()),
        (added, unreadable.len()),
        "{report:?}"
    );
    for (found, start) in report.unreadable.iter().zip(unreadable) {
        assert!(found.starts_with(start), "{found}");
    }
}

#[test]
fn folders_and_archives_are_searched_at_any_depth_and_other_files_passed_over() {
    let set = evfs(&[("a", &evf(4, 0, &evf_events()))]);
    let packed = zip(&[
        ("2011/a.rawvf", &game(1)),
        ("read me.txt", b"hello"),
        ("__MACOSX/._a.rawvf", b"?"),
        ("set.evfs", &set),
    ]);
    let files = folder(&[
        ("one.rawvf", &game(2)),
        ("a/b/c/d/ДВА.RAWVF", &game(3)),
        ("a/old.ZIP", &packed),
        ("a/photo.png", b"\x89PNG"),
        ("a/board.mine", b"2x2x1\nHH\nHM\n"),
        ("no-extension", &game(4)),
    ]);
    expect(&files, 4, &[]);
    let before = fs::read_dir(files.path().join("a")).unwrap().count();
    assert_eq!(before, 4, "nothing is unpacked");
    assert_eq!(
        import(&mut Store::in_memory().unwrap(), files.path().join("no-extension")).added.len(),
        1
    );
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_rest_are_taken() {
    let (packed, set) =
        (zip(&[("a.rawvf", &game(1))]), evfs(&[("a", &evf(4, 0, &evf_events())), ("b", &[4; 90])]));
    let files = folder(&[
        ("a.rawvf", b"Width: 2\nHeight: 2\nBoard:\n*0\n00\nEvents:\n"),
        ("b.zip", &packed[..packed.len() / 2]),
        ("c.evfs", &set[..set.len() - 20]),
        ("d.zip", &zip(&[("inner.zip", &packed), ("b.rawvf", &game(2))])),
        ("e.rawvf", &game(3)),
    ]);
    expect(
        &files,
        3,
        &[
            "a.rawvf: This file is not a replay",
            "b.zip: The archive is damaged",
            "c.evfs: The archive is damaged",
            "d.zip/inner.zip: An archive inside an archive",
        ],
    );
}

#[test]
fn a_loop_of_links_is_refused_and_a_folder_linked_twice_is_read_once() {
    let files = folder(&[("games/a.rawvf", &game(1))]);
    for (target, link) in
        [("..", "games/up"), ("games", "again"), ("y", "x"), ("x", "y"), ("gone", "broken")]
    {
        symlink(target, files.path().join(link)).unwrap();
    }
    let report = imported(&files);
    assert_eq!(
        (report.added.len(), report.already_here, report.unreadable.len()),
        (1, 0, 3),
        "{report:?}"
    );
    assert!(report.unreadable.iter().all(|reason| reason.contains("loop")), "{report:?}");
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused_whole() {
    let mut bomb = zip(&[("a.rawvf", &game(1)), ("b.rawvf", &game(2))]);
    // The unpacked size of the last file in the archive's directory.
    let size = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    let mut state = |bytes: u32| {
        bomb[size..size + 4].copy_from_slice(&bytes.to_le_bytes());
        folder(&[("a.zip", &bomb)])
    };
    expect(
        &state(65 << 20),
        0,
        &["a.zip: The archive unpacks to more than the limit, which is 50 times"],
    );
    // A size that is understated unpacks no further than it says.
    expect(&state(10), 1, &["a.zip/b.rawvf: The archive is damaged"]);
}

#[test]
fn no_damage_to_an_archive_panics() {
    let set = evfs(&[("a", &evf(4, 0, &evf_events()))]);
    let (files, mut refused) = (folder(&[]), 0);
    for (extension, whole) in [("zip", zip(&[("a.evfs", &set)])), ("evfs", set)] {
        for at in 0..whole.len() {
            let mut bytes = whole.clone();
            bytes[at] ^= 0xff;
            fs::write(files.path().join(format!("{at}.{extension}")), bytes).unwrap();
            fs::write(files.path().join(format!("cut-{at}.{extension}")), &whole[..at]).unwrap();
        }
        refused += whole.len() - 10;
    }
    assert!(imported(&files).unreadable.len() > refused);
}

#[test]
fn reading_goes_in_batches_and_stops_when_cancelled() {
    let files = folder(&[]);
    for number in 0..1600 {
        fs::write(files.path().join(format!("{number}.rawvf")), game(number)).unwrap();
    }
    let cancel = Cancel::default();
    let mut reader = Reader::start(vec![files.path().into()], cancel.clone());
    assert_eq!(reader.next().unwrap().games.len(), 500);
    cancel.cancel();
    assert!(reader.count() <= 1);
}

#[test]
fn names_that_look_alike_are_one_person_and_the_players_own_comes_first() {
    let mut names = Names::default();
    for name in ["Ola", "", "OLA", "", ""] {
        names.add(&name.into());
    }
    assert!(!names.has_several_people());
    names.add(&"Ada".into());
    assert!(names.has_several_people());
    let listed = |player: &str| -> Vec<_> {
        names
            .likeliest_first(&player.into())
            .iter()
            .map(|(name, games)| format!("{} {games}", name.name()))
            .collect()
    };
    assert_eq!(listed("ada"), ["Ada 1", "Ola 2", " 3"]);
    assert_eq!(listed("Eve"), ["Ola 2", "Ada 1", " 3"]);
}
