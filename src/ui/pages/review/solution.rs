//! The fewest clicks that clear a board, as a game to watch.

use std::time::Duration;

use gettextrs::ngettext;
use saper::clicks;
use saper::engine::{Board, Help, Layout, Mode, Origin, Record, TimedMove};
use saper::formats::Replay;
use saper::solver::Cancel;
use saper::text::Fill;

use crate::ui::pages::page::{Focus, Reviewed};

/// Slow enough to follow.
const BETWEEN_CLICKS: Duration = Duration::from_millis(500);

/// `None` if the work was cancelled.
pub fn find(layout: Layout, mode: Mode, cancel: &Cancel) -> Option<Reviewed> {
    let fewest = clicks::fewest_clicks(&layout, cancel)?;
    let moves =
        (0..).zip(fewest.moves).map(|(n, action)| TimedMove::new(action, BETWEEN_CLICKS * n));
    let record = Record {
        moves: moves.collect(),
        win_by_flagging: false,
        help: vec![Help::LayoutSeen],
        ..Record::on_board(Board::new(layout, None), mode, Origin::Loaded)
    };
    let focus = Focus::FewestClicks { is_exact: fewest.is_exact };
    Some(Reviewed { replay: Replay::of_game(record, None, 0), caption: None, focus })
}

pub fn summary(record: &Record, is_exact: bool) -> String {
    let count = record.moves.len() as u32;
    let summary = if is_exact {
        ngettext("This board needs {count} click.", "This board needs {count} clicks.", count)
    } else {
        ngettext(
            "This board needs at most {count} click.",
            "This board needs at most {count} clicks.",
            count,
        )
    };
    summary.fill(&[("count", &count)])
}
