//! The board with all that goes with it. A page shows a [`Scene`] in a [`MinesBoardView`], and
//! hears its [`BoardEvent`]s.

mod assistant;
mod button;
mod controls;
mod glyph;
mod grid;
mod hover;
mod illustration;
mod keys;
mod look;
mod miniature;
mod motion;
mod mouse;
mod picture;
mod pointer;
mod room;
mod scene;
mod sides;
mod speech;
mod stage;
mod time_map;
mod touch;
mod turning;
mod underlay;
mod view;
mod viewport;
mod widget;
mod zoom;

pub use self::illustration::illustration;
pub use self::keys::Typed;
pub use self::look::{Aids, state_of};
pub use self::miniature::MinesMiniature;
pub use self::picture::Picture;
pub use self::scene::{Cue, HelpSubject, Scene, Seen};
pub use self::time_map::TimeMap;
pub use self::underlay::Underlay;
pub use self::view::{BoardEvent, MinesBoardView};
pub use self::viewport::CELL_SIZES;
