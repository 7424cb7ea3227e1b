//! What the kernel counts for a running program.

use std::time::Duration;
use std::{fs, thread};

use crate::driver::App;

fn read(app: &App, file: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{file}", app.pid())).unwrap()
}

fn status(app: &App, field: &str) -> f64 {
    let status = read(app, "status");
    let value = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    value.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn resident_megabytes(app: &App) -> f64 {
    status(app, "VmRSS:") / 1024.0
}

/// How often the main thread has gone to sleep, and so how often it was woken.
pub fn wakeups(app: &App) -> f64 {
    status(app, "voluntary_ctxt_switches:")
}

/// Exact while the thread sleeps.
pub fn main_thread_milliseconds(app: &App) -> f64 {
    read(app, "schedstat").split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
}

/// The main thread's CPU time once it is not in the middle of a frame, such as the clock's.
pub fn main_thread_at_rest(app: &App) -> f64 {
    once_steady(10, 0.0, || main_thread_milliseconds(app))
}

/// The same once it has slept for longer than a worker or the next frame takes to come.
pub fn main_thread_when_idle(app: &App) -> f64 {
    once_steady(80, 0.0, || main_thread_milliseconds(app))
}

/// Reads a count until it grows by no more than `tolerance` in so many milliseconds.
fn once_steady(milliseconds: u64, tolerance: f64, read: impl Fn() -> f64) -> f64 {
    let mut before = read();
    loop {
        thread::sleep(Duration::from_millis(milliseconds));
        let now = read();
        if now - before <= tolerance {
            return now;
        }
        before = now;
    }
}

/// User and system time of all threads, which the kernel gives in hundredths of a second.
fn cpu_milliseconds(app: &App) -> f64 {
    let stat = read(app, "stat");
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
}

/// Waits until the program has all but stopped working, and returns its CPU time so far.
pub fn settle(app: &App) -> f64 {
    app.sync();
    once_steady(300, 10.0, || cpu_milliseconds(app))
}

pub fn cpu_time_of(app: &App, work: impl FnOnce()) -> f64 {
    let before = settle(app);
    work();
    settle(app) - before
}
