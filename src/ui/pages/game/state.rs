//! What the game page knows beyond the game. Leaving a state cancels its tasks.

use std::rc::Rc;

use saper::generator::Progress;

use super::afterword::Afterword;
use super::loss::Loss;
use crate::ui::app::task::Task;

#[derive(Clone, Default)]
pub enum State {
    #[default]
    Playing,
    /// A game that was just discarded can be taken back, until the next move.
    OfferingTakeBack,
    Searching {
        progress: Progress,
        _task: Rc<Task>,
    },
    Over {
        verdict: Verdict,
        afterword: Rc<Afterword>,
    },
}

#[derive(Clone)]
pub enum Verdict {
    Won {
        is_celebrated: bool,
    },
    Judging {
        _task: Rc<Task>,
    },
    Judged(Rc<Loss>),
    /// The loss could not be judged. The text says why, and may be empty.
    Unjudged(String),
}

impl State {
    pub fn loss(&self) -> Option<Rc<Loss>> {
        match self {
            Self::Over { verdict: Verdict::Judged(loss), .. } => Some(loss.clone()),
            _ => None,
        }
    }

    /// It is dropped if the game is no longer over.
    pub fn set_verdict(&mut self, new: Verdict) {
        if let Self::Over { verdict, .. } = self {
            *verdict = new;
        }
    }

    pub fn end_take_back_offer(&mut self) {
        if matches!(self, Self::OfferingTakeBack) {
            *self = Self::Playing;
        }
    }
}
