use proptest::prelude::*;
use saper::career::{GameId, interleave};

use crate::seeded::seeded;

fn games(dated: &[(i64, i64)]) -> Vec<(GameId, i64)> {
    dated.iter().map(|&(id, date)| (GameId(id), date)).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Each game of one history is ours, theirs or both's, and has any date.
    #[test]
    fn every_game_comes_once_and_each_side_keeps_its_order(
        all in prop::collection::vec((0..3, 0..20_i64), 0..20),
    ) {
        let side = |missing| {
            let own = (0..).zip(&all).filter(|(_, (owner, _))| *owner != missing);
            games(&own.map(|(id, &(_, date))| (id, date)).collect::<Vec<_>>())
        };
        let (ours, theirs) = (side(0), side(1));
        let order = interleave(&ours, &theirs);
        prop_assert_eq!(order.len(), all.len());
        for side in [&ours, &theirs] {
            let kept = order.iter().filter(|id| side.iter().any(|game| game.0 == **id));
            prop_assert!(kept.eq(side.iter().map(|game| &game.0)));
        }
        let joined: Vec<_> = order.iter().map(|&id| (id, all[id.0 as usize].1)).collect();
        prop_assert_eq!(interleave(&joined, &theirs), order);
    }

    #[test]
    fn histories_with_right_clocks_come_out_by_date(owners in prop::collection::vec(0..3, 0..20)) {
        let side = |missing| {
            let own = (0..).zip(&owners).filter(|(_, owner)| **owner != missing);
            games(&own.map(|(id, _)| (id, id)).collect::<Vec<_>>())
        };
        prop_assert!(interleave(&side(0), &side(1)).iter().is_sorted_by_key(|id| id.0));
    }
}

#[test]
fn where_the_sides_disagree_about_shared_games_ours_stands() {
    let order = interleave(&games(&[(1, 0), (2, 0)]), &games(&[(2, 0), (3, 0), (1, 0), (4, 0)]));
    assert_eq!(order, [3, 1, 2, 4].map(GameId));
}
