use gettextrs::gettext;

use super::Worded;
use crate::solver::SolveError;

impl Worded for SolveError {
    fn worded(&self) -> String {
        match self {
            Self::Impossible => gettext("No layout of mines fits this position."),
            Self::OverBudget => gettext("This position is too complex to analyse exactly."),
            Self::Cancelled => gettext("The analysis was cancelled."),
        }
    }
}
