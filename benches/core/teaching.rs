use saper::learn::{ExerciseRequest, Lesson, Level};
use saper::solver::Cancel;

use crate::measure::Times;
use crate::{Outcome, table};

const EXERCISES: u64 = 100;

pub fn exercises() -> Outcome {
    for lesson in Lesson::all() {
        for (level, name) in [(Level::Plain, "plain"), (Level::Crowded, "crowded")] {
            let times = Times::of(0..EXERCISES, |seed| {
                let order = ExerciseRequest::Lesson { lesson, level, facing: seed as usize, seed };
                Ok(order.prepare(&Cancel::default()).ok_or("none was found")?)
            })?;
            let work = format!("A {name} exercise of {}", lesson.id());
            table::within(&format!("{work}, median"), times.median(), 100.0);
            table::within(&format!("{work}, slowest of {EXERCISES}"), times.longest(), 1000.0);
        }
    }
    Ok(())
}
