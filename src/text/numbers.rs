use std::time::Duration;

use gettextrs::{gettext, pgettext};

use super::Fill;

fn decimal_separator() -> String {
    // Translators: the sign between a number's whole part and its fraction.
    pgettext("decimal separator", ".")
}

pub fn has_decimal_comma() -> bool {
    decimal_separator() == ","
}

pub fn decimal(value: f64, places: usize) -> String {
    format!("{value:.places$}").replace('.', &decimal_separator())
}

pub fn percent(fraction: f64, places: usize) -> String {
    gettext("{number}%").fill(&[("number", &decimal(fraction * 100.0, places))])
}

/// A percentage to one decimal place. It reads 0% or 100% only if it is exactly that.
pub fn share(fraction: f64) -> String {
    if fraction > 0.0 && fraction < 1.0 { risk(fraction) } else { percent(fraction, 0) }
}

/// The chance of a mine in a cell that is not certain, which never reads as 0% or 100%.
pub fn risk(chance: f64) -> String {
    let tenths = (chance * 1000.0).round().clamp(1.0, 999.0);
    percent(tenths / 1000.0, usize::from(tenths % 10.0 != 0.0))
}

/// A game's time to the hundredth: in seconds, or from an hour on as a clock shows it.
pub fn seconds(time: Duration) -> String {
    let (whole, hundredths) = (time.as_secs(), time.subsec_millis() / 10);
    let with_fraction = |whole: String| format!("{whole}{}{hundredths:02}", decimal_separator());
    if whole >= 3600 {
        return with_fraction(clock(time));
    }
    // Translators: a time in seconds, such as “12.34 s”.
    gettext("{number} s").fill(&[("number", &with_fraction(whole.to_string()))])
}

/// A time that is an estimate or an average: to the tenth below ten seconds, else to the second.
pub fn rough_seconds(time: Duration) -> String {
    let tenths = (time.as_secs_f64() * 10.0).round();
    let places = usize::from(tenths < 100.0 && tenths % 10.0 != 0.0);
    // Translators: a time in seconds, such as “12.34 s”.
    gettext("{number} s").fill(&[("number", &decimal(tenths / 10.0, places))])
}

/// Solved 3BV for each click.
pub fn efficiency(ratio: f64) -> String {
    percent(ratio, 0)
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
    fn a_share_is_whole_or_none_only_if_it_is() {
        let shares = [0.0, 1e-5, 0.75, 249.0 / 250.0, 0.99999, 1.0].map(share);
        assert_eq!(shares, ["0%", "0.1%", "75%", "99.6%", "99.9%", "100%"]);
    }

    #[test]
    fn times_are_cut_and_never_rounded_up() {
        assert_eq!(seconds(Duration::from_millis(3079)), "3.07 s");
        assert_eq!(seconds(Duration::from_millis(3_599_999)), "3599.99 s");
        assert_eq!(seconds(Duration::from_millis(3_726_429)), "1:02:06.42");
        assert_eq!(clock(Duration::from_millis(59_999)), "0:59");
        assert_eq!(clock(Duration::from_secs(3725)), "1:02:05");
    }
}
