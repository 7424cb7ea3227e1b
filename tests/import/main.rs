//! Importing replays, from real folders into a real store.

#[path = "../common/archive.rs"]
mod archive;
mod finding;
mod keeping;
#[path = "../formats/recorders.rs"]
mod recorders;
#[path = "../common/storing.rs"]
mod storing;

use std::fs;
use std::path::Path;

use saper::career::{Entry, GameId};
use saper::import::Reader;
use saper::solver::Cancel;
use saper::store::Store;
use saper::text::Worded;
use tempfile::TempDir;

#[derive(Debug, Default)]
struct Report {
    added: Vec<GameId>,
    already_here: usize,
    /// Each file's name within the folder, and why.
    unreadable: Vec<String>,
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn import(store: &mut Store, folder: impl AsRef<Path>) -> Report {
    let (mut report, folder) = (Report::default(), folder.as_ref());
    for batch in Reader::start(vec![folder.into()], Cancel::default()) {
        let games: Vec<_> = batch.games.into_iter().map(|found| found.game).collect();
        let added = store.add_imported(&"Ada".into(), &games).unwrap();
        report.already_here += games.len() - added.len();
        report.added.extend(added.iter().map(|(id, _)| id));
        for file in batch.unreadable {
            let name = Path::new(&file.name).strip_prefix(folder).unwrap().display();
            report.unreadable.push(format!("{name}: {}", file.problem.worded()));
        }
    }
    report.unreadable.sort();
    report
}

fn history(store: &mut Store) -> Vec<Entry> {
    store.history(&"Ada".into()).unwrap()
}
