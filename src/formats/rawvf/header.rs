use super::fair::{EARLIER_LAYOUT, FAIR, FairLines, MADE_FATAL, RESCUED};
use super::ranges::EventRanges;
use crate::engine::{Cell, Cheats, Grid, Help, Mode, Params, ParamsError, Rules, SizeLimit};
use crate::formats::lines::NumberedLine;
use crate::formats::recording::Controls;
use crate::formats::replay::one_line;
use crate::formats::{Date, FormatError, Problem, Setup};

/// This key is present only in games that were played in Saper.
pub const START: &str = "SaperStart";
pub const WIN_BY_FLAGGING: &str = "SaperWinByFlagging";
pub const ADDED: &str = "SaperAdded";
/// Lists the events that the mouse made, counted without the added ones. A game that kept no
/// mouse may lack it.
pub const MOUSE: &str = "SaperMouse";
/// Holds the path's length if the events were scaled, since their rounded positions would change
/// it.
pub const PATH: &str = "SaperPath";
/// Opening or No Guess. Fair has lines of its own.
pub const MODE: &str = "SaperMode";
pub const MOVING_MINES: &str = "MovingMines";
/// The keys that the writer works out afresh. Any other line is kept as it is.
const REWRITTEN: [&str; 16] = [
    "RawVF_Version",
    "Width",
    "Height",
    "Mines",
    "Marks",
    "QuestionMarks",
    "SuperClick",
    "SquareSize",
    START,
    WIN_BY_FLAGGING,
    ADDED,
    MOUSE,
    FAIR,
    RESCUED,
    MADE_FATAL,
    EARLIER_LAYOUT,
];

/// The lines up to `Board:`.
pub struct Header {
    pub grid: Grid,
    pub mines: Option<usize>,
    pub controls: Controls,
    pub player: Option<String>,
    pub program: Option<String>,
    pub date: Option<Date>,
    pub rules: Rules,
    pub setup: Setup,
    pub help: Vec<Help>,
    pub own_game: Option<OwnGame>,
    pub path: Option<f64>,
    pub added: EventRanges,
    pub notes: Vec<String>,
    pub board_line: usize,
}

pub struct OwnGame {
    pub start: Option<Cell>,
    pub win_by_flagging: bool,
    pub mouse: Option<EventRanges>,
    pub fair: Option<FairLines>,
}

/// Each key with its value.
struct Fields<'a>(Vec<(&'a str, NumberedLine<'a>)>);

impl<'a> Fields<'a> {
    fn all(&self, key: &str) -> impl Iterator<Item = NumberedLine<'a>> {
        self.0
            .iter()
            .filter(move |(known, _)| known.eq_ignore_ascii_case(key))
            .map(|&(_, value)| value)
    }

    fn get(&self, key: &str) -> Option<NumberedLine<'a>> {
        self.all(key).last()
    }

    fn text(&self, key: &str) -> Option<String> {
        one_line(self.get(key)?.text)
    }

    fn is_any_of(&self, key: &str, words: &[&str]) -> Option<bool> {
        self.get(key).map(|value| words.iter().any(|word| value.text.eq_ignore_ascii_case(word)))
    }

    fn is_on(&self, key: &str) -> bool {
        self.is_any_of(key, &["on"]) == Some(true)
    }

    fn ranges(&self, key: &'static str) -> Result<EventRanges, FormatError> {
        let mut ranges = EventRanges::default();
        for line in self.all(key) {
            ranges.read(line.text).ok_or(Problem::Unreadable { key }.at(line.number))?;
        }
        Ok(ranges)
    }
}

