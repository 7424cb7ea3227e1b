use gettextrs::gettext;

use super::Worded;
use crate::generator::GenerateError;

impl Worded for GenerateError {
    fn worded(&self) -> String {
        match self {
            Self::NotFound => {
                gettext("No board that can be cleared without guessing was found. Try fewer mines.")
            }
            Self::Cancelled => gettext("The search for a board was cancelled."),
        }
    }
}
