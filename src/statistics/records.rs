//! A player's best games on one board.

use std::collections::BTreeMap;

use super::Measure;
use crate::career::Entry;

/// What a game can be the best at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// Time, speed or efficiency, among the games with flags or among those without.
    Best {
        measure: Measure,
        no_flag: bool,
    },
    TimeFor3Bv(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// For each of `MEASURES`, the best with flags and the best without.
    best: [[Option<Entry>; 2]; 3],
    pub by_3bv: BTreeMap<u32, Entry>,
}

impl Records {
    pub const MEASURES: [Measure; 3] = [Measure::Time, Measure::Speed, Measure::Efficiency];

    /// Takes the games in the order of play. Of equal games the earlier holds the record.
    pub fn of(games: &[&Entry]) -> Self {
        let mut records = Self::default();
        for game in games {
            records.add(game, |_| {});
        }
        records
    }

    /// The records that a further game breaks. To be the first of its kind breaks none.
    pub fn broken_by(mut self, game: &Entry) -> Vec<Feat> {
        let mut broken = Vec::new();
        self.add(game, |feat| broken.push(feat));
        broken
    }

    pub fn best(&self, measure: Measure, no_flag: bool) -> Option<&Entry> {
        let index = Self::MEASURES.iter().position(|&known| known == measure)?;
        self.best[index][usize::from(no_flag)].as_ref()
    }

    fn add(&mut self, game: &Entry, mut on_broken: impl FnMut(Feat)) {
        if !game.can_set_record() {
            return;
        }
        let mut challenge = |holder: &mut Entry, measure: Measure, feat| {
            if measure.beats(game, holder) {
                *holder = *game;
                on_broken(feat);
            }
        };
        if let Some(no_flag) = game.click_counts.map(|counts| counts.no_flag) {
            for (measure, holders) in Self::MEASURES.into_iter().zip(&mut self.best) {
                if measure.value(game).is_some() {
                    let holder = holders[usize::from(no_flag)].get_or_insert(*game);
                    challenge(holder, measure, Feat::Best { measure, no_flag });
                }
            }
        }
        challenge(
            self.by_3bv.entry(game.bbbv).or_insert(*game),
            Measure::Time,
            Feat::TimeFor3Bv(game.bbbv),
        );
    }
}
