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
    BlockedBySandbox(String),
    Output(io::Error),
    /// Some files failed, and their errors have already been printed.
    AlreadyPrinted {
        is_sandbox_error: bool,
    },
}

impl Failure {
    pub fn in_file(path: &Path, cause: &str) -> Self {
        Self::Work(format!("{}: {cause}", path.display()))
    }

    pub fn blocked_by_sandbox(path: &Path, cause: &str) -> Self {
        Self::BlockedBySandbox(format!("{}: {cause}", path.display()))
    }

    /// Prints its message. Returns whether the sandbox is the cause.
    pub fn print_message(&self) -> bool {
        let message = match self {
            Self::Usage(message) | Self::Work(message) | Self::BlockedBySandbox(message) => {
                message.clone()
            }
            Self::Output(error) => gettext("The output could not be written. {cause}")
                .fill(&[("cause", &error.worded())]),
            Self::AlreadyPrinted { is_sandbox_error } => return *is_sandbox_error,
        };
        print_error(&format!("saper-cli: {message}"));
        matches!(self, Self::BlockedBySandbox(_))
    }

    pub fn report(self) -> ExitCode {
        if self.print_message() {
            // Translators: a command follows on the next line.
            print_error(&gettext("This command opens the folders to it for one run:"));
            print_error(&sandbox::command_with_access());
        }
        if matches!(self, Self::Usage(_)) {
            // Translators: leave “saper-cli --help” as it is.
            print_error(&gettext("Try “saper-cli --help”."));
            return ExitCode::from(2);
        }
        ExitCode::FAILURE
    }
}

/// Replaces control characters, since the line may quote a file name with terminal escapes.
fn print_error(line: &str) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Keeps a name from breaking its line or steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
