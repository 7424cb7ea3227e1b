//! Joins another database to this one: an import, a file that was swapped, or a damaged one's rows.

use std::collections::{BTreeMap, HashMap};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result, Row, params, params_from_iter};

use super::entries::IS_OWN;
use super::{daily, drills, games, lessons, players, rows};
use crate::career::{GameId, Player, interleave};
use crate::learn::Drill;

/// The columns of `history`, except `number` and `player`.
const HISTORY: &str = "id, category, finished_at, won, ranked, time_ms, bbbv, bbbv_cleared, clicks, \
    elapsed_ms, record, given_up, daily, later_day, no_flag, mistakes, lost_by_mistake, assessed";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Games, finished or not.
    pub added: usize,
    pub already_here: usize,
    /// Damage kept some of the file from being read.
    pub is_partial: bool,
}

/// Counts both finished and unfinished games.
pub(super) fn count_games(connection: &Connection) -> Result<usize> {
    let count = "SELECT (SELECT count(*) FROM history) + (SELECT count(*) FROM unfinished)";
    connection.query_row(count, [], |row| row.get::<_, u32>(0)).map(|count| count as usize)
}

/// Adds `theirs` to `ours`. If both have finished a game, our copy is kept, unless only theirs was
/// won or lost.
pub(super) fn join(ours: &Connection, theirs: &Connection) -> Result<Imported> {
    let before = count_games(ours)?;
    let names = Player::pair_up(&players::all(theirs)?, &players::all(ours)?);
    let join = Join { ours, theirs, names };
    for (their_name, name) in &join.names {
        players::add(ours, name)?;
        for (lesson, progress) in lessons::of(theirs, their_name)? {
            lessons::save(ours, name, &lesson, progress)?;
        }
    }
    for (player, day, attempt) in daily::all(theirs)? {
        daily::update(ours, &join.our_name(player), day, |known| known.join(attempt))?;
    }
    join.history()?;
    join.unfinished()?;
    join.drills()?;
    let added = count_games(ours)?.saturating_sub(before);
    let already_here = count_games(theirs)?.saturating_sub(added);
    Ok(Imported { added, already_here, is_partial: false })
}

struct Join<'a> {
    ours: &'a Connection,
    theirs: &'a Connection,
    names: BTreeMap<Player, Player>,
}

