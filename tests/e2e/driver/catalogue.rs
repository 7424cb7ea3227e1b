use std::path::Path;

use saper::text::Fill;

/// The messages of a PO file, each English form with each of its translations.
pub(super) struct Catalogue(Vec<(String, String)>);

impl Catalogue {
    pub fn load(language: &str) -> Self {
        let mut pairs = Vec::new();
        if language != "en" {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("po/{language}.po"));
            for message in polib::po_file::parse(&path).unwrap().messages() {
                let english = [Ok(message.msgid()), message.msgid_plural()];
                let forms = message.msgstr_plural().cloned();
                let forms = forms.unwrap_or_else(|_| vec![message.msgstr().unwrap().into()]);
                for english in english.into_iter().flatten() {
                    let forms = forms.iter().filter(|form| !form.is_empty());
                    pairs.extend(forms.map(|form| (spoken(english), spoken(form))));
                }
            }
        }
        Self(pairs)
    }

    /// What an English text, with its placeholders filled in, may read as: there is more than one
    /// answer if it has plural forms or contexts. A text that is no message stays as it is.
    pub fn translate(&self, text: &str) -> Vec<String> {
        let exact = self.0.iter().filter(|(english, _)| english == text);
        let mut readings: Vec<_> = exact.map(|(_, translation)| translation.clone()).collect();
        if !readings.is_empty() {
            return readings;
        }
        for (english, translation) in &self.0 {
            let Some(values) = placeholders(english, text) else { continue };
            let mut filled = vec![translation.clone()];
            for (name, value) in values {
                let values = if value == text { Vec::new() } else { self.translate(value) };
                let fill = |template: &String| {
                    values.iter().map(|value| template.fill(&[(name, value)])).collect::<Vec<_>>()
                };
                filled = filled.iter().flat_map(fill).collect();
            }
            readings.extend(filled);
        }
        if readings.is_empty() { vec![text.into()] } else { readings }
    }
}

/// A label without the underscore of its mnemonic.
fn spoken(label: &str) -> String {
    if label.contains('{') { label.into() } else { label.replacen('_', "", 1) }
}

/// The values that turn a template with `{named}` placeholders into the text.
fn placeholders<'a>(template: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let Some((literal, rest)) = template.split_once('{') else {
        return (template == text).then(Vec::new);
    };
    let (text, (name, rest)) = (text.strip_prefix(literal)?, rest.split_once('}')?);
    (1..=text.len()).filter(|end| text.is_char_boundary(*end)).find_map(|end| {
        let mut values = placeholders(rest, &text[end..])?;
        values.push((name, &text[..end]));
        Some(values)
    })
}
