//! Playing the game on the board: moves, undo and the clock.

use rand::RngExt;

use super::session::SaveState;
use super::{Change, Context, Event, Phase, Play};
use crate::career::GameId;
use crate::engine::{Cell, CellState, Game, Help, Input, Mark, Move, Status};

/// While the player only thinks, a crash costs the clock no more than this many seconds.
const SECONDS_BETWEEN_SAVES: u64 = 5;

impl Play {
    pub(super) fn input(&mut self, input: Input, cell: Cell, context: &Context) {
        let Some(session) = self.current_mut().filter(|session| cell < session.game.grid().area())
        else {
            return;
        };
        match &mut session.phase {
            Phase::Playing => {}
            Phase::Searching(search) => return search.hold(input, cell),
            Phase::Paused | Phase::NoBoard(..) | Phase::Over(_) => return,
        }
        let game = &session.game;
        let action = input.at(cell, game, context.question_marks);
        let flags_mines = context.flag_from_numbers && matches!(action, Move::Chord(_));
        let mines = if flags_mines { game.evident_mines(cell) } else { Vec::new() };
        if !mines.is_empty() {
            self.help(Help::FlagsFromNumbers, context);
            for mine in mines {
                self.make_move(Move::Mark(mine, Mark::Flag), context);
            }
        } else if let Some(start) = passed_over_start(game, action) {
            self.events.push(Event::StartFirst(start));
        } else if game.needs_layout(action) {
            self.lay_mines(cell, context);
        } else {
            self.make_move(action, context);
        }
    }

    pub(super) fn make_move(&mut self, action: Move, context: &Context) {
        let Some(session) = self.current_mut() else {
            return;
        };
        let was_ready = session.game.status() == Status::Ready;
        let is_at_start = session.game.start_cell() == Some(action.cell());
        let changed = session.play(action, context.now);
        let status = session.game.status();
        let shows_more = !changed.is_empty() && !matches!(action, Move::Mark(..)) && !is_at_start;
        let was_first = was_ready && status != Status::Ready;
        self.events.push(Event::Moved { action, changed, was_first });
        self.note_tried_flags();
        if shows_more {
            self.note_rehearsal(context);
        }
        if status.is_over() { self.finish(context) } else { self.save(context) }
    }

    /// A loss that is undone stays in the history, and what follows is a game of its own.
    pub(super) fn undo(&mut self, context: &Context) {
        let next_id = GameId(self.rng.random());
        let Some(session) = self.current_mut().filter(|session| session.can_undo()) else {
            return;
        };
        let (counted, had_undone) = (session.counts(), session.record().help.contains(&Help::Undo));
        let was_over = session.game.status().is_over();
        session.game.undo();
        if was_over {
            (session.id, session.save_state) = (next_id, SaveState::Nothing);
            session.game.inherit_moves();
        }
        session.enter(Phase::Playing, context.now);
        let is_help = !had_undone && session.record().help.contains(&Help::Undo);
        let helped = is_help.then_some(Event::Helped { help: Help::Undo, lost_rank: counted });
        if session.save_state == SaveState::Unfinished && !session.is_worth_keeping() {
            session.save_state = SaveState::Nothing;
            let emptied = session.stored(context.now);
            self.store(Change::Discard(emptied, context.timestamp));
        }
        self.events.push(Event::Undone);
        self.events.extend(helped);
        self.save(context);
    }

    pub(super) fn pause(&mut self, context: &Context) {
        let Some(session) = self.current_mut() else {
            return;
        };
        if let Phase::Searching(search) = &mut session.phase {
            search.pause_afterwards();
        } else if session.is_running() {
            session.enter(Phase::Paused, context.now);
            self.events.push(Event::PhaseChanged);
            self.save(context);
        }
    }

    pub(super) fn resume(&mut self, context: &Context) {
        if let Some(session) = self.current_mut().filter(|session| session.phase == Phase::Paused) {
            session.enter(Phase::Playing, context.now);
            self.events.push(Event::PhaseChanged);
        }
    }

    pub(super) fn tick(&mut self, context: &Context) {
        let running = self.current.as_ref().filter(|session| session.is_running());
        let seconds = running.map(|session| session.time(context.now).as_secs());
        if seconds.is_some_and(|seconds| seconds.is_multiple_of(SECONDS_BETWEEN_SAVES)) {
            self.save(context);
        }
    }
}

/// The marked start, if this move would open another cell first or cover the mark. The engine allows
/// both, since replays and stored games have such moves.
fn passed_over_start(game: &Game, action: Move) -> Option<Cell> {
    game.start_cell().filter(|&start| match action {
        Move::Open(cell) => cell != start,
        Move::Mark(cell, _) => cell == start && game.cell(cell) == CellState::Hidden,
        Move::Chord(_) => false,
    })
}
