//! The folder or the file is deleted or replaced during play.

use std::fs;
use std::path::Path;

use saper::career::Attempt;
use saper::engine::{Day, Help, Mark, Move};
use saper::store::{Store, StoreError};

use crate::support::*;

fn played_in(folder: impl AsRef<Path>) -> Store {
    let mut store = open(folder);
    store.finish_all([(won(1, 900), 1), (on(Day(5), won(2, 800)), 2)]).unwrap();
    store.save(&begun(3)).unwrap();
    store
}

fn assert_has_everything(store: &mut Store) {
    assert_eq!((history(store), unfinished(store)), (vec![2, 1], vec![begun(4), begun(3)]));
    assert_eq!(store.attempts(PLAYER).streak(Day(5)), 1);
}

#[test]
fn the_next_save_after_a_deletion_makes_the_database_again_with_every_game() {
    let deletions: [fn(&Path) -> std::io::Result<()>; 4] = [
        |folder| fs::remove_dir_all(folder),
        |folder| fs::rename(folder, folder.with_file_name("trash")),
        |folder| fs::remove_file(folder.join("saper.db")),
        |folder| fs::remove_file(folder.join("saper.db-wal")),
    ];
    for delete in deletions {
        let parent = scratch();
        let folder = parent.path().join("saper");
        let mut store = played_in(&folder);
        delete(&folder).unwrap();
        assert_eq!(history(&mut store), [2, 1]);
        store.save(&begun(4)).unwrap();
        assert_eq!(store.take_recovery(), None);
        assert_has_everything(&mut open(crashed(&folder)));
        drop(store);
        assert_has_everything(&mut open(&folder));
    }
}

#[test]
fn the_games_wait_while_the_folder_cannot_be_made_again() {
    let parent = scratch();
    let folder = parent.path().join("saper");
    let mut store = played_in(&folder);
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "in the way").unwrap();
    assert_eq!(store.save(&begun(4)), Err(StoreError::Unwritable));
    assert_eq!(history(&mut store), [2, 1]);
    fs::remove_file(&folder).unwrap();
    store.save(&begun(4)).unwrap();
    assert_has_everything(&mut open(crashed(&folder)));
}

#[test]
fn a_database_put_in_its_place_is_used_and_neither_loses_a_game() {
    let further = played(begun(3), &[(Move::Mark(0, Mark::Flag), 700)]);
    for saves_again in [true, false] {
        let (folder, backup) = (scratch(), scratch());
        let mut other = open(&backup);
        other.finish_all([(won(1, 900), 1), (on(Day(4), won(7, 700)), 7)]).unwrap();
        for game in [on(Day(5), begun(2)), further.clone(), begun(8)] {
            other.save(&game).unwrap();
        }
        drop(other);
        let mut store = played_in(&folder);
        store.save(&helped(begun(3), &[Help::Hint])).unwrap();
        store.see_day(PLAYER, Day(6)).unwrap();
        fs::rename(backup.path().join("saper.db"), folder.path().join("saper.db")).unwrap();
        if saves_again {
            store.check_writable().unwrap();
        }
        drop(store);

        let mut store = open(&folder);
        assert_eq!(history(&mut store), [7, 2, 1]);
        assert_eq!(unfinished(&mut store), [helped(further.clone(), &[Help::Hint]), begun(8)]);
        let attempts = store.attempts(PLAYER);
        assert_eq!((attempts.on(Day(6)), attempts.streak(Day(6))), (Attempt::Seen, 2));
    }
}

#[test]
fn a_file_that_is_no_use_in_its_place_costs_no_game() {
    let (folder, other) = (scratch(), scratch());
    let (path, other_path) = (folder.path().join("saper.db"), other.path().join("saper.db"));
    let mut store = played_in(&folder);
    sqlite(&other).execute_batch("CREATE TABLE notes (text)").unwrap();
    let foreign = fs::read(&other_path).unwrap();
    fs::rename(&other_path, &path).unwrap();
    assert_eq!(store.save(&begun(4)), Err(StoreError::Foreign));
    assert!(fs::read(&path).unwrap() == foreign);

    fs::write(&path, "damaged").unwrap();
    store.save(&begun(4)).unwrap();
    assert_eq!(fs::read(store.take_recovery().unwrap().set_aside).unwrap(), b"damaged");
    drop(store);
    assert_has_everything(&mut open(&folder));
}
