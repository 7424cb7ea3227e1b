//! Draws a recorded pointer over the board: its trail, its presses, and the arrow.

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk};
use saper::engine::{Button, ShownGrid, Trace};

/// Dark on a light edge, so that it shows on any cell in any style.
const INK: gdk::RGBA = gdk::RGBA::new(0.11, 0.11, 0.13, 1.0);
const EDGE: gdk::RGBA = gdk::RGBA::WHITE;
/// The outline of the arrow from its tip, in pixels.
const ARROW: [(f32, f32); 7] =
    [(0.0, 0.0), (0.0, 17.0), (4.0, 13.5), (7.0, 20.0), (10.0, 18.5), (7.0, 12.5), (12.5, 12.5)];

pub fn draw(trace: &Trace, shape: ShownGrid, cell_size: f32, snapshot: &gtk::Snapshot) {
    // A pointer may be recorded any distance off the board, which is 100 cells at most.
    let pixels = |point| {
        let (x, y) = shape.point_on_screen(point);
        graphene::Point::new(x.clamp(-20.0, 120.0) * cell_size, y.clamp(-20.0, 120.0) * cell_size)
    };
    let Some(tip) = trace.points.last().map(|&point| pixels(point)) else {
        return;
    };
    outline(snapshot, &line(trace.points.iter().map(|&point| pixels(point))).to_path(), 1.5);
    for &(point, button) in &trace.presses {
        press(snapshot, pixels(point), button, 3.5);
    }
    for &button in &trace.held {
        press(snapshot, tip, button, if button == Button::Left { 7.0 } else { 10.0 });
    }
    let arrow = line(ARROW.iter().map(|(x, y)| graphene::Point::new(tip.x() + x, tip.y() + y)));
    arrow.close();
    fill(snapshot, &arrow.to_path());
}

/// The left button is a disc, and the others a ring.
fn press(snapshot: &gtk::Snapshot, centre: graphene::Point, button: Button, radius: f32) {
    let circle = gsk::PathBuilder::new();
    circle.add_circle(&centre, radius);
    match button {
        Button::Left => fill(snapshot, &circle.to_path()),
        Button::Middle | Button::Right => outline(snapshot, &circle.to_path(), 2.0),
    }
}

fn line(mut points: impl Iterator<Item = graphene::Point>) -> gsk::PathBuilder {
    let path = gsk::PathBuilder::new();
    if let Some(first) = points.next() {
        path.move_to(first.x(), first.y());
    }
    for point in points {
        path.line_to(point.x(), point.y());
    }
    path
}

fn stroke(width: f32) -> gsk::Stroke {
    gsk::Stroke::builder(width)
        .line_cap(gsk::LineCap::Round)
        .line_join(gsk::LineJoin::Round)
        .build()
}

fn outline(snapshot: &gtk::Snapshot, path: &gsk::Path, width: f32) {
    snapshot.append_stroke(path, &stroke(width + 2.0), &EDGE);
    snapshot.append_stroke(path, &stroke(width), &INK);
}

fn fill(snapshot: &gtk::Snapshot, path: &gsk::Path) {
    snapshot.append_stroke(path, &stroke(2.5), &EDGE);
    snapshot.append_fill(path, gsk::FillRule::Winding, &INK);
}
