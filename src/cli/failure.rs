use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use gettextrs::gettext;
use saper::text::{Fill, Worded};

use crate::sandbox;

/// Why a command stopped, in the user's language.
pub enum Failure {
    Usage(String),
    Work(String),
    /// The Flatpak's sandbox hides the file or folder.
    Hidden(String),
    Output(io::Error),
    /// Some files failed, and their errors have already been printed.
    Told {
        is_hidden: bool,
    },
}

impl Failure {
    pub fn in_file(path: &Path, cause: &str) -> Self {
        Self::Work(format!("{}: {cause}", path.display()))
    }

    pub fn hidden(path: &Path, cause: &str) -> Self {
        Self::Hidden(format!("{}: {cause}", path.display()))
    }

    /// Prints its message. Returns whether the sandbox is the cause.
    pub fn tell(&self) -> bool {
        let message = match self {
            Self::Usage(message) | Self::Work(message) | Self::Hidden(message) => message.clone(),
            Self::Output(error) => gettext("The output could not be written. {cause}")
                .fill(&[("cause", &error.worded())]),
            Self::Told { is_hidden } => return *is_hidden,
        };
        say(&format!("saper-cli: {message}"));
        matches!(self, Self::Hidden(_))
    }

    pub fn report(self) -> ExitCode {
        if self.tell() {
            // Translators: a command follows on the next line.
            say(&gettext("This command opens the folders to it for one run:"));
            say(&sandbox::command_with_access());
        }
        if matches!(self, Self::Usage(_)) {
            // Translators: leave “saper-cli --help” as it is.
            say(&gettext("Try “saper-cli --help”."));
            return ExitCode::from(2);
        }
        ExitCode::FAILURE
    }
}

/// Replaces control characters, since the line may quote a file name with terminal escapes.
fn say(line: &str) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{}", line.replace(char::is_control, "\u{fffd}"));
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
