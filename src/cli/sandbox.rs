//! Helps with the Flatpak's sandbox, which hides the user's files unless a run is granted access.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::{env, fs};

const INFO: &str = "/.flatpak-info";

/// The value of a key in the sandbox's description of itself. `None` outside one.
fn info(key: &str) -> Option<String> {
    let info = fs::read_to_string(INFO).ok()?;
    let value = info.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    Some(value.unwrap_or_default().to_owned())
}

pub fn is_inside() -> bool {
    Path::new(INFO).exists()
}

/// Whether a file that is written there would exist only for the sandbox.
pub fn would_lose_file(path: &Path) -> bool {
    let (Some(granted), Ok(path)) = (info("filesystems"), std::path::absolute(path)) else {
        return false;
    };
    let real = path.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or(path);
    let mounts = fs::read_to_string("/proc/self/mountinfo").unwrap_or_default();
    let points = mounts.lines().filter_map(|line| line.split(' ').nth(4));
    let points = points.map(|point| point.replace("\\040", " "));
    let point = points.filter(|point| real.starts_with(point)).max_by_key(String::len);
    let point = point.unwrap_or_else(|| "/".into());
    let is_private = ["/", "/tmp", "/var/tmp", "/dev", "/dev/shm"].contains(&&*point)
        || Path::new(&point).parent() == Some(Path::new("/run/user"));
    is_private && !granted.split(';').any(|grant| grant.split(':').next() == Some(&point))
}

/// The current command line as a `flatpak run` command that grants access to its files' folders.
pub fn command_with_access() -> String {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    let mut folders = BTreeSet::new();
    for file in arguments.iter().skip(1).filter(|argument| !argument.starts_with('-')) {
        let folder = Path::new(file).parent().unwrap_or(Path::new(file));
        if folder.is_relative() {
            folders.insert("\"$PWD\"".to_owned());
        }
        // Flatpak takes no “..” in a path.
        if folder.components().any(|part| part == Component::ParentDir) {
            folders.insert(format!("\"$(realpath {})\"", quote(&folder.to_string_lossy())));
        } else if folder.is_absolute() {
            folders.insert(quote(&folder.to_string_lossy()));
        }
    }
    let grants = folders.iter().map(|folder| format!("--filesystem={folder}"));
    let program = ["--command=saper-cli".to_owned(), info("name").unwrap_or_default()];
    let words: Vec<String> =
        grants.chain(program).chain(arguments.iter().map(|argument| quote(argument))).collect();
    format!("flatpak run {}", words.join(" "))
}

fn quote(word: &str) -> String {
    let is_plain = |sign: char| sign.is_alphanumeric() || "-_./,".contains(sign);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
