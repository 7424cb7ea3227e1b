use std::time::Duration;

use gettextrs::{gettext, pgettext};

use super::Fill;

pub fn decimal(value: f64, places: usize) -> String {
    // Translators: the sign between a number's whole part and its fraction.
    format!("{value:.places$}").replace('.', &pgettext("decimal separator", "."))
}

pub fn percent(fraction: f64, places: usize) -> String {
    gettext("{number}%").fill(&[("number", &decimal(fraction * 100.0, places))])
}

/// The chance of a mine in a cell that is not certain, which never reads as 0% or 100%.
pub fn risk(chance: f64) -> String {
    let tenths = (chance * 1000.0).round().clamp(1.0, 999.0);
    percent(tenths / 1000.0, usize::from(tenths % 10.0 != 0.0))
}

/// A game's time to the hundredth.
pub fn seconds(time: Duration) -> String {
    let hundredths = (time.as_millis() / 10) as f64;
    // Translators: a time in seconds, such as “12.34 s”.
    gettext("{number} s").fill(&[("number", &decimal(hundredths / 100.0, 2))])
}

/// A running clock's face.
pub fn clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_risk_never_reads_as_certain() {
        let risks = [1e-300, 0.0004, 0.125, 0.5, 0.9996, 1.0 - 1e-15].map(risk);
        assert_eq!(risks, ["0.1%", "0.1%", "12.5%", "50%", "99.9%", "99.9%"]);
    }

    #[test]
    fn times_are_cut_and_never_rounded_up() {
        assert_eq!(seconds(Duration::from_millis(3079)), "3.07 s");
        assert_eq!(clock(Duration::from_millis(59_999)), "0:59");
        assert_eq!(clock(Duration::from_secs(3725)), "1:02:05");
    }
}
