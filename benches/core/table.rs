//! Prints results as the rows of a Markdown table, each as soon as it is known.

pub fn header() {
    print(["Work", "Saper", "Peer", "Target", "Result"]);
    print(["---"; 5]);
}

/// A time in milliseconds that should be at least `factor` times shorter than a peer's.
pub fn race(work: &str, ours: f64, (peer, theirs): (&str, f64), factor: f64) {
    let result = format!("{:.1}×, {}", theirs / ours, verdict(ours * factor <= theirs));
    let target = if factor > 1.0 { format!("{factor}× faster") } else { "faster".into() };
    print([work, &time(ours), &format!("{peer} {}", time(theirs)), &target, &result]);
}

/// A time in milliseconds that should stay under a limit.
pub fn within(work: &str, ours: f64, limit: f64) {
    alone(work, &time(ours), &format!("under {limit} ms"), ours < limit);
}

/// A figure with a target but no peer.
pub fn alone(work: &str, ours: &str, target: &str, met: bool) {
    print([work, ours, "", target, verdict(met)]);
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

/// Three significant digits.
fn time(milliseconds: f64) -> String {
    let decimals = (2.0 - milliseconds.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{milliseconds:.decimals$} ms")
}

fn print([work, ours, peer, target, result]: [&str; 5]) {
    println!("| {work:44} | {ours:17} | {peer:20} | {target:14} | {result:13} |");
}
