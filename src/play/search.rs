//! Laying the mines at the first click, which for a no-guess board may take a while.

use rand::RngExt;

use super::{Context, Event, Phase, Play};
use crate::engine::{Cell, Input, Layout, Mode, Move, Origin, Params};
use crate::generator::{self, GenerateError, Progress};
use crate::solver::Cancel;

/// All that decides a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutRequest {
    params: Params,
    mode: Mode,
    start: Cell,
    seed: u64,
}

impl LayoutRequest {
    pub fn generate(self, cancel: &Cancel, progress: &Progress) -> Result<Layout, GenerateError> {
        generator::generate(self.params, self.mode, self.start, self.seed, cancel, progress)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutSearch {
    order: LayoutRequest,
    /// Clicks made before the player could know of the search; `None` once they can.
    held: Option<Vec<(Input, Cell)>>,
    /// The player went elsewhere meanwhile, so the clock must not run when the board comes.
    pauses: bool,
}

impl LayoutSearch {
    pub fn is_noticed(&self) -> bool {
        self.held.is_none()
    }

    pub(super) fn hold(&mut self, input: Input, cell: Cell) {
        if let Some(held) = &mut self.held {
            held.push((input, cell));
        }
    }

    pub(super) fn pause_afterwards(&mut self) {
        self.pauses = true;
    }
}

impl Play {
    pub(super) fn lay_mines(&mut self, start: Cell, context: &Context) {
        let random = self.rng.random();
        let Some(session) = self.current_mut() else {
            return;
        };
        let record = session.record();
        let seed = if let Origin::Seeded(seed) = record.origin { seed } else { random };
        let order = LayoutRequest { params: record.params, mode: record.mode, start, seed };
        session.phase =
            Phase::Searching(LayoutSearch { order, held: Some(Vec::new()), pauses: false });
        if let Mode::NoGuess(_) = order.mode {
            self.events.push(Event::LayoutRequested(order));
        } else {
            let layout = order.generate(&Cancel::default(), &Progress::default());
            self.receive_layout(order, layout, context);
        }
    }

    pub(super) fn notice_search(&mut self) {
        if let Some(session) = self.current_mut()
            && let Phase::Searching(search) = &mut session.phase
            && search.held.take().is_some()
        {
            self.events.push(Event::PhaseChanged);
        }
    }

    pub(super) fn receive_layout(
        &mut self,
        order: LayoutRequest,
        layout: Result<Layout, GenerateError>,
        context: &Context,
    ) {
        let Some(session) = self.current_mut() else {
            return;
        };
        let search = match &session.phase {
            Phase::Searching(search) if search.order == order => search.clone(),
            _ => return,
        };
        match layout {
            Ok(layout) => {
                session.game.lay(layout, order.start);
                self.make_move(Move::Open(order.start), context);
                for (input, cell) in search.held.unwrap_or_default() {
                    self.input(input, cell, context);
                }
                if search.pauses {
                    self.pause(context);
                }
            }
            Err(error) => {
                session.phase = Phase::NoBoard(order.start, error);
                self.events.push(Event::PhaseChanged);
            }
        }
    }

    pub(super) fn cancel_search(&mut self) {
        if let Some(session) = self.current_mut()
            && matches!(session.phase, Phase::Searching(_) | Phase::NoBoard(..))
        {
            session.phase = Phase::Playing;
            self.events.push(Event::PhaseChanged);
        }
    }

    pub(super) fn accept_offer(&mut self, context: &Context) {
        if let Some(session) = self.current_mut()
            && let Phase::NoBoard(start, error) = session.phase
        {
            session.game.set_mode(match error {
                GenerateError::NoSuchGrade { instead, .. } => Mode::NoGuess(Some(instead)),
                _ => Mode::Opening,
            });
            self.events.push(Event::Began);
            self.lay_mines(start, context);
        }
    }
}
