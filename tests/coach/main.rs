mod advice;
mod moves;
mod scripted;

use saper::coach::Breakdown;
use saper::engine::Record;
use saper::solver::Cancel;

fn broken_down(record: &Record) -> Breakdown {
    Breakdown::of_record(record, &Cancel::default()).unwrap()
}
