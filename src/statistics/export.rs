//! The history as CSV or JSON. `docs/command-line.md` has the fields.

use std::io::{self, Write};
use std::sync::Arc;

use csv::{QuoteStyle, WriterBuilder};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::career::{Entry, Player, RankStatus};
use crate::engine::{Game, Grade, LayoutFigures, Metrics, Record};

const FIELDS: [&str; 25] = [
    "finished",
    "player",
    "board",
    "mode",
    "grade",
    "outcome",
    "ranked",
    "seconds",
    "bbbv",
    "zini",
    "bbbv_cleared",
    "bbbv_per_second",
    "left",
    "right",
    "chords",
    "ioe",
    "correctness",
    "throughput",
    "openings",
    "islands",
    "no_flag",
    "helped",
    "daily",
    "estimated_seconds",
    "imported",
];

/// A finished game with all that an export needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub entry: Entry,
    pub player: Player,
    /// The end in UTC, as RFC 3339 writes it.
    pub finished: Option<String>,
    /// `None` if it cannot be read.
    pub record: Option<Record>,
}

/// A part of all players' history, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryChunk {
    pub games: Vec<PastGame>,
    /// How many further rows in this chunk could not be read.
    pub unreadable: usize,
    /// Where the next chunk begins. `None` at the end.
    pub next: Option<HistoryCursor>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryCursor {
    /// The store's numbers of all the games, in the order of play.
    pub numbers: Arc<[i64]>,
    pub done: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    /// CSV with a byte-order mark, without which Excel does not take it for UTF-8. Spreadsheets
    /// that expect a decimal comma expect semicolons between the fields.
    Spreadsheet {
        decimal_comma: bool,
    },
    Json,
}

impl ExportFormat {
    fn has_decimal_comma(self) -> bool {
        self == Self::Spreadsheet { decimal_comma: true }
    }
}

/// Writes the history one chunk at a time.
pub struct Export<W> {
    out: W,
    format: ExportFormat,
    written: usize,
    unreadable: usize,
}

impl<W: Write> Export<W> {
    pub fn begin(mut out: W, format: ExportFormat) -> io::Result<Self> {
        let headings = csv_line(&FIELDS.map(Value::from), format)?;
        match format {
            ExportFormat::Csv => out.write_all(&headings)?,
            ExportFormat::Spreadsheet { .. } => {
                out.write_all(&["\u{feff}".as_bytes(), &headings].concat())?
            }
            ExportFormat::Json => write!(out, "[")?,
        }
        Ok(Self { out, format, written: 0, unreadable: 0 })
    }

    pub fn add(&mut self, chunk: &HistoryChunk) -> io::Result<()> {
        self.unreadable += chunk.unreadable;
        for (values, is_whole) in chunk.games.par_iter().map(values).collect::<Vec<_>>() {
            match self.format {
                ExportFormat::Csv | ExportFormat::Spreadsheet { .. } => {
                    self.out.write_all(&csv_line(&values, self.format)?)?
                }
                ExportFormat::Json => {
                    let game: Value = FIELDS.into_iter().zip(values).collect();
                    write!(self.out, "{}\n{game}", if self.written == 0 { "" } else { "," })?;
                }
            }
            self.written += 1;
            self.unreadable += usize::from(!is_whole);
        }
        Ok(())
    }

    /// Returns the output, and how many games are damaged and so lack figures or are left out.
    pub fn end(mut self) -> io::Result<(W, usize)> {
        if self.format == ExportFormat::Json {
            writeln!(self.out, "{}]", if self.written == 0 { "" } else { "\n" })?;
        }
        Ok((self.out, self.unreadable))
    }
}

/// A value for each field, and whether the record could be read. The figures come from the record,
/// so that they do not depend on what has been assessed.
fn values(past: &PastGame) -> ([Value; FIELDS.len()], bool) {
    let entry = past.entry;
    let game = past.record.clone().and_then(|record| Game::new(record).ok());
    let metrics = game.as_ref().map(|game| Metrics { time: entry.time, ..game.metrics() });
    let layout = game.as_ref().and_then(Game::layout).map(LayoutFigures::of);
    let record = game.as_ref().map(Game::record);
    let count = |count: fn(Metrics) -> usize| json!(metrics.map(count));
    let rate = |rate: fn(&Metrics) -> Option<f64>| {
        json!(metrics.as_ref().and_then(rate).map(|rate| (rate * 10_000.0).round() / 10_000.0))
    };
    let seconds = |time: std::time::Duration| time.as_millis() as f64 / 1000.0;
    let values = [
        json!(past.finished),
        json!(past.player.name()),
        json!(entry.category.params.to_string()),
        json!(entry.category.mode.name()),
        json!(entry.category.mode.grade().map(Grade::name)),
        json!(entry.outcome.name()),
        json!(entry.rank_status == RankStatus::Ranked),
        json!(seconds(entry.time)),
        json!(entry.bbbv),
        json!(layout.map(|layout| layout.zini)),
        count(|metrics| metrics.bbbv_cleared),
        rate(Metrics::bbbv_per_second),
        count(|metrics| metrics.left),
        count(|metrics| metrics.right),
        count(|metrics| metrics.chords),
        rate(Metrics::efficiency),
        rate(Metrics::correctness),
        rate(Metrics::throughput),
        json!(layout.map(|layout| layout.openings)),
        json!(layout.map(|layout| layout.islands)),
        json!(metrics.map(|metrics| metrics.no_flag)),
        json!(record.map(|record| !record.help.is_empty())),
        json!(record.map(|record| record.origin.day().is_some())),
        json!(metrics.and_then(|metrics| metrics.estimated_time()).map(seconds)),
        json!(entry.rank_status.is_imported()),
    ];
    (values, game.is_some())
}

fn csv_line(values: &[Value], format: ExportFormat) -> io::Result<Vec<u8>> {
    let (separator, other_separator) =
        if format.has_decimal_comma() { (b';', ',') } else { (b',', ';') };
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        Value::Number(number) if format.has_decimal_comma() => number.to_string().replace('.', ","),
        other => other.to_string(),
    };
    let cells: Vec<String> = values.iter().map(cell).collect();
    // A spreadsheet may split at the other separator too, and take what follows for a formula.
    let may_be_split = cells.iter().any(|cell| cell.contains(other_separator));
    let style = if may_be_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut line =
        WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
    line.write_record(cells)?;
    line.into_inner().map_err(|error| error.into_error())
}

/// A leading apostrophe keeps a spreadsheet from taking text for a formula. Control characters are
/// replaced, since a terminal would obey them or the file would look binary.
fn as_text(text: &str) -> String {
    let text = text.replace(|sign: char| sign.is_control() && sign != '\n', " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
