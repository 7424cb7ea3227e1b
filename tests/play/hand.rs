//! A hand on a mouse, which reaches a [`Table`] as it does through the board.

use std::time::Duration;

use saper::engine::{Button, Buttons, Cell, Input, PointerAction, Record};
use saper::play::{Command, Event, LayoutRequest, MouseLog, MouseReport, Phase};

use crate::table::Table;

pub struct Hand {
    pub table: Table,
    /// Takes what the buttons do, and gives what the board makes of it.
    pub remap: fn(Input) -> Input,
    pub requested: Option<LayoutRequest>,
    position: (f32, f32),
    buttons: Buttons,
    log: MouseLog,
}

impl Hand {
    pub fn on(mut table: Table, record: Record) -> Self {
        table.send(Command::Start(record));
        Self::at(table)
    }

    fn at(table: Table) -> Self {
        let (buttons, log) = Default::default();
        Self { table, remap: |input| input, requested: None, position: (0.5, 0.5), buttons, log }
    }

    pub fn record(&self) -> Record {
        self.table.current().record().clone()
    }

    pub fn wait(&mut self, millis: u64) {
        self.table.context.now += Duration::from_millis(millis);
    }

    pub fn move_to(&mut self, position: (f32, f32)) {
        self.position = position;
        self.report(PointerAction::Motion, None);
    }

    pub fn press(&mut self, button: Button) {
        if !self.buttons.is_held(button) {
            let input = self.buttons.press(button);
            self.report(PointerAction::Press(button), input);
        }
    }

    pub fn release(&mut self, button: Button) {
        if self.buttons.is_held(button) {
            let input = self.buttons.release(button);
            self.report(PointerAction::Release(button), input);
        }
    }

    pub fn click(&mut self, button: Button, position: (f32, f32)) {
        self.move_to(position);
        self.press(button);
        self.release(button);
    }

    pub fn input(&mut self, input: Input, cell: Cell) {
        self.hand_over();
        self.send(Command::Input(input, cell));
    }

    /// Unlike the table's, it takes no time.
    pub fn send(&mut self, command: Command) {
        for event in self.table.play.handle(command, &self.table.context) {
            if let Event::LayoutRequested(request) = event {
                self.requested = Some(request);
            }
        }
        if *self.table.current().phase() == Phase::Paused {
            self.hand_over();
        }
        if !self.table.current().is_playable() {
            self.buttons = Buttons::default();
        }
    }

    /// Quits, and continues the game if it is unfinished.
    pub fn restart(mut self) -> Self {
        self.send(Command::Pause);
        if self.table.listed().is_empty() {
            return self;
        }
        let mut table = self.table.restart();
        table.send(Command::Continue(None));
        Self::at(table)
    }

    pub fn hand_over(&mut self) {
        let steps = self.log.take(self.table.context.now);
        self.table.play.handle(Command::Mouse(steps), &self.table.context);
    }

    fn report(&mut self, action: PointerAction, input: Option<Input>) {
        let (session, position) = (self.table.current(), self.position);
        if !session.is_playable() {
            return;
        }
        let index = |cells: f32| cells.floor() as isize as usize;
        let cell = session.game().grid().cell(index(position.0), index(position.1));
        let input = if cell.is_some() { input.map(self.remap) } else { input };
        let report = MouseReport { action, position, input, buttons: self.buttons };
        self.log.note(report, session.clock(), self.table.context.now);
        if let Some((input, cell)) = input.zip(cell) {
            self.input(input, cell);
        }
    }
}
