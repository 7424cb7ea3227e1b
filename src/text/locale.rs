use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use gettextrs::LocaleCategory;

use crate::bundled;

const DOMAIN: &str = "saper";

macro_rules! catalogue {
    ($language:literal) => {
        (
            concat!($language, "/LC_MESSAGES/saper.mo"),
            include_bytes!(concat!(env!("OUT_DIR"), "/", $language, ".mo")),
        )
    };
}

const CATALOGUES: &[(&str, &[u8])] = &[catalogue!("mk"), catalogue!("pl")];

/// Switches to the user's language. Call it first in `main`, before any thread starts.
pub fn init() {
    // SAFETY: no other thread is running that could read the locale or the environment meanwhile.
    #[allow(unsafe_code)]
    unsafe {
        // If one variable names a missing locale, `setlocale` ignores them all, here and in GTK. So
        // such variables are removed.
        if gettextrs::setlocale(LocaleCategory::LcAll, "").is_none() {
            for (name, locale) in env::vars_os().filter(|(name, _)| names_locale(name)) {
                if gettextrs::setlocale(LocaleCategory::LcAll, locale.into_encoded_bytes())
                    .is_none()
                {
                    env::remove_var(name);
                }
            }
            gettextrs::setlocale(LocaleCategory::LcAll, "");
        }
    }
    if let Err(error) = bind_catalogues() {
        eprintln!("saper: translations are not available: {error}");
    }
}

fn names_locale(variable: &OsStr) -> bool {
    variable == "LANG" || variable.as_encoded_bytes().starts_with(b"LC_")
}

fn bind_catalogues() -> std::io::Result<()> {
    let has_any = |folder: &PathBuf| CATALOGUES.iter().any(|(name, _)| folder.join(name).exists());
    match bundled::installed("locale").filter(has_any) {
        Some(folder) => load(&folder),
        None => load(bundled::unpack(CATALOGUES)?.as_ref()),
    }
}

/// The folder may be deleted afterwards.
fn load(folder: &Path) -> std::io::Result<()> {
    gettextrs::bindtextdomain(DOMAIN, folder)?;
    gettextrs::bind_textdomain_codeset(DOMAIN, "UTF-8")?;
    gettextrs::textdomain(DOMAIN)?;
    // No catalogue has this message, so looking it up loads the catalogues of all the user's
    // languages. They then stay in memory.
    gettextrs::gettext(DOMAIN);
    Ok(())
}
