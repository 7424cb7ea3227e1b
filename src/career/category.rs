use crate::engine::{Mode, Params, Record, SizeLimit};

/// The games that are compared with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Category {
    pub params: Params,
    pub mode: Mode,
}

impl Category {
    /// A key that sorts by size, then mines, then mode.
    pub fn order(&self) -> u64 {
        const BASE: u64 = 1 << 14;
        let grid = self.params.grid();
        let digits = [grid.area(), grid.width(), self.params.mines()];
        let key = digits.into_iter().fold(0, |key, digit| key * BASE + digit as u64);
        key * Mode::WITH_GRADES.len() as u64
            + Mode::WITH_GRADES.partition_point(|&mode| mode < self.mode) as u64
    }

    pub fn of(record: &Record) -> Self {
        Self { params: record.params, mode: record.mode }
    }

    pub fn key(self) -> String {
        format!("{} {}", self.params, self.mode.key())
    }

    pub fn from_key(key: &[u8]) -> Option<Self> {
        let (params, mode) = str::from_utf8(key).ok()?.split_once(' ')?;
        let params = Params::parse(params, SizeLimit::Large).ok()?;
        let category = Self { params, mode: Mode::from_key(mode)? };
        (category.key().as_bytes() == key).then_some(category)
    }
}
