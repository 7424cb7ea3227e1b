use std::io::Write;
use std::path::Path;

use gettextrs::{gettext, ngettext};
use saper::clicks::{FewestClicks, fewest_clicks};
use saper::engine::{Grid, LayoutFigures, Move};
use saper::formats::FormatError;
use saper::solver::Cancel;
use saper::text::{Fill, with_place};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::files;

pub fn run(file: &Path, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let document = files::read(file)?;
    let layout = &document.board().map_err(|error| without_mines(file, &error))?.layout;
    let fewest = fewest_clicks(layout, &Cancel::default()).expect("nothing cancels it");
    let (grid, bbbv, zini) = (layout.grid(), layout.bbbv(), LayoutFigures::of(layout).zini);
    if json {
        let moves: Vec<_> = fewest.moves.iter().map(|&action| move_json(grid, action)).collect();
        let result = json!({
            "clicks": moves.len(),
            "exact": fewest.is_exact,
            "bbbv": bbbv,
            "zini": zini,
            "moves": moves,
        });
        return Ok(writeln!(out, "{result}")?);
    }

    // Translators: “3BV” and “ZiNi” are the names of figures; “its” is the board’s.
    let figures = gettext("Its 3BV is {bbbv}, and its ZiNi is {zini}.");
    writeln!(out, "{}", summary(&fewest))?;
    writeln!(out, "{}\n", figures.fill(&[("bbbv", &bbbv), ("zini", &zini)]))?;
    for &action in &fewest.moves {
        writeln!(out, "{}", move_in_words(grid, action))?;
    }
    Ok(())
}

fn without_mines(file: &Path, error: &FormatError) -> Failure {
    let cause = match error {
        FormatError::NotStarted => {
            gettext("This game has no mines yet, so its fewest clicks cannot be found.")
        }
        _ => gettext(
            "This position does not say where all the mines are, so its fewest clicks cannot be found.",
        ),
    };
    Failure::in_file(file, &cause)
}

fn summary(fewest: &FewestClicks) -> String {
    let count = u32::try_from(fewest.moves.len()).unwrap_or(u32::MAX);
    let sentence = if fewest.is_exact {
        ngettext(
            "This board can be cleared in {count} click, and no fewer.",
            "This board can be cleared in {count} clicks, and no fewer.",
            count,
        )
    } else {
        ngettext(
            "This board takes at most {count} click. It is too complex to rule out fewer.",
            "This board takes at most {count} clicks. It is too complex to rule out fewer.",
            count,
        )
    };
    sentence.fill(&[("count", &count)])
}

fn move_in_words(grid: Grid, action: Move) -> String {
    let sentence = match action {
        Move::Open(_) => gettext("Open row {row}, column {column}."),
        // Translators: an instruction to put a flag on the cell.
        Move::Mark(..) => gettext("Flag row {row}, column {column}."),
        // Translators: an instruction to open the cells around a number that has all its flags.
        Move::Chord(_) => gettext("Chord row {row}, column {column}."),
    };
    with_place(&sentence, grid, action.cell())
}

fn move_json(grid: Grid, action: Move) -> Value {
    let name = match action {
        Move::Open(_) => "open",
        Move::Mark(..) => "flag",
        Move::Chord(_) => "chord",
    };
    let cell = action.cell();
    json!({ "action": name, "column": grid.column(cell) + 1, "row": grid.row(cell) + 1 })
}
