//! The order of play, of two histories that are joined and of one with imported games.

use std::collections::HashSet;

use super::GameId;

/// Merges two lists of games and dates, each in the order of play. The result is ordered by date,
/// but keeps each list's own order, since a clock may have been wrong. If the lists order shared
/// games differently, ours wins.
pub fn interleave(ours: &[(GameId, i64)], theirs: &[(GameId, i64)]) -> Vec<GameId> {
    let ids = |games: &[(GameId, i64)]| games.iter().map(|&(id, _)| id).collect::<HashSet<_>>();
    let (in_ours, mut still_in_theirs) = (ids(ours), ids(theirs));
    let mut theirs = theirs.iter().peekable();
    let mut order = Vec::new();
    for &(our_id, our_date) in ours {
        let is_shared = still_in_theirs.contains(&our_id);
        while let Some(&&(id, date)) = theirs.peek() {
            let comes_first = if is_shared {
                still_in_theirs.contains(&our_id)
            } else {
                !in_ours.contains(&id) && date < our_date
            };
            if !comes_first {
                break;
            }
            theirs.next();
            still_in_theirs.remove(&id);
            order.extend((!in_ours.contains(&id)).then_some(id));
        }
        order.push(our_id);
    }
    order.extend(theirs.map(|&(id, _)| id).filter(|id| !in_ours.contains(id)));
    order
}

/// Puts games from the order in which they were stored into the order of play. Each imported game
/// goes to its date, and the others keep their order.
pub fn order_of_play<T>(
    stored: Vec<T>,
    date: impl Fn(&T) -> i64,
    is_imported: impl Fn(&T) -> bool,
) -> Vec<T> {
    if !stored.iter().any(&is_imported) {
        return stored;
    }
    let mut order = Vec::with_capacity(stored.len());
    let (mut imported, own): (Vec<T>, Vec<T>) = stored.into_iter().partition(is_imported);
    imported.sort_by_cached_key(&date);
    let mut imported = imported.into_iter().peekable();
    for game in own {
        order
            .extend(std::iter::from_fn(|| imported.next_if(|earlier| date(earlier) < date(&game))));
        order.push(game);
    }
    order.extend(imported);
    order
}
