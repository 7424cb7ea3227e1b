use gettextrs::gettext;

use super::{Fill, Worded};
use crate::generator::GenerateError;

impl Worded for GenerateError {
    fn worded(&self) -> String {
        match self {
            Self::NotFound => {
                gettext("No board that can be cleared without guessing was found. Try fewer mines.")
            }
            Self::NeedsCorner => gettext(
                "No board of this size can be cleared from that cell without guessing. Cancel, and start in a corner.",
            ),
            Self::TooSmall => {
                gettext("This board is too small to be cleared without guessing. Try a larger one.")
            }
            // Translators: {wanted} and {instead} are difficulties, such as “Hard”.
            Self::NoSuchGrade { wanted, instead } => gettext(
                "No board of this size and number of mines was found at the difficulty “{wanted}”. The nearest is “{instead}”.",
            )
            .fill(&[("wanted", &wanted.worded()), ("instead", &instead.worded())]),
            Self::Cancelled => gettext("The search for a board was cancelled."),
        }
    }
}
