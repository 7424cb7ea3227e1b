//! The board with all that goes with it. A page shows a [`Scene`] in a [`MinesBoardView`], and
//! hears its [`BoardEvent`]s.

mod assistant;
mod button;
mod glyph;
mod grid;
mod illustration;
mod keys;
mod look;
mod marking;
mod miniature;
mod motion;
mod mouse;
mod picture;
mod pointer;
mod scene;
pub mod slides;
mod speech;
mod stage;
mod touch;
mod view;
mod viewport;
mod widget;
mod zoom;

pub use self::illustration::illustration;
pub use self::look::Aids;
pub use self::marking::Highlight;
pub use self::miniature::MinesMiniature;
pub use self::picture::Picture;
pub use self::scene::{Cue, HelpSubject, Scene};
pub use self::slides::Slide;
pub use self::view::{BoardEvent, MinesBoardView};
