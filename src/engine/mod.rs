//! The rules of the game. A [`Game`] takes [`Move`]s and returns the cells that changed; all that
//! it knows can be rebuilt from its [`Record`]. It is handed its randomness and its time.

mod buttons;
mod cell_kinds;
mod clock;
mod game;
mod grid;
mod layout;
mod metrics;
mod mode;
mod moves;
mod params;
mod pointer;
mod position;
mod record;
mod rules;
mod shown_grid;
mod sketch;
mod strokes;
mod zini;

pub use buttons::{Button, Buttons, Input};
pub(crate) use cell_kinds::{CellKind, CellKinds, groups};
pub use clock::Clock;
pub use game::{CellState, Game, Status};
pub use grid::{Cell, Grid};
pub use layout::{Board, Layout, LayoutError};
pub use metrics::{LayoutFigures, Metrics, ratio};
pub use mode::{Grade, Mode};
pub use moves::{FairNote, Mark, MouseNote, Move, Redraw, TimedMove};
pub use params::{Params, ParamsError, Preset, SizeLimit};
pub use pointer::{Pointer, PointerAction, PointerEvent, Trace};
pub use position::{Position, Square};
pub use record::{Day, Help, Origin, Record, RecordError};
pub use rules::{Cheats, Rules};
pub use shown_grid::{ShownGrid, Turn};
pub use sketch::{Face, FlagFault, Sides, Sketch};
pub(crate) use strokes::{StrokeCounter, Under, infer_strokes};
pub(crate) use zini::zini_chords;
