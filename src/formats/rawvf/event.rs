use std::time::Duration;

use crate::formats::Problem;

/// Far more than any game, and few enough that a time in milliseconds fits every integer in use.
const MAX_SECONDS: f64 = 1e9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    LeftPress,
    ShiftPress,
    LeftRelease,
    RightPress,
    RightRelease,
    MiddlePress,
    MiddleRelease,
    ToggleMarks,
    Motion,
}

impl Kind {
    const ALL: [Self; 9] = [
        Self::Motion,
        Self::LeftPress,
        Self::ShiftPress,
        Self::LeftRelease,
        Self::RightPress,
        Self::RightRelease,
        Self::MiddlePress,
        Self::MiddleRelease,
        Self::ToggleMarks,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::LeftPress => "lc",
            Self::ShiftPress => "sc",
            Self::LeftRelease => "lr",
            Self::RightPress => "rc",
            Self::RightRelease => "rr",
            Self::MiddlePress => "mc",
            Self::MiddleRelease => "mr",
            Self::ToggleMarks => "mt",
            Self::Motion => "mv",
        }
    }
}

/// A line of the form `TIME ID [COLUMN ROW] (X Y) [(BUTTONS)]`.
pub struct Event {
    /// Zero before the clock starts.
    pub time: Duration,
    pub kind: Kind,
    /// Pixels from the board's corner. Only switching question marks can do without.
    pub pointer: Option<(i64, i64)>,
}

impl Event {
    /// Gives `None` for a line that says nothing new, such as `Events:` or `number1 5 2`.
    pub fn parse(line: &str) -> Result<Option<Self>, Problem> {
        if let Some((key, _)) = line.split_once(':').filter(|_| is_word(line)) {
            let is_board = key.trim().eq_ignore_ascii_case("board");
            return if is_board { Err(Problem::SecondBoard) } else { Ok(None) };
        }
        let (head, brackets) =
            line.split_once('(').map_or((line, None), |(head, rest)| (head, Some(rest)));
        let mut words = head.split_whitespace().peekable();
        let time = words.next_if(|word| !is_word(word));
        let time = time.map(|time| parse_time(time).ok_or(Problem::Event)).transpose()?;
        let id = words.next().filter(|id| is_word(id)).ok_or(Problem::Event)?;
        if !words.all(|word| word.parse::<i64>().is_ok()) {
            return Err(Problem::Event);
        }

        let kind = Kind::ALL.into_iter().find(|kind| kind.id().eq_ignore_ascii_case(id));
        match (time, kind, brackets.and_then(parse_pointer)) {
            (Some(time), Some(kind), pointer) if pointer.is_some() || kind == Kind::ToggleMarks => {
                Ok(Some(Self { time, kind, pointer }))
            }
            // One letter is what is left of an ID in a file that was cut short.
            (_, None, _) if brackets.is_none() && id.len() > 1 => Ok(None),
            _ => Err(Problem::Event),
        }
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn parse_time(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.abs() < MAX_SECONDS)?;
    Some(Duration::from_millis((seconds.max(0.0) * 1000.0).round() as u64))
}

fn parse_pointer(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split_once(')')?.0.split_whitespace().map(str::parse);
    let pointer = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    numbers.next().is_none().then_some(pointer)
}