impl Header {
    pub fn read<'a>(lines: impl Iterator<Item = NumberedLine<'a>>) -> Result<Self, FormatError> {
        let (mut fields, mut notes) = (Fields(Vec::new()), Vec::new());
        for line in lines {
            let Some((key, text)) = line.text.split_once(':') else {
                continue;
            };
            let (key, text) = (key.trim(), text.trim());
            if key.eq_ignore_ascii_case("Board") {
                return Self::new(&fields, notes, line.number);
            } else if !REWRITTEN.iter().any(|known| key.eq_ignore_ascii_case(known)) {
                notes.push(line.text.to_owned());
            }
            fields.0.push((key, NumberedLine { text, ..line }));
        }
        Err(Problem::MissingKey { key: "Board" }.into())
    }

    fn new(fields: &Fields, notes: Vec<String>, board_line: usize) -> Result<Self, FormatError> {
        let required = |key| fields.get(key).ok_or(Problem::MissingKey { key }.at(board_line));
        let mines = fields.get("Mines");
        let params = read_params(required("Width")?, required("Height")?, mines)?;
        let mut controls = Controls {
            question_marks: fields.is_on("Marks") || fields.is_on("QuestionMarks"),
            left_chords: fields.is_on("SuperClick"),
            ..Controls::default()
        };
        if let Some(line) = fields.get("SquareSize") {
            let size = line.text.parse().ok().filter(|&size| size > 0);
            controls.cell_size =
                size.ok_or(Problem::Value { key: "SquareSize" }.at(line.number))?;
        }
        let added = fields.ranges(ADDED)?;
        let help = fields.get("Help").into_iter().flat_map(|line| line.text.split(','));
        let version = fields.text("Version").unwrap_or_default();
        Ok(Self {
            grid: params.grid(),
            mines: mines.map(|_| params.mines()),
            controls,
            player: fields.text("Player"),
            program: fields.text("Program").and_then(|name| one_line(&format!("{name} {version}"))),
            date: fields.get("Timestamp").and_then(|line| Date::parse(line.text)),
            rules: rules(fields),
            setup: Setup {
                is_board_known: fields.is_any_of("Mode", &["UPK"]) == Some(true),
                mode: (fields.text(MODE).and_then(|key| Mode::from_key(&key.to_lowercase())))
                    .filter(|&mode| mode != Mode::Fair)
                    .unwrap_or_default(),
            },
            help: help.filter_map(Help::from_name).collect(),
            own_game: fields
                .get(START)
                .map(|start| own_game(fields, start, params.grid()))
                .transpose()?,
            path: fields.get(PATH).map(read_path).transpose()?,
            added,
            notes,
            board_line,
        })
    }
}

fn read_params(
    width: NumberedLine,
    height: NumberedLine,
    mines: Option<NumberedLine>,
) -> Result<Params, FormatError> {
    // Text that is not a number becomes -1, since the range error's message covers both cases.
    let number = |line: NumberedLine| Params::parse_number(line.text).unwrap_or(-1);
    let params =
        Params::new(number(width), number(height), mines.map_or(0, number), SizeLimit::Large);
    params.map_err(|error| {
        let line = match error {
            ParamsError::Width { .. } => width,
            ParamsError::Height { .. } => height,
            _ => mines.unwrap_or(height),
        };
        Problem::Params(error).at(line.number)
    })
}

fn read_path(line: NumberedLine) -> Result<f64, FormatError> {
    let length = line.text.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
    length.ok_or(Problem::Unreadable { key: PATH }.at(line.number))
}

fn rules(fields: &Fields) -> Rules {
    let is_set = |key: &str| fields.is_any_of(key, &["", "0", "off", "no", "false"]) == Some(false);
    let is_mode = |mode| fields.is_any_of("Mode", &[mode]) == Some(true);
    if let Some(cheats) =
        Cheats::of(|name| if name == "Cheat" { is_mode("Cheat") } else { is_set(name) })
    {
        Rules::Cheats(cheats)
    } else if fields.is_any_of(MOVING_MINES, &["added"]) == Some(true) {
        Rules::AddedMines
    } else if is_set(MOVING_MINES) || is_mode("Lucky") {
        Rules::MovingMines
    } else {
        Rules::Ordinary
    }
}

fn own_game(fields: &Fields, start: NumberedLine, grid: Grid) -> Result<OwnGame, FormatError> {
    let place = || {
        let mut indices = start
            .text
            .split_whitespace()
            .map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        grid.cell(indices.next()??, indices.next()??)
    };
    let start = match place() {
        None if !start.text.eq_ignore_ascii_case("none") => {
            return Err(Problem::Unreadable { key: START }.at(start.number));
        }
        start => start,
    };
    let mouse = fields.get(MOUSE).map(|_| fields.ranges(MOUSE)).transpose()?;
    let fair = fair_lines(fields)?;
    Ok(OwnGame { start, win_by_flagging: fields.is_on(WIN_BY_FLAGGING), mouse, fair })
}

fn fair_lines(fields: &Fields) -> Result<Option<FairLines>, FormatError> {
    if fields.is_any_of(FAIR, &["on", "strict"]) != Some(true) {
        return Ok(None);
    }
    Ok(Some(FairLines {
        is_strict: !fields.is_on(FAIR),
        rescued: fields.ranges(RESCUED)?,
        made_fatal: fields.ranges(MADE_FATAL)?,
        on_earlier_layout: fields.ranges(EARLIER_LAYOUT)?,
    }))
}
