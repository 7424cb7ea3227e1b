//! What the setup dialog's fields say, checked by the engine and worded for the player.

use gettextrs::gettext;
use gtk::glib::{Unichar, UnicodeType};
use saper::engine::{Grid, Params, Preset, SizeLimit};
use saper::text::{self, Fill, Worded};

/// Stands for a field that is empty or no number; it is outside every range.
const NO_NUMBER: i64 = -1;

/// What is wrong with the width and the height.
#[derive(Debug, Default, PartialEq)]
pub struct SizeErrors {
    pub width: Option<String>,
    pub height: Option<String>,
    pub needs_large_boards: bool,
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
            needs_large_boards: too_large && limit == SizeLimit::Standard,
        }
    })
}

/// Without a size it refuses only what no board could have.
pub fn from_count(grid: Option<Grid>, count: &str) -> Result<Option<Params>, String> {
    match (grid, number(count)) {
        (Some(grid), count) => {
            Params::on_grid(grid, count).map(Some).map_err(|error| error.worded())
        }
        (None, 0..) => Ok(None),
        (None, _) => Err(gettext(
            "Mines must be a whole number from 0 to one less than the number of cells.",
        )),
    }
}

/// Takes the nearest whole number of mines, but never to get into range.
pub fn from_percentage(grid: Option<Grid>, percentage: &str) -> Result<Option<Params>, String> {
    let typed = in_ascii(percentage).replace([',', '٫'], ".");
    let typed = typed.trim().trim_end_matches(['%', '٪']).trim_end().parse::<f64>();
    let Some(grid) = grid else {
        return typed
            .ok()
            .filter(|typed| (0.0..100.0).contains(typed))
            .map(|_| None)
            .ok_or_else(|| gettext("Mine Percentage must be a number from 0 to less than 100."));
    };
    // As the field shows it, so that the figure in the error is itself accepted.
    let limit = shown_percentage(grid, Params::most_mines(grid) as i64);
    let in_range = typed.ok().filter(|typed| (0.0..=limit).contains(typed));
    let count =
        in_range.map_or(NO_NUMBER, |share| (share * grid.area() as f64 / 100.0).round() as i64);
    Params::on_grid(grid, count).map(Some).map_err(|_| {
        gettext("Mine Percentage must be a number from 0 to {max}.")
            .fill(&[("max", &trimmed(limit))])
    })
}

/// The percentage that follows a count, also one that is out of range.
pub fn percentage_of(grid: Grid, count: &str) -> String {
    let count =
        Params::parse_number(&in_ascii(count)).filter(|count| count.unsigned_abs() < 1 << 32);
    count.map(|count| trimmed(shown_percentage(grid, count))).unwrap_or_default()
}

fn number(text: &str) -> i64 {
    Params::parse_number(&in_ascii(text)).unwrap_or(NO_NUMBER)
}

/// With the digits of any script as 0 to 9. Unicode keeps each script's in a run that starts at zero.
fn in_ascii(text: &str) -> String {
    let is_digit = |sign: &char| sign.unicode_type() == UnicodeType::DecimalNumber;
    let in_ascii = |sign: char| match ('\0'..=sign).rev().take_while(is_digit).count() {
        0 => sign,
        place => char::from(b'0' + ((place - 1) % 10) as u8),
    };
    text.chars().map(in_ascii).collect()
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

    fn mines(grid: Grid, percentage: &str) -> Result<usize, String> {
        from_percentage(Some(grid), percentage).map(|params| params.unwrap().mines())
    }

    #[test]
    fn the_digits_of_any_script_are_read() {
        assert_eq!(grid(None, "۱۰", "９", SizeLimit::Standard), Ok(sized(10, 9)));
    }

    #[test]
    fn every_count_comes_back_from_its_percentage() {
        for grid in [sized(2, 2), sized(3, 7), sized(30, 16), sized(99, 100), sized(100, 100)] {
            for count in 0..grid.area() {
                let percentage = percentage_of(grid, &count.to_string());
                assert_eq!(mines(grid, &percentage), Ok(count));
            }
        }
    }

    #[test]
    fn a_percentage_is_never_rounded_into_range() {
        for typed in ["-0.1", "75.1", "80", "100", "NaN", "inf", "", "ten", "1,2,3"] {
            let error = mines(sized(2, 2), typed).unwrap_err();
            assert_eq!(error, "Mine Percentage must be a number from 0 to 75.", "{typed}");
        }
    }

    #[test]
    fn a_percentage_may_have_a_comma_spaces_and_its_sign() {
        for typed in ["12.5", " 12,5 ", "12,5 %", "۱۲٫۵٪", "१२.५"] {
            assert_eq!(mines(sized(8, 8), typed), Ok(8));
        }
    }
}
