//! A map of where a game's time went: a disc over each cell, as large as the time of its moves.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk};
use saper::engine::{Cell, ShownGrid};

/// It shows on open and closed cells in either style, and means nothing else on the board.
const INK: gdk::RGBA = gdk::RGBA::new(0.66, 0.25, 0.80, 1.0);
/// In cells.
const LARGEST_RADIUS: f32 = 1.4;
/// The largest disc stands for between so many median times. An even game thus has only small
/// discs, and one interruption does not dwarf the rest.
const LARGEST_IN_MEDIANS: (u32, u32) = (5, 12);

#[derive(Clone, Default, PartialEq)]
pub struct TimeMap {
    by_cell: Arc<BTreeMap<Cell, Duration>>,
    largest: Duration,
}

impl TimeMap {
    /// No time may be zero.
    pub fn new(by_cell: BTreeMap<Cell, Duration>) -> Self {
        let mut times: Vec<_> = by_cell.values().copied().collect();
        times.sort_unstable();
        let (least, most) = LARGEST_IN_MEDIANS;
        let largest = times.get(times.len() / 2).zip(times.last()).map(|(median, &longest)| {
            longest.clamp(median.saturating_mul(least), median.saturating_mul(most))
        });
        Self { by_cell: by_cell.into(), largest: largest.unwrap_or_default() }
    }

    pub(super) fn at(&self, cell: Cell) -> Option<Duration> {
        self.by_cell.get(&cell).copied()
    }

    pub(super) fn draw(
        &self,
        shape: ShownGrid,
        side: f32,
        view: graphene::Rect,
        snapshot: &gtk::Snapshot,
    ) {
        let view = view.inset_r(-LARGEST_RADIUS * side, -LARGEST_RADIUS * side);
        for (&cell, time) in &*self.by_cell {
            let middle = |index: usize| (index as f32 + 0.5) * side;
            let centre = graphene::Point::new(middle(shape.column(cell)), middle(shape.row(cell)));
            if view.contains_point(&centre) {
                let (share, disc) =
                    (time.div_duration_f32(self.largest).min(1.0), gsk::PathBuilder::new());
                disc.add_circle(&centre, LARGEST_RADIUS * side * share.sqrt());
                let disc = disc.to_path();
                snapshot.append_fill(
                    &disc,
                    gsk::FillRule::Winding,
                    &INK.with_alpha(0.12 + 0.2 * share),
                );
                snapshot.append_stroke(&disc, &gsk::Stroke::new(1.5), &INK.with_alpha(share));
            }
        }
    }
}
