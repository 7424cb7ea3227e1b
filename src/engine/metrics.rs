use std::time::Duration;

/// How well a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metrics {
    pub time: Duration,
    pub bbbv: usize,
    /// The part of the 3BV that was cleared: all of it in a win.
    pub bbbv_cleared: usize,
    pub clicks: usize,
}

impl Metrics {
    /// `None` for a game that took no time.
    pub fn bbbv_per_second(&self) -> Option<f64> {
        (!self.time.is_zero()).then(|| self.bbbv_cleared as f64 / self.time.as_secs_f64())
    }

    /// 3BV cleared for each click; chording can take it above 1.
    pub fn efficiency(&self) -> Option<f64> {
        (self.clicks > 0).then(|| self.bbbv_cleared as f64 / self.clicks as f64)
    }
}
