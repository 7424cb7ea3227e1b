//! Draws what stands on a cell. Each drawing is made once and shared by all cells that show it.

use std::cell::RefCell;
use std::collections::HashMap;

use gtk::pango::Weight::{Bold, Medium, Ultrabold};
use gtk::prelude::*;
use gtk::{gdk, graphene, gsk, pango};
use saper::text::marking::{Letters, spell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    Digit(u8),
    Percent(u8),
    Icon(&'static str),
    Letters(Letters),
    /// Small, beside another glyph.
    Corner(Letters),
    CornerIcon(&'static str),
    /// Dashes round a cell that may have been misread.
    Doubt,
}

/// Resizing the window makes drawings that are never used again.
const MAX_CACHED: usize = 512;

type Key = (Glyph, i32, i32, gdk::RGBA);

thread_local! {
    static DRAWINGS: RefCell<HashMap<Key, Option<gsk::RenderNode>>> = RefCell::default();
}

impl Glyph {
    /// Draws the glyph in the middle of a square widget, in its colour.
    pub fn snapshot(self, widget: &gtk::Widget, snapshot: &gtk::Snapshot) {
        let key = (self, widget.width(), widget.scale_factor(), widget.color());
        let drawing =
            DRAWINGS.with_borrow(|drawings| drawings.get(&key).cloned()).unwrap_or_else(|| {
                if DRAWINGS.with_borrow(HashMap::len) >= MAX_CACHED {
                    Self::forget_drawings();
                }
                let drawing = self.draw(widget);
                DRAWINGS.with_borrow_mut(|drawings| drawings.insert(key, drawing.clone()));
                drawing
            });
        if let Some(node) = drawing {
            snapshot.append_node(node);
        }
    }

    pub fn forget_drawings() {
        DRAWINGS.take();
    }

    fn draw(self, widget: &gtk::Widget) -> Option<gsk::RenderNode> {
        let (snapshot, side) = (gtk::Snapshot::new(), widget.width());
        match self {
            Self::Digit(digit) => draw_digit(widget, &snapshot, digit, side),
            Self::Percent(percent) => {
                draw_text(widget, &snapshot, side, &percent.to_string(), 0.46, Medium)
            }
            Self::Icon(name) => draw_icon(widget, &snapshot, name, side / 5, side - side / 5 * 2),
            Self::CornerIcon(name) => {
                draw_icon(widget, &snapshot, name, side * 2 / 3, side * 3 / 10)
            }
            Self::Letters(letters) => {
                let text: String = spell(letters).collect();
                draw_text(widget, &snapshot, side, &text, 1.8 / (2 + text.len()) as f64, Bold);
            }
            Self::Doubt => draw_doubt(&snapshot, side as f32),
            Self::Corner(letters) => {
                draw_corner(widget, &snapshot, &String::from_iter(spell(letters)))
            }
        }
        snapshot.to_node()
    }
}

pub fn draw_digit(widget: &gtk::Widget, snapshot: &gtk::Snapshot, digit: u8, side: i32) {
    draw_text(widget, snapshot, side, &digit.to_string(), 0.72, Ultrabold);
}

fn lay_out(widget: &gtk::Widget, text: &str, pixels: f64, weight: pango::Weight) -> pango::Layout {
    let mut font = pango::FontDescription::new();
    font.set_absolute_size(pixels.max(1.0) * f64::from(pango::SCALE));
    font.set_weight(weight);
    let layout = widget.create_pango_layout(Some(text));
    layout.set_font_description(Some(&font));
    layout
}

/// In the middle of a square, with a size that is a share of its side.
fn draw_text(
    widget: &gtk::Widget,
    snapshot: &gtk::Snapshot,
    side: i32,
    text: &str,
    share: f64,
    weight: pango::Weight,
) {
    let layout = lay_out(widget, text, f64::from(side) * share, weight);
    let (ink, logical) = layout.pixel_extents();
    let (x, y) = ((side - logical.width()) / 2, (side - ink.height()) / 2 - ink.y());
    snapshot.translate(&graphene::Point::new(x as f32, y as f32));
    snapshot.append_layout(&layout, &widget.color());
}

/// White on a black tag, which reads on any cell and over any glyph.
fn draw_corner(widget: &gtk::Widget, snapshot: &gtk::Snapshot, text: &str) {
    let side = widget.width() as f32;
    let layout = lay_out(widget, text, f64::from(side) * 0.38, Bold);
    let (ink, _) = layout.pixel_extents();
    let padding = (side / 20.0).round().max(1.0);
    let (width, height) = (ink.width() as f32 + 2.0 * padding, ink.height() as f32 + 2.0 * padding);
    let tag = graphene::Rect::new(side - width, side - height, width, height);
    snapshot.push_rounded_clip(&gsk::RoundedRect::from_rect(tag, 1.5 * padding));
    snapshot.append_color(&gdk::RGBA::BLACK, &tag);
    snapshot.pop();
    let (x, y) = (tag.x() + padding - ink.x() as f32, tag.y() + padding - ink.y() as f32);
    snapshot.translate(&graphene::Point::new(x, y));
    snapshot.append_layout(&layout, &gdk::RGBA::WHITE);
}

/// In two colours, so that it shows on any cell and any picture.
fn draw_doubt(snapshot: &gtk::Snapshot, side: f32) {
    const YELLOW: gdk::RGBA = gdk::RGBA::new(0.98, 0.83, 0.18, 1.0);
    let width = (side / 11.0).round().max(2.0);
    let (length, outline) = (side - width, gsk::PathBuilder::new());
    outline.add_rect(&graphene::Rect::new(width / 2.0, width / 2.0, length, length));
    let (outline, stroke) = (outline.to_path(), gsk::Stroke::new(width));
    snapshot.append_stroke(&outline, &stroke, &YELLOW);
    stroke.set_dash(&[length / 6.0; 2]);
    stroke.set_dash_offset(length / 12.0);
    snapshot.append_stroke(&outline, &stroke, &gdk::RGBA::BLACK);
}

/// `inset` is from the top and from the left.
fn draw_icon(widget: &gtk::Widget, snapshot: &gtk::Snapshot, name: &str, inset: i32, size: i32) {
    let size = size.max(1);
    let icon = gtk::IconTheme::for_display(&widget.display()).lookup_icon(
        name,
        &[],
        size,
        widget.scale_factor(),
        gtk::TextDirection::Ltr,
        gtk::IconLookupFlags::empty(),
    );
    snapshot.translate(&graphene::Point::new(inset as f32, inset as f32));
    icon.snapshot_symbolic(snapshot, size.into(), size.into(), &[widget.color(); 4]);
}
