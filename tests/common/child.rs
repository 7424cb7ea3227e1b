//! Runs a test again in a process of its own, which may be killed or given a faulty file system.

// Each test program uses some of these.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::{env, thread};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const FOLDER: &str = "SAPER_TEST_FOLDER";
const FAULTS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/faults.so");

/// In a child process, the folder that it works in.
pub fn child_folder() -> Option<PathBuf> {
    env::var_os(FOLDER).map(PathBuf::from)
}

/// Runs the calling test again in a process where a write past the size limit fails, not kills.
pub fn child(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env(FOLDER, folder.as_ref());
    command
}

/// A child with `faults.c` preloaded, which the environment then directs.
pub fn faulty_child(folder: impl AsRef<Path>) -> Command {
    static COMPILED: Once = Once::new();
    COMPILED.call_once(|| {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/faults.c");
        let compile = r#"cc -shared -fPIC -Wall -Wextra "$0" -o "$1.$$" -ldl && mv "$1.$$" "$1""#;
        let built = Command::new("sh").args(["-c", compile, source, FAULTS]).status();
        assert!(built.unwrap().success(), "faults.c does not compile");
    });
    let mut command = child(folder);
    command.env("LD_PRELOAD", FAULTS);
    command
}

/// Returns what the child wrote to standard error.
pub fn succeed(child: &mut Command) -> String {
    let output = child.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{errors}");
    errors
}

/// Binds the whole process, so it is for a child.
pub fn limit_file_size(bytes: Option<u64>) {
    let limit = getrlimit(Resource::Fsize);
    setrlimit(Resource::Fsize, Rlimit { current: bytes.or(limit.maximum), ..limit }).unwrap();
}
