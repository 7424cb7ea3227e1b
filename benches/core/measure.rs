use std::hint::black_box;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::time::{ClockId, clock_gettime};

use crate::Outcome;

/// CPU times in milliseconds, shortest first.
pub struct Times(Vec<f64>);

impl Times {
    /// Times `work` on each input.
    pub fn of<I, T>(
        inputs: impl IntoIterator<Item = I>,
        mut work: impl FnMut(I) -> Outcome<T>,
    ) -> Outcome<Self> {
        // The process's clock, so that work handed to another thread would still count.
        let now = || clock_gettime(ClockId::CLOCK_PROCESS_CPUTIME_ID).map(Duration::from);
        let mut times = Vec::new();
        for input in inputs {
            let before = now()?;
            black_box(work(black_box(input))?);
            times.push((now()? - before).as_secs_f64() * 1e3);
        }
        times.sort_by(f64::total_cmp);
        Ok(Self(times))
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub fn longest(&self) -> f64 {
        self.percentile(100)
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100) - 1]
    }
}

/// The CPU time of all the child processes that have ended, in milliseconds.
pub fn children_time() -> Outcome<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3)
}

/// The most memory that this program has held so far.
pub fn peak_megabytes() -> Outcome<f64> {
    // getrusage would include what cargo held before it became this program.
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.ok_or("the kernel reports no peak memory")?.trim().parse::<f64>()? * 1024.0 / 1e6)
}

/// Makes the present memory the peak.
pub fn forget_peak() -> Outcome {
    Ok(std::fs::write("/proc/self/clear_refs", "5")?)
}
