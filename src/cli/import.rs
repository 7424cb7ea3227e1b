//! Adds replays and other Sapers' databases to the stored games.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use gettextrs::gettext;
use saper::career::Player;
use saper::import::{self, Batch, Reader};
use saper::solver::Cancel;
use saper::store::{Import, Imported, Store, StoreError};
use saper::text::{self, Fill, Worded, unreadable_import};

use crate::failure::{Failure, printable};
use crate::files::{data_folder, unreadable};

/// A path that is missing or a database that cannot be read changes nothing. A replay that cannot be
/// read is reported, and the others go on.
pub fn run(paths: &[PathBuf], player: Option<Player>, out: &mut impl Write) -> Result<(), Failure> {
    let mut databases = Vec::new();
    for path in paths {
        fs::metadata(path).map_err(|error| unreadable(path, error.into()))?;
        if let Some(file) = import::database_in(path) {
            let read = Import::read(&file, &player.clone().unwrap_or_default());
            databases.push((
                path,
                read.map_err(|error| Failure::in_file(path, &unreadable_import(&error)))?,
            ));
        }
    }
    let is_empty = |batch: &Batch| batch.games.is_empty() && batch.unreadable.is_empty();
    let mut batches = Reader::start(paths.to_vec(), Cancel::default())
        .filter(|batch| !is_empty(batch))
        .peekable();
    if databases.is_empty() && batches.peek().is_none() {
        return Err(Failure::Work(text::nothing_to_import()));
    }

    let mut saved = SavedGames::open(&player.clone().unwrap_or_default())?;
    // The window's settings, which name the present player, are out of reach.
    let last = saved.work(Store::snapshot)?.played_last;
    let mut is_partial = false;
    for (path, database) in &databases {
        let imported = saved.work(|store| store.import(database))?;
        is_partial |= imported.is_partial;
        writeln!(out, "{}: {}", printable(&path.display().to_string()), imported.worded())?;
    }
    if batches.peek().is_some() {
        is_partial |= add_replays(batches, &player.or(last).unwrap_or_default(), &mut saved, out)?;
    }
    out.flush()?;
    if is_partial { Err(Failure::AlreadyPrinted { is_sandbox_error: false }) } else { Ok(()) }
}

/// Tells whether any was unreadable.
fn add_replays(
    batches: impl Iterator<Item = Batch>,
    player: &Player,
    saved: &mut SavedGames,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let (mut imported, mut unreadable) = (Imported::default(), 0);
    let progress = crate::batches::counter();
    for batch in batches {
        for file in &batch.unreadable {
            let failure = Failure::in_file(Path::new(&file.name), &file.problem.worded());
            progress.suspend(|| failure.print_message());
        }
        let games: Vec<_> = batch.games.into_iter().map(|found| found.game).collect();
        let added = saved.work(|store| store.add_imported(player, &games))?.len();
        imported.added += added;
        imported.already_here += games.len() - added;
        unreadable += batch.unreadable.len();
        progress.inc(games.len() as u64);
    }
    drop(progress);
    let mut sentences = vec![imported.worded()];
    sentences.extend((unreadable > 0).then(|| text::unreadable_files(unreadable)));
    writeln!(out, "{}", sentences.join(" "))?;
    if imported.added > 0 {
        let name = if player.is_blank() { gettext("Unnamed") } else { printable(player.name()) };
        writeln!(out, "{}", gettext("Player: {name}").fill(&[("name", &name)]))?;
    }
    Ok(unreadable > 0)
}

/// The store, with its failures and repairs put into words.
struct SavedGames {
    folder: PathBuf,
    store: Store,
}

impl SavedGames {
    fn open(playing: &Player) -> Result<Self, Failure> {
        let folder = data_folder()?;
        let store = Store::open(&folder, playing).map_err(|error| failure(&folder, error))?;
        Ok(Self { folder, store })
    }

    fn work<T>(
        &mut self,
        job: impl FnOnce(&mut Store) -> Result<T, StoreError>,
    ) -> Result<T, Failure> {
        let result = job(&mut self.store);
        if let Some(recovery) = self.store.take_recovery() {
            let damage = gettext("The saved games were damaged.");
            let report = format!("{damage} {}", recovery.worded().replace("\n\n", " "));
            Failure::in_file(&self.folder, &report).print_message();
        }
        result.map_err(|error| failure(&self.folder, error))
    }
}

fn failure(folder: &Path, error: StoreError) -> Failure {
    let advice = gettext("Quit it first, or use Import Games in its Statistics.");
    match error {
        StoreError::InUse(holder) => Failure::Work(format!("{} {advice}", holder.worded())),
        error => Failure::in_file(folder, &error.worded()),
    }
}
