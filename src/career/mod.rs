//! What a player has: a name, games, results and daily attempts. Each rule about them is decided
//! here, once, and play, the store and the window ask it. It does no I/O.

mod category;
mod daily;
mod entry;
mod game;
mod identity;
mod order;
mod player;
mod ranking;

pub use category::Category;
pub use daily::{Attempt, Attempts, DayResult};
pub use entry::{ClickCounts, Entry, Judgement};
pub use game::{GameId, Outcome, StoredGame};
pub use identity::Identity;
pub use order::{interleave, order_of_play};
pub use player::{Player, Players};
pub use ranking::{BestTime, Rank, RankStatus, Ranking, WhyUnranked};
