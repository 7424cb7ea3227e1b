use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The arguments are split at spaces.
pub fn cli(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saper-cli"));
    command.args(arguments.split_whitespace()).stdin(Stdio::null());
    command.env("LC_ALL", "C").env_remove("LANGUAGE").env_remove("CLICOLOR_FORCE");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub trait Run {
    fn input(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self;
    /// The standard output of a run that succeeds, with nothing on standard error.
    fn text(&mut self) -> String;
    /// The standard error of a run that ends with this status, with nothing on standard output.
    fn error(&mut self, status: i32) -> String;

    fn json(&mut self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

impl Run for Command {
    fn input(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes.as_ref()).unwrap();
        file.rewind().unwrap();
        self.stdin(file)
    }

    fn text(&mut self) -> String {
        let output = self.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{self:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn error(&mut self, status: i32) -> String {
        let output = self.output().unwrap();
        assert!(
            output.status.code() == Some(status) && output.stdout.is_empty(),
            "{self:?}: {output:?}"
        );
        String::from_utf8(output.stderr).unwrap()
    }
}
