//! A picture of a board after its first click, as large as its place allows.

use std::cell::OnceCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene, gsk};
use saper::engine::{CellState, Game, Mode, Move, Params, Record};
use saper::generator;

use super::glyph;

/// Its opening has a pleasant shape on each of the presets.
const SEED: u64 = 7;
const LARGEST_CELL: i32 = 44;
const SMALLEST_WITH_DIGITS: i32 = 9;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MinesMiniature {
        pub game: OnceCell<Game>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesMiniature {
        const NAME: &str = "MinesMiniature";
        type Type = super::MinesMiniature;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("miniature");
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    impl ObjectImpl for MinesMiniature {}

    impl WidgetImpl for MinesMiniature {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let (widget, Some(game)) = (self.obj(), self.game.get()) else {
                return;
            };
            let (columns, rows) = (game.grid().width() as i32, game.grid().height() as i32);
            let side =
                (widget.width() / columns).min(widget.height() / rows).clamp(1, LARGEST_CELL);
            let left = (widget.width() - side * columns) / 2;
            let top = (widget.height() - side * rows) / 2;
            let size = (side - 1 - side / 16).max(1) as f32;
            let [closed, open] = [0.55, 0.1].map(|opacity| {
                let (cell, square) =
                    (gtk::Snapshot::new(), graphene::Rect::new(0.0, 0.0, size, size));
                cell.push_rounded_clip(&gsk::RoundedRect::from_rect(square, (size * 0.16).floor()));
                cell.append_color(&widget.color().with_alpha(opacity), &square);
                cell.pop();
                cell.to_node()
            });
            for cell in game.grid().cells() {
                let x = left + side * game.grid().column(cell) as i32;
                let y = top + side * game.grid().row(cell) as i32;
                let is_open = matches!(game.cell(cell), CellState::Open(_));
                if let Some(node) = if is_open { &open } else { &closed } {
                    snapshot.save();
                    snapshot.translate(&graphene::Point::new(x as f32, y as f32));
                    snapshot.append_node(node);
                    if let CellState::Open(number @ 1..) = game.cell(cell)
                        && side >= SMALLEST_WITH_DIGITS
                    {
                        glyph::draw_digit(widget.upcast_ref(), snapshot, number, size as i32);
                    }
                    snapshot.restore();
                }
            }
        }
    }
}

glib::wrapper! {
    pub struct MinesMiniature(ObjectSubclass<imp::MinesMiniature>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MinesMiniature {
    pub fn new(params: Params) -> Self {
        let miniature: Self = glib::Object::new();
        if let Some(game) = opened(params) {
            miniature.imp().game.get_or_init(|| game);
        }
        miniature
    }
}

fn opened(params: Params) -> Option<Game> {
    let start = params.grid().centre();
    let (cancel, progress) = Default::default();
    let layout =
        generator::generate(params, Mode::Opening, start, SEED, &cancel, &progress).ok()?;
    let mut game = Game::new(Record::new(params, Mode::Opening)).ok()?;
    game.lay(layout, start);
    game.play(Move::Open(start), Default::default());
    Some(game)
}
