//! What is made of the history: a player's figures and trends, a sorted selection of their games,
//! the export, and the job that works out what the store lacks. It knows no toolkit.

mod assess;
mod export;
mod records;
mod selection;
mod summary;
mod trend;

pub use assess::{Assessment, BATCH, GameEnding, Unassessed, assess};
pub use export::{Export, ExportFormat, HistoryChunk, HistoryCursor, PastGame};
pub use records::{Feat, Records};
pub use selection::{Column, Filter, SortOrder, select};
pub use summary::{Losses, Summary};
pub use trend::{Measure, Point, Spacing, Trend};
