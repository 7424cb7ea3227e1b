//! Measures the window beside GNOME Mines, on the same Xvfb set-up and renderer.
//!
//! Arguments choose among `launch`, `memory`, `large`, `frames`, `moves`, `rest`, `games` and
//! `statistics`.

mod alone;
mod beside;
#[path = "../../tests/e2e/driver/mod.rs"]
mod driver;
#[path = "../../tests/screenshots/games.rs"]
mod games;
mod history;
mod large;
mod process;
#[path = "../../tests/common/storing.rs"]
mod storing;

fn main() {
    let chosen: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let benchmarks: [(&str, fn()); 8] = [
        ("launch", beside::launch),
        ("memory", beside::memory),
        ("large", beside::large_board),
        ("frames", large::frames),
        ("moves", alone::moves),
        ("rest", alone::rest),
        ("games", alone::many_games),
        ("statistics", history::statistics),
    ];
    for name in &chosen {
        assert!(benchmarks.iter().any(|(known, _)| known == name), "no benchmark is called {name}");
    }
    for (name, benchmark) in benchmarks {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            benchmark();
        }
    }
}

fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}
