//! Finds and reads the replays in files, folders and archives, a batch at a time, so that any number
//! of them takes the same memory. Nothing is written to disk.
//!
//! `walk` goes through folders and `archives` through zip and EVFS files. Each replay's bytes go to
//! the [`Reader`], which turns them into games on all cores.

mod archives;
mod game;
mod names;
mod reader;
mod source;
mod walk;

pub use archives::{LEAST_UNPACK_LIMIT_MEGABYTES, UNPACK_RATIO};
pub use game::FoundGame;
pub use names::Names;
pub use reader::{Batch, Reader};
pub use source::{Problem, Unreadable};
pub use walk::{EXTENSIONS, database_in, is_collection};