impl Join<'_> {
    fn our_name(&self, their_name: Player) -> Player {
        self.names.get(&their_name).cloned().unwrap_or(their_name)
    }

    fn history(&self) -> Result<()> {
        let id = |row: &Row| rows::get(row, 0).map(GameId);
        for id in rows::all(self.theirs, "SELECT id FROM history WHERE given_up = 0", [], id)? {
            games::remove(self.ours, id)?;
        }
        let in_progress = rows::all(self.ours, "SELECT id FROM unfinished", [], id)?;
        let (our_games, mut their_games) = (dated_games(self.ours)?, dated_games(self.theirs)?);
        their_games.retain(|(id, _)| !in_progress.contains(id));
        let order = interleave(&our_games, &their_games);

        // The first new game and all after it get numbers above any in use, so that none collide.
        let unmoved = order.iter().zip(&our_games).take_while(|(id, game)| **id == game.0).count();
        let highest = "SELECT coalesce(max(number), 0) FROM history";
        let highest: i64 = self.ours.query_row(highest, [], |row| row.get(0))?;
        let places = vec!["?"; HISTORY.split(',').count()].join(", ");
        let insert = format!(
            "INSERT OR IGNORE INTO history (number, player, {HISTORY}) VALUES (?, ?, {places})"
        );
        let mut insert = self.ours.prepare(&insert)?;
        let mut select =
            self.theirs.prepare(&format!("SELECT player, {HISTORY} FROM history WHERE id = ?"))?;
        for (id, number) in order[unmoved..].iter().zip(highest + 1..) {
            let renumber = "UPDATE history SET number = ? WHERE id = ?";
            if rows::execute(self.ours, renumber, [number, id.0])? == 0 {
                select.query_row([id.0], |row| {
                    let player = self.our_name(rows::player(row, 0));
                    let rest = (1..row.as_ref().column_count()).map(|at| row.get_ref_unwrap(at));
                    let values = [ValueRef::Integer(number), player.name().into()];
                    insert.execute(params_from_iter(values.into_iter().chain(rest)))
                })?;
            }
        }
        let reweigh = "UPDATE drills SET weight = history.number FROM history
                       WHERE id = game AND slip < 2 AND history.number > ?";
        self.ours.execute(reweigh, [highest]).map(drop)
    }

    /// Their games are stored as older than ours, so that Continue still offers the same game.
    fn unfinished(&self) -> Result<()> {
        let query = format!("SELECT {} FROM unfinished ORDER BY save_order DESC", games::COLUMNS);
        let mut select = self.theirs.prepare(&query)?;
        let mut found = select.query([])?;
        while let Some(row) = found.next()? {
            let id = GameId(row.get(0)?);
            match (games::find(self.ours, id)?, games::read(row)) {
                (None, _) => {
                    let add = "INSERT INTO unfinished (id, player, elapsed_ms, record, save_order)
                        SELECT ?1, ?2, ?3, ?4, (SELECT coalesce(min(save_order), 0) - 1 FROM unfinished)
                        WHERE ?1 NOT IN (SELECT id FROM history)";
                    let player = self.our_name(rows::player(row, 1));
                    self.ours
                        .execute(add, params![id.0, player, row.get_ref(2)?, row.get_ref(3)?])?;
                }
                (Some(Some(ours)), Some(theirs)) => {
                    let joined = ours.clone().join(theirs);
                    if joined != ours {
                        games::save(self.ours, &ours.player, &joined)?;
                    }
                }
                (Some(None), Some(theirs)) => {
                    games::save(self.ours, &self.our_name(theirs.player.clone()), &theirs)?
                }
                (Some(_), None) => {}
            }
        }
        Ok(())
    }

    fn drills(&self) -> Result<()> {
        let all = |connection| drills::select(usize::MAX, connection, "ORDER BY number", []);
        let known: HashMap<_, _> =
            all(self.ours)?.into_iter().map(|drill| (drill.id, drill.schedule)).collect();
        for Drill { id, cause, schedule, .. } in all(self.theirs)? {
            // A drill names a move by its index, so it applies only if both records are the same.
            if record_of(self.ours, id.game)? == record_of(self.theirs, id.game)? {
                drills::add(self.ours, id, cause)?;
                let schedule = known.get(&id).map_or(schedule, |known| known.join(schedule));
                drills::reschedule(self.ours, id, schedule)?;
                if !known.contains_key(&id) {
                    // An earlier version may have made a drill of a move that is now no mistake.
                    let outdate = "UPDATE history SET assessed = min(assessed, ?) WHERE id = ?";
                    rows::execute(
                        self.ours,
                        outdate,
                        [assessed_by(self.theirs, id.game)?, id.game.0],
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// Each finished game's id and date, as stored. An imported game has no place in that order, so
/// it gets a date that holds up no other.
fn dated_games(connection: &Connection) -> Result<Vec<(GameId, i64)>> {
    let read =
        |row: &Row| Some((GameId(rows::get(row, 0)?), rows::get(row, 1).unwrap_or_default()));
    let query =
        format!("SELECT id, iif({IS_OWN}, finished_at, {}) FROM history ORDER BY number", i64::MIN);
    rows::all(connection, &query, [], read)
}

fn record_of(connection: &Connection, id: GameId) -> Result<Option<Vec<u8>>> {
    let query = "SELECT record FROM history WHERE id = ?";
    Ok(rows::all(connection, query, [id.0], |row| rows::get(row, 0))?.pop())
}

/// The version of the assessment that a game has had.
fn assessed_by(connection: &Connection, id: GameId) -> Result<i64> {
    let query = "SELECT assessed FROM history WHERE id = ?";
    Ok(rows::all(connection, query, [id.0], |row| rows::get(row, 0))?.pop().unwrap_or_default())
}
