//! What the setup dialog's fields say, checked by the engine and worded for the player.

use gettextrs::gettext;
use saper::engine::{Grid, Params, Preset, SizeLimit};
use saper::text::{self, Fill, Worded};

use crate::ui::app::words;

/// Stands for a field that is empty or no number; it is outside every range.
const NO_NUMBER: i64 = -1;

/// What is wrong with the width and the height.
#[derive(Debug, Default, PartialEq)]
pub struct SizeErrors {
    pub width: Option<String>,
    pub height: Option<String>,
    pub advice: Option<String>,
}

pub fn grid(
    preset: Option<Preset>,
    width: &str,
    height: &str,
    limit: SizeLimit,
) -> Result<Grid, SizeErrors> {
    if let Some(preset) = preset {
        return Ok(preset.params().grid());
    }
    let (width, height) = (number(width), number(height));
    Params::new(width, height, 0, limit).map(Params::grid).map_err(|_| {
        let too_large = width.max(height) > limit.max_side() as i64;
        SizeErrors {
            width: limit.check_width(width).err().map(|error| error.worded()),
            height: limit.check_height(height).err().map(|error| error.worded()),
            advice: (too_large && limit == SizeLimit::Standard).then(words::large_boards_advice),
        }
    })
}

pub fn from_count(grid: Grid, count: &str) -> Result<Params, String> {
    Params::on_grid(grid, number(count)).map_err(|error| error.worded())
}

/// Takes the nearest whole number of mines, but never to get into range.
pub fn from_percentage(grid: Grid, percentage: &str) -> Result<Params, String> {
    // As the field shows it, so that the figure in the error is itself accepted.
    let limit = shown_percentage(grid, Params::most_mines(grid) as i64);
    let typed = percentage.trim().trim_end_matches('%').trim_end().replace(',', ".").parse::<f64>();
    let in_range = typed.ok().filter(|typed| (0.0..=limit).contains(typed));
    let count =
        in_range.map_or(NO_NUMBER, |share| (share * grid.area() as f64 / 100.0).round() as i64);
    Params::on_grid(grid, count).map_err(|_| {
        gettext("Mine Percentage must be a number from 0 to {max}.")
            .fill(&[("max", &trimmed(limit))])
    })
}

/// The percentage that follows a count, also one that is out of range.
pub fn percentage_of(grid: Grid, count: &str) -> String {
    let count = Params::parse_number(count).filter(|count| count.unsigned_abs() < 1 << 32);
    count.map(|count| trimmed(shown_percentage(grid, count))).unwrap_or_default()
}

fn number(text: &str) -> i64 {
    Params::parse_number(text).unwrap_or(NO_NUMBER)
}

/// Two decimals tell any two counts apart, up to 100×100.
fn shown_percentage(grid: Grid, count: i64) -> f64 {
    (count as f64 * 10_000.0 / grid.area() as f64).round() / 100.0
}

fn trimmed(percentage: f64) -> String {
    let hundredths = (percentage * 100.0).round() as i64;
    text::decimal(
        percentage,
        usize::from(hundredths % 100 != 0) + usize::from(hundredths % 10 != 0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sized(width: i64, height: i64) -> Grid {
        Params::new(width, height, 0, SizeLimit::Large).unwrap().grid()
    }

    #[test]
    fn every_count_comes_back_from_its_percentage() {
        for grid in [sized(2, 2), sized(3, 7), sized(30, 16), sized(99, 100), sized(100, 100)] {
            for count in 0..grid.area() {
                let percentage = percentage_of(grid, &count.to_string());
                assert_eq!(from_percentage(grid, &percentage).map(Params::mines), Ok(count));
            }
        }
    }

    #[test]
    fn a_percentage_is_never_rounded_into_range() {
        for typed in ["-0.1", "75.1", "80", "100", "NaN", "inf", "", "ten", "1,2,3"] {
            let error = from_percentage(sized(2, 2), typed).unwrap_err();
            assert_eq!(error, "Mine Percentage must be a number from 0 to 75.", "{typed}");
        }
    }

    #[test]
    fn a_percentage_may_have_a_comma_spaces_and_its_sign() {
        for typed in ["12.5", " 12,5 ", "12,5 %"] {
            assert_eq!(from_percentage(sized(8, 8), typed).map(Params::mines), Ok(8));
        }
    }
}
