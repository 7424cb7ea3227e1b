//! Brief effects. They are only drawn: the cells have their new state from the first frame, and no
//! digit waits for one.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::rc::Rc;
use std::time::Instant;

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk};
use saper::engine::{Cell, CellState, Grid, Mark, Move, Status};

use super::picture::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    /// Lids shrink away behind the digits.
    Opening,
    Planting,
    /// Lids come off the mines.
    Blast,
    /// A wave runs through the cells.
    Win,
    Confetti,
}

impl Effect {
    /// In seconds: for a cell, from one cell to the next, and at most to the furthest.
    fn timing(self) -> (f32, f32, f32) {
        match self {
            Self::Opening => (0.16, 0.018, 0.2),
            Self::Planting => (0.18, 0.0, 0.0),
            Self::Blast => (0.2, 0.05, 0.45),
            Self::Win => (0.3, 0.035, 0.45),
            Self::Confetti => (1.3, 0.0, 0.0),
        }
    }
}

pub struct Motion {
    effect: Effect,
    began: Instant,
    delays: HashMap<Cell, f32>,
    length: f32,
}

impl Motion {
    /// `picture` is the board after the move.
    pub fn of_move(action: Move, changed: &[Cell], picture: &Picture) -> Option<Self> {
        let (shape, origin) = (picture.shape?, action.cell());
        let in_state =
            |state| shape.cells().filter(move |&cell| picture.faces[cell].state == state);
        let (effect, origin, cells) = match (picture.status?, action) {
            (Status::Won, _) => (Effect::Win, origin, shape.cells().collect()),
            (Status::Lost, _) => {
                let fatal = in_state(CellState::Exploded).next().unwrap_or(origin);
                (Effect::Blast, fatal, in_state(CellState::Mine).collect())
            }
            _ if changed.is_empty() => return None,
            (_, Move::Mark(_, Mark::Flag)) => (Effect::Planting, origin, changed.to_vec()),
            (_, Move::Mark(..)) => return None,
            _ => (Effect::Opening, origin, changed.to_vec()),
        };
        Some(Self::new(effect, shape, origin, cells))
    }

    pub fn confetti(shape: Grid) -> Self {
        Self::new(Effect::Confetti, shape, 0, Vec::new())
    }

    /// The effect spreads over the cells from `origin`.
    fn new(effect: Effect, shape: Grid, origin: Cell, cells: Vec<Cell>) -> Self {
        let distance = |cell| {
            let across = shape.column(cell).abs_diff(shape.column(origin)) as f32;
            across.hypot(shape.row(cell).abs_diff(shape.row(origin)) as f32)
        };
        let mut delays: HashMap<_, _> =
            cells.into_iter().map(|cell| (cell, distance(cell))).collect();
        let furthest = delays.values().copied().fold(1.0, f32::max);
        let (each, step, spread) = effect.timing();
        let step = step.min(spread / furthest);
        for delay in delays.values_mut() {
            *delay *= step;
        }
        Self { effect, began: Instant::now(), delays, length: each + furthest * step }
    }

    pub fn is_over(&self, now: Instant) -> bool {
        (now - self.began).as_secs_f32() >= self.length
    }

    /// From 0 until a cell's turn, to 1.
    fn progress(&self, delay: f32, now: Instant) -> f32 {
        (((now - self.began).as_secs_f32() - delay) / self.effect.timing().0).clamp(0.0, 1.0)
    }
}

/// The motions at one instant.
pub struct MotionFrame<'a> {
    pub motions: &'a [Rc<Motion>],
    pub now: Instant,
    /// The colour of a closed cell.
    pub lid: gdk::RGBA,
    pub snapshot: &'a gtk::Snapshot,
}

impl MotionFrame<'_> {
    /// Draws a cell, which `draw` does as it is at rest.
    pub fn draw_cell(&self, cell: Cell, square: graphene::Rect, draw: impl FnOnce()) {
        let moving = self.motions.iter().rev().find_map(|motion| {
            let progress = motion.progress(*motion.delays.get(&cell)?, self.now);
            (progress < 1.0).then_some((motion.effect, progress))
        });
        match moving {
            Some((Effect::Opening, progress)) => {
                // Faint enough to read a digit on.
                self.draw_lid(square, progress, 0.55);
                draw();
            }
            Some((Effect::Blast, progress)) => {
                draw();
                self.draw_lid(square, progress, 1.0);
            }
            Some((Effect::Planting, progress)) => self.scaled(
                square,
                1.0 - 0.3 * (1.0 - progress) * (progress * 1.5 * PI).cos(),
                draw,
            ),
            Some((Effect::Win, progress)) => {
                self.scaled(square, 1.0 - 0.3 * (progress * PI).sin(), draw)
            }
            Some((Effect::Confetti, _)) | None => draw(),
        }
    }

    fn scaled(&self, square: graphene::Rect, scale: f32, draw: impl FnOnce()) {
        let centre = square.center();
        self.snapshot.save();
        self.snapshot.translate(&graphene::Point::new(
            centre.x() * (1.0 - scale),
            centre.y() * (1.0 - scale),
        ));
        self.snapshot.scale(scale, scale);
        draw();
        self.snapshot.restore();
    }

    fn draw_lid(&self, square: graphene::Rect, progress: f32, opacity: f32) {
        let inset = 1.0 + (square.width() / 2.0 - 1.0) * progress * progress;
        let lid = square.inset_r(inset, inset);
        self.snapshot.push_rounded_clip(&gsk::RoundedRect::from_rect(lid, lid.width() * 0.16));
        self.snapshot.append_color(&self.lid.with_alpha(opacity), &lid);
        self.snapshot.pop();
    }

    /// Thrown up from the bottom of an area.
    pub fn draw_confetti(&self, area: graphene::Rect) {
        const PIECES: u16 = 70;
        const COLOURS: [gdk::RGBA; 4] = [
            gdk::RGBA::new(0.96, 0.76, 0.07, 1.0),
            gdk::RGBA::new(0.18, 0.76, 0.49, 1.0),
            gdk::RGBA::new(0.57, 0.25, 0.67, 1.0),
            gdk::RGBA::new(1.0, 0.47, 0.0, 1.0),
        ];
        for motion in self.motions.iter().filter(|motion| motion.effect == Effect::Confetti) {
            let time = motion.progress(0.0, self.now);
            for (piece, colour) in (0..PIECES).map(f32::from).zip(COLOURS.iter().cycle()) {
                // Multiples of irrational numbers scatter evenly.
                let [aim, force] = [0.618_034, 0.569_84].map(|step: f32| (piece * step).fract());
                let x = area.center().x() + (aim - 0.5) * area.width() * time.sqrt();
                let rise = (0.45 + 0.5 * force) * (time * 0.8 * PI).sin();
                self.snapshot.save();
                self.snapshot
                    .translate(&graphene::Point::new(x, area.y() + area.height() * (1.0 - rise)));
                self.snapshot.rotate((aim + time * (force + 1.0)) * TAU.to_degrees());
                let colour = colour.with_alpha((4.0 * (1.0 - time)).min(1.0));
                self.snapshot.append_color(&colour, &graphene::Rect::new(-6.0, -3.5, 12.0, 7.0));
                self.snapshot.restore();
            }
        }
    }
}
