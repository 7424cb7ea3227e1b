//! The order of play of two histories that are joined.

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
