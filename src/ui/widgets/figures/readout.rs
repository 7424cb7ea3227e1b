//! The figures of a game at one moment, in words.

use gettextrs::{gettext, pgettext};
use saper::engine::{Game, Layout, LayoutFigures, Metrics};
use saper::text;

#[derive(Clone, Default, PartialEq)]
pub struct Readout {
    /// `None` if the game cannot be followed to its end.
    pub metrics: Option<Metrics>,
    /// `None` during play, when only the click counts are shown: the rest would give the board away.
    pub layout: Option<Layout>,
    pub path: Option<f64>,
}

pub(super) struct Figure {
    pub name: String,
    pub meaning: String,
    pub value: Option<String>,
}

impl Readout {
    pub fn in_play(game: &Game) -> Self {
        Self { metrics: Some(game.metrics()), ..Self::default() }
    }

    pub fn of(game: &Game) -> Self {
        let path = game.record().pointer.path(game.grid());
        Self { layout: game.layout().cloned(), path, ..Self::in_play(game) }
    }

    /// The few that players watch.
    pub(super) fn main_figures(&self) -> Vec<Figure> {
        let known = self.known_metrics();
        let clicks = |count: fn(Metrics) -> usize| self.metrics.map(|all| count(all).to_string());
        vec![
            // Translators: 3BV, IOE and ZiNi are the same in any language.
            figure(
                gettext("3BV"),
                gettext("The fewest clicks without flags"),
                known.map(|known| known.bbbv.to_string()),
            ),
            figure(
                gettext("3BV/s"),
                gettext("Speed: solved 3BV a second"),
                self.rate(Metrics::bbbv_per_second),
            ),
            figure(
                gettext("Efficiency"),
                gettext("Solved 3BV for each click, also called IOE"),
                known.and_then(|known| known.efficiency()).map(text::efficiency),
            ),
            figure(
                gettext("Left Clicks"),
                gettext("Clicks to open a cell"),
                clicks(|all| all.left),
            ),
            figure(
                gettext("Right Clicks"),
                gettext("Clicks to mark a cell"),
                clicks(|all| all.right),
            ),
            figure(
                gettext("Chords"),
                gettext("Clicks to open around a number"),
                clicks(|all| all.chords),
            ),
        ]
    }

    /// Takes the layout's figures, since they need working out only once.
    pub(super) fn other_figures(&self, layout: Option<LayoutFigures>) -> Vec<Figure> {
        let known = self.known_metrics();
        let shape = |count: fn(LayoutFigures) -> usize| layout.map(|all| count(all).to_string());
        let yes_or_no = |is_so| match is_so {
            true => pgettext("flagged a mine", "Yes"),
            false => pgettext("flagged a mine", "No"),
        };
        vec![
            figure(
                gettext("Solved 3BV"),
                gettext("The part of the 3BV that was cleared"),
                known.map(|known| known.bbbv_cleared.to_string()),
            ),
            figure(
                gettext("Estimated Time"),
                gettext("The whole board at this speed"),
                known
                    .and_then(|known| known.estimated_time())
                    .filter(|time| !time.is_zero())
                    .map(text::seconds),
            ),
            figure(
                gettext("Correctness"),
                gettext("The share of clicks that were useful"),
                known.and_then(|known| known.correctness()).map(text::share),
            ),
            figure(
                gettext("Throughput"),
                gettext("Solved 3BV for each useful click"),
                self.rate(Metrics::throughput),
            ),
            figure(
                gettext("ZiNi"),
                gettext("About the fewest clicks with flags"),
                shape(|layout| layout.zini),
            ),
            figure(
                gettext("Openings"),
                gettext("Empty areas, which open at one click"),
                shape(|layout| layout.openings),
            ),
            figure(
                gettext("Islands"),
                gettext("Groups of numbers away from openings"),
                shape(|layout| layout.islands),
            ),
            figure(
                gettext("Flagged a Mine"),
                gettext("If not, it is a no-flag game"),
                known.map(|known| yes_or_no(!known.no_flag)),
            ),
            figure(
                gettext("Path"),
                gettext("The pointer’s travel, at 16 pixels a cell"),
                self.path.map(|path| text::decimal(path, 0)),
            ),
        ]
    }

    fn known_metrics(&self) -> Option<Metrics> {
        self.metrics.filter(|_| self.layout.is_some())
    }

    fn rate(&self, rate: fn(&Metrics) -> Option<f64>) -> Option<String> {
        Some(text::decimal(rate(&self.known_metrics()?)?, 2))
    }
}

fn figure(name: String, meaning: String, value: Option<String>) -> Figure {
    Figure { name, meaning, value }
}
