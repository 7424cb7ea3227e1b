use super::reach::Reach;
use super::{Cause, Step, Verdict, slip};
use crate::engine::{Cell, Game, Record, Status};
use crate::solver::{Budget, Chance, SolveError, Tracker, if_affordable};

/// Plays a game through while keeping up with what can be proven in it.
#[derive(Clone)]
pub(super) struct Reviewer<'a> {
    record: &'a Record,
    game: Game,
    tracker: Tracker,
    /// Made at the first guess that needs it.
    reach: Option<Reach>,
}

impl<'a> Reviewer<'a> {
    /// Begins after a record's first moves.
    pub fn after(record: &'a Record, moves: usize) -> Option<Self> {
        let game = Game::new(record.retried_from(moves)).ok()?;
        Some(Self { record, tracker: Tracker::new(&game.position()).ok()?, game, reach: None })
    }

    /// Plays the record's next move, and judges it if it opens anything.
    pub fn play(&mut self, index: usize, budget: &mut Budget) -> Result<Option<Step>, SolveError> {
        let timed = self.record.moves[index];
        let targets = self.game.targets(timed.action);
        let step =
            (!targets.is_empty()).then(|| self.judge(index, &targets, budget)).transpose()?;
        let changed = self.game.repeat(timed);
        let opened = self.game.numbers_in(&changed);
        self.tracker.open(&opened)?;
        if let Some(reach) = &mut self.reach {
            reach.open(&opened)?;
        }
        Ok(step.map(|step| Step { fatal: self.game.status() == Status::Lost, ..step }))
    }

    /// The sealed group of an undecided cell, if it has one; see [`Tracker::sealed_group`].
    pub fn sealed_group(
        &mut self,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Cell>>, SolveError> {
        self.tracker.analyse(budget)?;
        self.tracker.sealed_group(cell, budget)
    }

    fn judge(
        &mut self,
        index: usize,
        targets: &[Cell],
        budget: &mut Budget,
    ) -> Result<Step, SolveError> {
        let verdict = match self.game.start_cell() {
            Some(start) if targets == [start] => Verdict::Start,
            Some(start) => {
                // The start is marked for this move only, so later moves must not know it as safe.
                let mut promised = self.clone();
                promised.tracker.promise(start)?;
                promised.verdict(targets, budget)?
            }
            None if self.is_free_first_click(targets) => Verdict::Start,
            None => self.verdict(targets, budget)?,
        };
        let mut step = Step { index, verdict, fatal: false, meant: None };
        if step.is_mistake() && !self.record.pointer.is_empty() {
            // A proven mine is judged without an analysis, which may find more safe cells.
            if_affordable(self.tracker.analyse(budget))?;
            let is_safe = |cell| self.tracker.proven(cell) == Some(Chance::Safe);
            step.meant = slip::meant_cell(self.record, index, is_safe);
        }
        Ok(step)
    }

    fn verdict(&mut self, targets: &[Cell], budget: &mut Budget) -> Result<Verdict, SolveError> {
        let verdict = verdict_by_risk(&mut self.tracker, targets, budget)?;
        let (Verdict::NeedlessGuess { risk }, Some(layout)) = (verdict, self.game.layout()) else {
            return Ok(verdict);
        };
        let mut guessed = targets.to_vec();
        guessed.retain(|&cell| self.tracker.is_undecided(cell));
        let reach = self.reach.get_or_insert_with(|| Reach::from(&self.tracker));
        let is_early = if_affordable(reach.decides_any(&guessed, layout, budget))? == Some(false);
        Ok(if is_early { Verdict::EarlyGuess { risk } } else { verdict })
    }

    /// Other programs do not record a start cell, but keep the first click safe all the same.
    fn is_free_first_click(&self, targets: &[Cell]) -> bool {
        self.game.status() == Status::Ready
            && self.game.record().board.as_ref().is_some_and(|board| {
                board.opened.is_empty()
                    && board.flagged.is_empty()
                    && !targets.iter().any(|&cell| board.layout.is_mine(cell))
            })
    }
}

fn verdict_by_risk(
    tracker: &mut Tracker,
    targets: &[Cell],
    budget: &mut Budget,
) -> Result<Verdict, SolveError> {
    if targets.iter().all(|&cell| tracker.proven(cell) == Some(Chance::Safe)) {
        return Ok(Verdict::Safe);
    } else if targets.iter().any(|&cell| tracker.proven(cell) == Some(Chance::Mine)) {
        return Ok(Verdict::ProvenMine);
    }
    let Some(analysis) = if_affordable(tracker.analyse(budget))? else {
        return Ok(Verdict::Unknown);
    };
    let chances = targets.iter().filter_map(|&cell| analysis.chance(cell));
    let worst = chances.max_by(|left, right| left.probability().total_cmp(&right.probability()));
    let risk = match worst {
        Some(Chance::Safe) | None => return Ok(Verdict::Safe),
        Some(Chance::Mine) => return Ok(Verdict::ProvenMine),
        Some(Chance::Risk(risk)) => risk,
    };
    let forced = |cause| Verdict::ForcedGuess { risk, best: analysis.lowest_risk(), cause };
    if analysis.safe_cells().next().is_none() {
        return Ok(forced(Cause::NothingSafe));
    }
    for &cell in targets.iter().filter(|&&cell| analysis.chance(cell) != Some(Chance::Safe)) {
        match if_affordable(tracker.sealed_group(cell, budget))? {
            Some(Some(_)) => {}
            Some(None) => return Ok(Verdict::NeedlessGuess { risk }),
            None => return Ok(Verdict::Unknown),
        }
    }
    Ok(forced(Cause::WaitingCannotHelp))
}
