use std::fmt::{Display, Write};

/// Fills the `{named}` placeholders of a translated message.
pub trait Fill {
    /// Works in one pass, so braces in a value, such as a player's name, stay as they are.
    fn fill(&self, values: &[(&str, &dyn Display)]) -> String;
}

impl Fill for str {
    fn fill(&self, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.split('{');
        let mut filled = String::with_capacity(self.len());
        filled.extend(pieces.next());
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| {
                Some((values.iter().find(|(known, _)| *known == name)?.1, rest))
            });
            // Writing to a string cannot fail.
            let _ = match known {
                Some((value, rest)) => write!(filled, "{value}{rest}"),
                None => write!(filled, "{{{piece}"),
            };
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text() {
        let filled = "{name} won {n} {other}".fill(&[("name", &"{n} %s <b>"), ("n", &3)]);
        assert_eq!(filled, "{n} %s <b> won 3 {other}");
    }
}
