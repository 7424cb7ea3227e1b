//! The mouse's path over the board, and its presses.

use std::sync::Arc;
use std::time::Duration;

use super::{Button, Cell, Grid, TimedMove};

/// The pointer rests if it stays this near to one place, in cells, for `SHORTEST_REST`.
const REST_RADIUS: f32 = 0.25;
const SHORTEST_REST: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerAction {
    Motion,
    Press(Button),
    Release(Button),
}

impl PointerAction {
    /// Updates a list of the buttons that are down.
    pub(crate) fn apply_to(self, held: &mut Vec<Button>) {
        match self {
            Self::Press(button) if !held.contains(&button) => held.push(button),
            Self::Release(button) => held.retain(|&other| other != button),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerEvent {
    /// The game's clock, which reads 0 before the start.
    pub millis: u32,
    pub action: PointerAction,
    /// In pixels from the board's corner. It may lie outside the board.
    pub x: i32,
    pub y: i32,
}

impl PointerEvent {
    pub fn time(self) -> Duration {
        Duration::from_millis(self.millis.into())
    }

    pub fn at(self, time: Duration) -> Self {
        Self { millis: time.as_millis().try_into().unwrap_or(u32::MAX), ..self }
    }
}

/// Part of the pointer's path, measured in cells from the board's corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The last point is the pointer's current position.
    pub points: Vec<(f32, f32)>,
    pub presses: Vec<((f32, f32), Button)>,
    /// The buttons that are down at its end.
    pub held: Vec<Button>,
}

/// A mouse's events in the order of their times. The pointer stays where an event left it until
/// the next one.
#[derive(Clone, Debug)]
pub struct Pointer {
    /// Shared between a record's copies, of which a shortened one uses only the first `len`.
    events: Arc<Vec<PointerEvent>>,
    len: usize,
    cell_size: i32,
    before_start: usize,
}

impl Default for Pointer {
    fn default() -> Self {
        Self::on_cells_of(Self::CELL_SIZE)
    }
}

impl PartialEq for Pointer {
    fn eq(&self, other: &Self) -> bool {
        let units = |pointer: &Self| (pointer.cell_size, pointer.before_start);
        self.events() == other.events() && (self.is_empty() || units(self) == units(other))
    }
}

impl Eq for Pointer {}

impl Pointer {
    /// The pixels to a cell that paths are measured in, and that Saper records in.
    pub const CELL_SIZE: i32 = 16;

    /// An empty pointer, for events on cells of so many pixels.
    pub(crate) fn on_cells_of(cell_size: i32) -> Self {
        Self { events: Arc::default(), len: 0, cell_size, before_start: 0 }
    }

    /// `None` if the parts do not fit together.
    pub(crate) fn from_parts(
        events: Vec<PointerEvent>,
        cell_size: i32,
        before_start: usize,
    ) -> Option<Self> {
        let len = events.len();
        let fit = cell_size > 0 && before_start <= len;
        fit.then(|| Self { events: events.into(), len, cell_size, before_start })
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn events(&self) -> &[PointerEvent] {
        &self.events[..self.len]
    }

    /// The pixels to a cell, above 0.
    pub(crate) fn cell_size(&self) -> i32 {
        self.cell_size
    }

    /// How many events came before the first opening. They are no part of the path's length.
    pub(crate) fn before_start(&self) -> usize {
        self.before_start
    }

    /// The travel on the board from the first opening, in pixels of a 16 px cell.
    pub fn path(&self, grid: Grid) -> Option<f64> {
        self.path_until(Duration::MAX, grid)
    }

    /// The part of the path up to a time on the game's clock.
    pub fn path_until(&self, time: Duration, grid: Grid) -> Option<f64> {
        let is_within = |pixels: i32, cells: usize| {
            (0..cells as i64 * i64::from(self.cell_size)).contains(&i64::from(pixels))
        };
        let events = self.events().get(self.before_start..self.count_until(time));
        let (mut length, mut last) = (0.0, None);
        for event in events.unwrap_or_default() {
            if is_within(event.x, grid.width())
                && is_within(event.y, grid.height())
                && let Some((x, y)) = last.replace((event.x, event.y))
            {
                let (across, down) = (f64::from(event.x - x), f64::from(event.y - y));
                length += (across * across + down * down).sqrt();
            }
        }
        (!self.is_empty()).then(|| length * f64::from(Self::CELL_SIZE) / f64::from(self.cell_size))
    }

    /// Where the pointer was, in cells from the board's corner, if a mouse button made this move.
    pub fn aim(&self, timed: TimedMove, grid: Grid) -> Option<(f32, f32)> {
        Some(self.point(self.events()[self.event_of(timed, grid)?]))
    }

    /// The index of the press or release that made a move.
    pub(crate) fn event_of(&self, timed: TimedMove, grid: Grid) -> Option<usize> {
        let index = (timed.mouse.events as usize).checked_sub(1)?;
        let is_on_cell = self.cell_at(*self.events().get(index)?, grid)? == timed.action.cell();
        (timed.mouse.made_move && is_on_cell).then_some(index)
    }

    /// For how much of a stretch of the game's clock the pointer stood nearly still. `None` if
    /// nothing was recorded by its end.
    pub fn resting(&self, from: Duration, to: Duration) -> Option<Duration> {
        if self.count_until(to) == 0 {
            return None;
        }
        // Looks to both sides of the stretch, so that a rest counts even if little of it is inside.
        let first = self.count_until(from.saturating_sub(SHORTEST_REST)).saturating_sub(1);
        let events = &self.events()[first..self.count_until(to.saturating_add(SHORTEST_REST))];
        let (mut resting, mut later) = (Duration::ZERO, events.iter());
        let mut arrival = later.next();
        while let Some(&arrived) = arrival {
            let (x, y) = self.point(arrived);
            arrival = later.find(|&&event| {
                let (next_x, next_y) = self.point(event);
                (next_x - x).hypot(next_y - y) > REST_RADIUS
            });
            let left_at = arrival.map_or(Duration::MAX, |event| event.time());
            if left_at.saturating_sub(arrived.time()) >= SHORTEST_REST {
                resting += left_at.min(to).saturating_sub(arrived.time().max(from));
            }
        }
        Some(resting)
    }

    /// The pointer's path between two times on the game's clock.
    pub fn trace(&self, from: Duration, to: Duration) -> Trace {
        /// Limits the cost of drawing the trace.
        const MOST_EVENTS: usize = 2000;
        let events = &self.events()[..self.count_until(to)];
        // With a coarse clock, later motions share a click's time, so end the trace at the click.
        let instant = events.partition_point(|event| u128::from(event.millis) < to.as_millis());
        let click =
            events[instant..].iter().rposition(|event| event.action != PointerAction::Motion);
        let end = click.map_or(events.len(), |click| instant + click + 1);
        let first = end.saturating_sub(MOST_EVENTS);
        let start = self.count_until(from).min(end).saturating_sub(1).max(first);
        let mut trace = Trace { held: held_after(&events[first..end]), ..Trace::default() };
        for (index, &event) in events[start..end].iter().enumerate() {
            trace.points.push(self.point(event));
            if let PointerAction::Press(button) = event.action
                && index > 0
            {
                trace.presses.push((self.point(event), button));
            }
        }
        trace
    }

    pub(crate) fn is_held_at_end(&self) -> bool {
        !held_after(self.events()).is_empty()
    }

    pub(crate) fn cell_at(&self, event: PointerEvent, grid: Grid) -> Option<Cell> {
        let index = |pixels: i32| usize::try_from(pixels.div_euclid(self.cell_size)).ok();
        grid.cell(index(event.x)?, index(event.y)?)
    }

    /// An event that is earlier than the one before it takes that one's time.
    pub(super) fn extend(&mut self, added: impl Iterator<Item = PointerEvent>, has_started: bool) {
        let mut millis = self.events().last().map_or(0, |last| last.millis);
        let events = Arc::make_mut(&mut self.events);
        events.truncate(self.len);
        events.extend(added.map(|event| {
            millis = millis.max(event.millis);
            PointerEvent { millis, ..event }
        }));
        self.len = events.len();
        if !has_started {
            self.before_start = self.len;
        }
    }

    /// Begins the path at the last event, which has opened the first cell.
    pub(super) fn start_at_last_event(&mut self) {
        self.before_start = self.len.saturating_sub(1);
    }

    /// The pointer as it was at the last of these moves.
    pub(super) fn until_last_of(&self, moves: &[TimedMove]) -> Self {
        match moves.last().map_or(0, |last| self.len.min(last.mouse.events as usize)) {
            0 => Self::default(),
            len => Self { len, before_start: self.before_start.min(len), ..self.clone() },
        }
    }

    /// Gets ready for Saper's own events: on cells of its size, and with every button up.
    pub(super) fn resume(&mut self, has_started: bool) {
        let size = std::mem::replace(&mut self.cell_size, Self::CELL_SIZE);
        if size != Self::CELL_SIZE {
            let scale = |&event: &PointerEvent| {
                let [x, y] = [event.x, event.y].map(|pixels| Self::standard_pixels(pixels, size));
                PointerEvent { x, y, ..event }
            };
            self.events = Arc::new(self.events().iter().map(scale).collect());
        }
        if let Some(&last) = self.events().last() {
            for button in held_after(self.events()) {
                let release = PointerEvent { action: PointerAction::Release(button), ..last };
                self.extend([release].into_iter(), has_started);
            }
        }
    }

    /// Scales a position to cells of `CELL_SIZE`. Rounding down keeps it in its cell.
    pub(crate) fn standard_pixels(pixels: i32, cell_size: i32) -> i32 {
        let scaled = (i64::from(pixels) * i64::from(Self::CELL_SIZE)).div_euclid(cell_size.into());
        scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    fn count_until(&self, time: Duration) -> usize {
        self.events().partition_point(|event| event.time() <= time)
    }

    /// The middle of an event's pixel, in cells.
    fn point(&self, event: PointerEvent) -> (f32, f32) {
        let size = self.cell_size as f32;
        ((event.x as f32 + 0.5) / size, (event.y as f32 + 0.5) / size)
    }
}

fn held_after(events: &[PointerEvent]) -> Vec<Button> {
    let mut held = Vec::new();
    for event in events {
        event.action.apply_to(&mut held);
    }
    held
}
