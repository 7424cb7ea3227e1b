use super::{SQUARE_SIZE, tidy_name};
use crate::engine::{Params, ParamsError, SizeLimit};
use crate::formats::lines::Line;
use crate::formats::{FormatError, Problem};

/// The lines up to `Board:`.
pub struct Header {
    pub params: Params,
    pub player: Option<String>,
    pub question_marks: bool,
    /// Whether a left click on a number chords.
    pub left_chords: bool,
    pub square_size: i64,
    pub board_line: usize,
}

impl Header {
    pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Self, FormatError> {
        let [mut width, mut height, mut mines, mut square_size] = [None; 4];
        let (mut player, mut question_marks, mut left_chords) = (None, false, false);
        for line in lines {
            let Some((key, text)) = line.text.split_once(':') else {
                continue;
            };
            let value = Line { text: text.trim(), ..line };
            let is_on = value.text.eq_ignore_ascii_case("on");
            match key.trim().to_ascii_lowercase().as_str() {
                "width" => width = Some(value),
                "height" => height = Some(value),
                "mines" => mines = Some(value),
                "squaresize" => square_size = Some(value),
                "player" => player = tidy_name(value.text),
                "marks" | "questionmarks" => question_marks = is_on,
                "superclick" => left_chords = is_on,
                "board" => {
                    let required = |value: Option<Line<'a>>, key| {
                        value.ok_or(Problem::MissingKey { key }.at(line.number))
                    };
                    let params = read_params(
                        required(width, "Width")?,
                        required(height, "Height")?,
                        required(mines, "Mines")?,
                    )?;
                    let square_size =
                        square_size.map_or(Ok(SQUARE_SIZE as i64), read_square_size)?;
                    let board_line = line.number;
                    return Ok(Self {
                        params,
                        player,
                        question_marks,
                        left_chords,
                        square_size,
                        board_line,
                    });
                }
                _ => {}
            }
        }
        Err(Problem::MissingKey { key: "Board" }.into())
    }
}

fn read_params(width: Line, height: Line, mines: Line) -> Result<Params, FormatError> {
    // What is not a number is out of range too, and the error says both.
    let number = |line: Line| Params::parse_number(line.text).unwrap_or(-1);
    Params::new(number(width), number(height), number(mines), SizeLimit::Large).map_err(|error| {
        let line = match error {
            ParamsError::Width { .. } => width,
            ParamsError::Height { .. } => height,
            _ => mines,
        };
        Problem::Params(error).at(line.number)
    })
}

fn read_square_size(line: Line) -> Result<i64, FormatError> {
    let size = line.text.parse().ok().filter(|&size| size > 0);
    size.ok_or(Problem::Value { key: "SquareSize" }.at(line.number))
}
