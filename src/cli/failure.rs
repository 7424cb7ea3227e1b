use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use gettextrs::gettext;
use saper::text::{Fill, Worded};

/// Why a command stopped, in the user's language.
pub enum Failure {
    Usage(String),
    Work(String),
    Output(io::Error),
}

impl Failure {
    pub fn in_file(path: &Path, cause: &str) -> Self {
        Self::Work(format!("{}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (message, advice, status) = match self {
            // Translators: leave “saper-cli --help” as it is.
            Self::Usage(message) => (message, Some(gettext("Try “saper-cli --help”.")), 2),
            Self::Work(message) => (message, None, 1),
            Self::Output(error) => {
                let message = gettext("The output could not be written. {cause}");
                (message.fill(&[("cause", &error.worded())]), None, 1)
            }
        };
        // A message may quote a file's name, which a terminal must not obey.
        let message = format!("saper-cli: {}", message.replace(char::is_control, "\u{fffd}"));
        for line in [message].into_iter().chain(advice) {
            // There is nowhere left to report that this failed.
            let _ = writeln!(io::stderr(), "{line}");
        }
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
