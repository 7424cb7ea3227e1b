//! Sums of times that a few long ones cannot sway.

/// A time of more than this many ceilings was an interruption, and no part of play.
const INTERRUPTION: f64 = 3.0;

/// The seconds that some moves of one kind took.
pub(super) struct Times {
    seconds: Vec<f64>,
    /// The longest time once the longest tenth, rounded up, is set aside.
    ceiling: f64,
}

impl Times {
    pub fn new(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let kept = seconds.len() - seconds.len().div_ceil(10);
        Self { ceiling: seconds[..kept].last().copied().unwrap_or_default(), seconds }
    }

    pub fn count(&self) -> usize {
        self.seconds.len()
    }

    /// The sum with every time cut to the ceiling.
    pub fn typical_sum(&self) -> f64 {
        self.typical().sum()
    }

    /// The sum with only the interruptions cut to the ceiling.
    pub fn sum(&self) -> f64 {
        let played =
            |&time: &f64| if time > INTERRUPTION * self.ceiling { self.ceiling } else { time };
        self.seconds.iter().map(played).sum()
    }

    /// The standard deviation of the typical times.
    pub fn spread(&self) -> f64 {
        let mean = self.typical_sum() / self.count() as f64;
        (self.typical().map(|time| (time - mean).powi(2)).sum::<f64>() / self.count() as f64).sqrt()
    }

    fn typical(&self) -> impl Iterator<Item = f64> {
        self.seconds.iter().map(|time| time.min(self.ceiling))
    }
}
