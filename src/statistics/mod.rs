//! What is made of the history: a player's figures and trends, a sorted selection of their games,
//! the export, and the job that works out what the store lacks. It knows no toolkit.

mod assess;
mod export;
mod selection;
mod summary;
mod trend;

pub use assess::{BATCH, assess};
pub use export::{Export, ExportFormat};
pub use selection::{Column, Filter, Order, select};
pub use summary::{Losses, Summary};
pub use trend::{Measure, Trend};

use crate::store::{Entry, Outcome, Stake};

/// A win that the player earned alone, on a board that they had not seen.
fn is_fair_win(game: &Entry) -> bool {
    game.outcome == Outcome::Won && matches!(game.stake, Stake::Ranked | Stake::Daily)
}

/// Whether a game enters the win rate and the streaks. Help takes a win out of them, but no loss.
fn counts(game: &Entry) -> bool {
    is_fair_win(game) || (game.outcome != Outcome::Won && game.stake != Stake::LaterDaily)
}
