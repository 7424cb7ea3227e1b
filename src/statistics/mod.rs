//! What is made of the history: a player's figures and trends, a sorted selection of their games,
//! the export, and the job that works out what the store lacks. It knows no toolkit.

mod assess;
mod export;
mod selection;
mod summary;
mod trend;

pub use assess::{Assessment, BATCH, Ending, Unassessed, assess};
pub use export::{Export, ExportFormat, PastGame, Stretch};
pub use selection::{Column, Filter, Order, select};
pub use summary::{Losses, Summary};
pub use trend::{Measure, Trend};
