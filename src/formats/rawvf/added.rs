//! The events that Saper writes only for other programs' sake, and leaves out when it reads.
//!
//! Added events before the first real event open and flag the board's given cells. Those after the
//! last real event clear a board that was won by flagging. An added right click in between removes
//! a question mark that the player never made, because question marks were off at that moment.

use super::ranges::EventRanges;
use crate::engine::Button;
use crate::formats::recording::{EventKind, MouseEvent};

/// Returns the added events that set the board up, and the player's own events.
pub fn separate(
    events: Vec<MouseEvent>,
    added: &EventRanges,
) -> (Vec<MouseEvent>, Vec<MouseEvent>) {
    let (mut setup_events, mut real) = (Vec::new(), Vec::<MouseEvent>::with_capacity(events.len()));
    let right_press = EventKind::Press(Button::Right);
    for (event, is_added) in events.into_iter().zip(added.listed()) {
        if !is_added {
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
