//! Which past games a list shows, and in what order.

use crate::career::{Entry, Outcome};
use crate::engine::{Mode, Params};

/// `None` lets any through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub board: Option<Params>,
    pub mode: Option<Mode>,
    pub outcome: Option<Outcome>,
    pub no_flag_only: bool,
}

impl Filter {
    fn admits(&self, game: &Entry) -> bool {
        self.board.is_none_or(|board| board == game.category.params)
            && self.mode.is_none_or(|mode| mode == game.category.mode)
            && self.outcome.is_none_or(|outcome| outcome == game.outcome)
            && (!self.no_flag_only
                || game.click_counts.is_some_and(|click_counts| click_counts.no_flag))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    Outcome,
    /// The order of play, whatever the clock said.
    #[default]
    Date,
    Board,
    Time,
    Bbbv,
    Speed,
    Efficiency,
    Mistakes,
}

impl Column {
    pub const ALL: [Self; 8] = [
        Self::Outcome,
        Self::Date,
        Self::Board,
        Self::Time,
        Self::Bbbv,
        Self::Speed,
        Self::Efficiency,
        Self::Mistakes,
    ];

    /// `index` is the game's place in the order of play.
    fn key(self, index: usize, game: &Entry) -> Option<f64> {
        match self {
            Self::Outcome => Some(f64::from(game.outcome as u8 * 16 + game.rank_status as u8)),
            Self::Date => Some(index as f64),
            Self::Board => Some(game.category.order() as f64),
            Self::Time => Some(game.time.as_secs_f64()),
            Self::Bbbv => Some(game.bbbv.into()),
            Self::Speed => game.bbbv_per_second(),
            Self::Efficiency => game.efficiency(),
            Self::Mistakes => Some(game.judgement?.mistakes.into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SortOrder {
    pub column: Column,
    pub descending: bool,
}

impl SortOrder {
    /// With the latest or the best first.
    pub fn by(column: Column) -> Self {
        use Column::*;
        Self { column, descending: matches!(column, Date | Bbbv | Speed | Efficiency) }
    }
}

impl Default for SortOrder {
    fn default() -> Self {
        Self::by(Column::default())
    }
}

/// The indices of the games that pass the filter, in order. `history` is in the order of play.
/// Either way round, wins come first by time or speed, games without a value come last, and of
/// equals the latest comes first.
pub fn select(history: &[Entry], filter: Filter, order: SortOrder) -> Vec<usize> {
    let has_wins_first = matches!(order.column, Column::Time | Column::Speed);
    let passed = history.iter().enumerate().filter(|(_, game)| filter.admits(game));
    // One integer for each game sorts fastest. No value is negative, so its bits are in its order.
    let packed = passed.map(|(index, game)| {
        let value = order.column.key(index, game).map(f64::to_bits);
        let value = value.map_or(u64::MAX, |bits| if order.descending { !bits - 1 } else { bits });
        let is_behind_wins = has_wins_first && game.outcome != Outcome::Won;
        u128::from(is_behind_wins) << 96 | u128::from(value) << 32 | u128::from(!(index as u32))
    });
    let mut packed: Vec<_> = packed.collect();
    packed.sort_unstable();
    packed.into_iter().map(|game| !(game as u32) as usize).collect()
}
