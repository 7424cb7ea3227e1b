//! The events that Saper writes only for other programs' sake, and leaves out when it reads.
//!
//! Added events before the first real event open and flag the board's given cells. Those after the
//! last real event clear a board that was won by flagging. An added right click in between removes
//! a question mark that the player never made, because question marks were off at that moment.

use std::ops::RangeInclusive;

use crate::engine::Button;
use crate::formats::recording::{EventKind, MouseEvent};

pub const KEY: &str = "SaperAdded";
/// Other programs may read a line into a small buffer.
const RANGES_PER_LINE: usize = 8;

/// The events' numbers, counted from 1, in rising order.
#[derive(Default)]
pub struct AddedEvents(Vec<RangeInclusive<usize>>);

impl AddedEvents {
    pub fn push(&mut self, number: usize) {
        match self.0.last_mut() {
            Some(last) if *last.end() + 1 == number => *last = *last.start()..=number,
            _ => self.0.push(number..=number),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.chunks(RANGES_PER_LINE).map(|ranges| {
            let ranges = ranges.iter().map(|range| format!(" {}-{}", range.start(), range.end()));
            format!("{KEY}:{}", ranges.collect::<String>())
        })
    }

    /// `None` if the text is not a list of ranges.
    pub fn read(&mut self, text: &str) -> Option<()> {
        for range in text.split_whitespace() {
            let (first, last) = range.split_once('-')?;
            self.0.push(first.parse().ok()?..=last.parse().ok()?);
        }
        Some(())
    }

    /// Returns the added events that set the board up, and the player's own events.
    pub fn separate(&self, events: Vec<MouseEvent>) -> (Vec<MouseEvent>, Vec<MouseEvent>) {
        let (mut setup_events, mut real) =
            (Vec::new(), Vec::<MouseEvent>::with_capacity(events.len()));
        let (mut ranges, right_press) = (self.0.iter().peekable(), EventKind::Press(Button::Right));
        for (number, event) in (1..).zip(events) {
            while ranges.next_if(|range| *range.end() < number).is_some() {}
            if !ranges.peek().is_some_and(|range| range.contains(&number)) {
                real.push(event);
            } else if real.is_empty() {
                setup_events.push(event);
            } else if event.kind == right_press
                && let Some(press) = real.pop_if(|last| last.kind == right_press)
            {
                let switch = MouseEvent { kind: EventKind::ToggleMarks, ..press };
                real.extend([switch, press, switch]);
            }
        }
        (setup_events, real)
    }
}
