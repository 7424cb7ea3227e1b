//! The 95% confidence interval of a win rate.

/// Wilson's interval. Unlike the usual ±2σ, it is still valid when all games or none are won.
pub fn wilson_interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let shown = |wins, games| wilson_interval(wins, games).map(|bound| format!("{bound:.4}"));
        assert_eq!(shown(40, 100), ["0.3094", "0.4980"]);
        assert_eq!(shown(0, 10), ["0.0000", "0.2775"]);
    }
}
