//! Files named on the command line, where `-` is a standard stream.

use std::io::{self, Write};
use std::path::Path;

use saper::formats::{self, Document, Format};
use saper::text::Worded;

use crate::failure::Failure;

pub fn read(path: &Path) -> Result<Document, Failure> {
    let document = if path == "-" {
        formats::read_stream(io::stdin().lock(), None)
    } else {
        formats::read_file(path)
    };
    document.map_err(|error| Failure::in_file(path, &error.worded()))
}

pub fn convert(from: &Path, to: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let document = read(from)?;
    let failure = |error: formats::FormatError| Failure::in_file(to, &error.worded());
    if to != "-" {
        return formats::write_file(&document, to).map_err(failure);
    }
    let format = if matches!(document, Document::Replay(_)) { Format::Rawvf } else { Format::Mine };
    Ok(out.write_all(&formats::write(&document, format).map_err(failure)?)?)
}
