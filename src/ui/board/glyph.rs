//! Draws what stands on a cell. Each drawing is made once and shared by all cells that show it.

use std::cell::RefCell;
use std::collections::HashMap;

use gtk::prelude::*;
use gtk::{gdk, graphene, gsk, pango};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    Digit(u8),
    Percent(u8),
    Icon(&'static str),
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
        let snapshot = gtk::Snapshot::new();
        match self {
            Self::Digit(digit) => {
                draw_number(widget, &snapshot, digit, 0.64, pango::Weight::Ultrabold)
            }
            Self::Percent(percent) => {
                draw_number(widget, &snapshot, percent, 0.46, pango::Weight::Medium)
            }
            Self::Icon(name) => draw_icon(widget, &snapshot, name),
        }
        snapshot.to_node()
    }
}

fn draw_number(
    widget: &gtk::Widget,
    snapshot: &gtk::Snapshot,
    number: u8,
    share: f64,
    weight: pango::Weight,
) {
    let side = widget.width();
    let mut font = pango::FontDescription::new();
    font.set_absolute_size((f64::from(side) * share).max(1.0) * f64::from(pango::SCALE));
    font.set_weight(weight);
    let layout = widget.create_pango_layout(Some(&number.to_string()));
    layout.set_font_description(Some(&font));
    let (ink, logical) = layout.pixel_extents();
    let (x, y) = ((side - logical.width()) / 2, (side - ink.height()) / 2 - ink.y());
    snapshot.translate(&graphene::Point::new(x as f32, y as f32));
    snapshot.append_layout(&layout, &widget.color());
}

fn draw_icon(widget: &gtk::Widget, snapshot: &gtk::Snapshot, name: &str) {
    let inset = widget.width() / 5;
    let size = (widget.width() - 2 * inset).max(1);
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
