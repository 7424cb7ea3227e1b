use crate::engine::{Mode, Params, Record, SizeLimit};

/// The games that are compared with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Category {
    pub params: Params,
    pub mode: Mode,
}

impl Category {
    /// A key that sorts by size, then mines, then mode.
    pub fn order(&self) -> impl Ord + use<> {
        let grid = self.params.grid();
        (grid.area(), grid.width(), self.params.mines(), self.mode as u8)
    }

    pub fn of(record: &Record) -> Self {
        Self { params: record.params, mode: record.mode }
    }

    pub(super) fn key(self) -> String {
        format!("{} {}", self.params, self.mode.name())
    }

    pub(super) fn from_key(key: &[u8]) -> Option<Self> {
        let (params, mode) = str::from_utf8(key).ok()?.split_once(' ')?;
        let params = Params::parse(params, SizeLimit::Large).ok()?;
        let category = Self { params, mode: Mode::from_name(mode)? };
        (category.key().as_bytes() == key).then_some(category)
    }
}
