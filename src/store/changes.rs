//! Stores the changes from `Play`'s outbox.

use rusqlite::Connection;

use super::{StoreError, best_times, daily, drills, games, history, lessons, players};
use crate::career::{Entry, Outcome, StoredGame};
use crate::engine::Game;
use crate::learn::LearningProgress;
use crate::play::{Batch, Change, Delivery, Receipt};

pub(super) fn deliver(
    batch: Batch,
    mut apply: impl FnMut(&Change) -> Result<Receipt, StoreError>,
) -> (Delivery, Option<StoreError>) {
    let (mut delivery, mut failure) = (Delivery::new(), None);
    for change in batch {
        match apply(&change) {
            Ok(receipt) => delivery.push((change, receipt)),
            Err(error) => {
                // An error that may be specific to this change must not block the others.
                let may_be_specific = matches!(error, StoreError::Other(_) | StoreError::BadRecord);
                failure.get_or_insert(error);
                if !may_be_specific {
                    break;
                }
            }
        }
    }
    (delivery, failure)
}

pub(super) fn apply_all(
    connection: &Connection,
    changes: &[Change],
) -> Result<Receipt, StoreError> {
    let mut receipt = Receipt::Stored;
    for change in changes {
        receipt = apply_one(connection, change)?;
    }
    match changes.last() {
        Some(Change::End(game, _)) if receipt == Receipt::Stored => {
            Ok(best_times::rank(connection, game.id)?.map_or(receipt, Receipt::Ranked))
        }
        _ => Ok(receipt),
    }
}

fn apply_one(connection: &Connection, change: &Change) -> Result<Receipt, StoreError> {
    if let Some(game) = change.game() {
        if let Some(is_same) = history::has_same_end(connection, game)? {
            return Ok(if is_same { Receipt::Stored } else { Receipt::EndedElsewhere });
        }
        games::remove(connection, game.id)?;
    }
    let player = players::find_or_add(connection, change.player())?;
    match change {
        Change::Save(game) => {
            play_through(game)?;
            games::save(connection, &player, game)?;
        }
        Change::End(game, finished_at) => {
            let played = play_through(game)?;
            let entry = Entry::new(game.id, &played, game.time(Outcome::of(&played)), *finished_at);
            history::insert(connection, &player, game, &entry)?;
        }
        Change::Learn(_, LearningProgress::Lesson(id, progress)) => {
            lessons::save(connection, &player, id, *progress)?;
        }
        Change::Learn(_, LearningProgress::Drill(id, schedule)) => {
            drills::reschedule(connection, *id, *schedule)?;
        }
        Change::Discard(..) | Change::SeeDay(..) | Change::AddPlayer(_) => {}
    }
    if let Some((day, update)) = change.daily_attempt() {
        daily::update(connection, &player, day, |attempt| attempt.after(update))?;
    }
    Ok(Receipt::Stored)
}

fn play_through(game: &StoredGame) -> Result<Game, StoreError> {
    Game::new(game.record.clone()).map_err(|_| StoreError::BadRecord)
}
