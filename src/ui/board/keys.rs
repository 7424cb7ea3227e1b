//! What a key does on the board.

use gtk::gdk::{Key, ModifierType};
use gtk::glib;
use gtk::prelude::*;
use saper::engine::{Cell, Face, Input, ShownGrid};

use crate::ui::app::board_keys::{BoardCommand, BoardKeys};
use crate::ui::app::keyboard::{Stroke, is_enter};

/// Further than any edge.
const EDGE: isize = 1000;

#[derive(Clone, Copy)]
pub enum KeyUse {
    Input(Input),
    GoTo(Cell),
}

/// What a key does to a cell of a position that can be changed.
#[derive(Clone, Copy)]
pub enum Typed {
    Face(Face),
    Keep,
}

/// `handle` tells whether it has used the key.
pub fn listen<Listener: ObjectType>(
    board: &gtk::Widget,
    listener: &Listener,
    handle: fn(&Listener, Stroke) -> bool,
) {
    let controller = gtk::EventControllerKey::new();
    // Or the scrolled window would take Home, End and the page keys for itself.
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let weak = listener.downgrade();
    controller.connect_key_pressed(move |controller, _, _, _| {
        let press = weak.upgrade().zip(Stroke::pressed(controller));
        glib::Propagation::from(press.is_some_and(|(listener, stroke)| handle(&listener, stroke)))
    });
    board.add_controller(controller);
}

pub fn use_of(stroke: Stroke, shape: ShownGrid, cursor: Cell) -> Option<KeyUse> {
    // A letter works with Shift too, unless the window has taken that for a shortcut.
    let letter = stroke.character().filter(|sign| sign.is_alphabetic());
    let plain = letter.map(|_| Stroke { modifiers: ModifierType::empty(), ..stroke });
    let (columns, rows) = match BoardKeys::present().command(plain.unwrap_or(stroke)) {
        Some(BoardCommand::Open) => return Some(KeyUse::Input(Input::Click)),
        Some(BoardCommand::Mark) => return Some(KeyUse::Input(Input::Mark)),
        Some(BoardCommand::Chord) => return Some(KeyUse::Input(Input::Chord)),
        Some(command) => command.step()?,
        None => jump(stroke)?,
    };
    let cell = shape.cell(
        shape.column(cursor).saturating_add_signed(columns).min(shape.width() - 1),
        shape.row(cursor).saturating_add_signed(rows).min(shape.height() - 1),
    );
    cell.map(KeyUse::GoTo)
}

/// Until editing has begun, Space and Enter ask about the cell.
pub fn typed(stroke: Stroke, is_editing: bool) -> Option<Typed> {
    let face = match (stroke.key, stroke.character()) {
        (_, Some(digit @ '0'..='8')) => Face::Open(digit as u8 - b'0'),
        (_, Some('f')) => Face::Flag,
        _ if !stroke.modifiers.is_empty() => return None,
        (Key::Delete | Key::KP_Delete | Key::BackSpace, _) => Face::Closed,
        (Key::space, _) if is_editing => Face::Closed,
        (key, _) => return (is_editing && is_enter(key)).then_some(Typed::Keep),
    };
    Some(Typed::Face(face))
}

fn jump(stroke: Stroke) -> Option<(isize, isize)> {
    let to_corner = stroke.modifiers == ModifierType::CONTROL_MASK;
    Some(match stroke.key {
        Key::Home | Key::KP_Home if to_corner => (-EDGE, -EDGE),
        Key::End | Key::KP_End if to_corner => (EDGE, EDGE),
        _ if !stroke.modifiers.is_empty() => return None,
        Key::Home | Key::KP_Home => (-EDGE, 0),
        Key::End | Key::KP_End => (EDGE, 0),
        Key::Page_Up | Key::KP_Page_Up => (0, -EDGE),
        Key::Page_Down | Key::KP_Page_Down => (0, EDGE),
        _ => return None,
    })
}
