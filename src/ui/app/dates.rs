//! Days and times of day, as the player's calendar and clock have them.

use std::time::Duration;

use gettextrs::pgettext;
use gtk::prelude::*;
use gtk::{gio, glib};
use saper::engine::Day;
use saper::formats::Date;

const DAY_SECONDS: i64 = 24 * 60 * 60;
const DESKTOP_SCHEMA: &str = "org.gnome.desktop.interface";
const CLOCK_KEY: &str = "clock-format";

pub fn today() -> Day {
    glib::DateTime::now_local().map_or(Day(0), |now| day_of(&now))
}

pub fn day_of(date: &glib::DateTime) -> Day {
    Day((date.to_unix() + date.utc_offset().as_seconds()).div_euclid(DAY_SECONDS) as i32)
}

/// `None` outside the years 1 to 9999.
pub fn date_of(day: Day) -> Option<glib::DateTime> {
    glib::DateTime::from_unix_utc(i64::from(day.0) * DAY_SECONDS).ok()
}

pub fn time_until_tomorrow() -> Option<Duration> {
    let now = glib::DateTime::now_local().ok()?;
    let (year, month, day) = now.add_days(1).ok()?.ymd();
    let midnight = glib::DateTime::from_local(year, month, day, 0, 0, 0.0).ok()?;
    midnight.difference(&now).as_microseconds().try_into().ok().map(Duration::from_micros)
}

/// Empty for a date that is out of range.
pub fn format(date: Option<&glib::DateTime>, pattern: &str) -> String {
    date.and_then(|date| date.format(pattern).ok()).unwrap_or_default().into()
}

pub fn long_date(day: Day) -> String {
    // Translators: a pattern of g_date_time_format(), for “29 December 2026”.
    format(date_of(day).as_ref(), &pgettext("date", "%-d %B %Y"))
}

/// The day on which a replay was played.
pub fn of_replay(date: &Date) -> String {
    let known = match date {
        Date::Moment(moment) => glib::DateTime::from_unix_local(moment.as_second()),
        Date::Local(local) => {
            let (year, month, day) =
                (local.year().into(), local.month().into(), local.day().into());
            glib::DateTime::from_utc(year, month, day, 0, 0, 0.0)
        }
        Date::Stated(text) => return text.clone(),
    };
    known.map_or_else(|_| date.to_string(), |known| long_date(day_of(&known)))
}

/// Seconds since 1970.
pub fn now() -> i64 {
    glib::real_time() / 1_000_000
}

/// Without the year, if that is this one.
pub fn short_date(day: Day) -> String {
    let year = |day| date_of(day).map(|date| date.year());
    let pattern = if year(day) == year(today()) {
        // Translators: a pattern of g_date_time_format(), for “29 Dec”.
        pgettext("date", "%-d %b")
    } else {
        // Translators: a pattern of g_date_time_format(), for “29 Dec 2026”.
        pgettext("date", "%-d %b %Y")
    };
    format(date_of(day).as_ref(), &pattern)
}

/// The date of a moment in seconds since 1970, in the locale's digits and order.
pub fn date_at(timestamp: i64) -> String {
    format(glib::DateTime::from_unix_local(timestamp).ok().as_ref(), "%x")
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClockFormat {
    TwelveHours,
    #[default]
    TwentyFourHours,
}

impl ClockFormat {
    /// The one chosen for the desktop, or else the locale's.
    pub async fn preferred() -> Self {
        let is_sandboxed = std::env::var_os("FLATPAK_ID").is_some();
        let chosen = if is_sandboxed { from_portal().await } else { from_desktop() };
        let has_twelve = match chosen.as_ref().and_then(glib::Variant::str) {
            Some(chosen) => chosen == "12h",
            None => {
                let evening = glib::DateTime::from_utc(2000, 1, 1, 23, 0, 0.0).ok();
                format(evening.as_ref(), "%X").contains("11")
            }
        };
        if has_twelve { Self::TwelveHours } else { Self::TwentyFourHours }
    }

    pub fn time_at(self, timestamp: i64) -> String {
        let time = glib::DateTime::from_unix_local(timestamp).ok();
        match self {
            // Some locales have no words for the halves of the day.
            Self::TwelveHours if !format(time.as_ref(), "%p").is_empty() => {
                format(time.as_ref(), "%-l:%M %p")
            }
            _ => format(time.as_ref(), "%R"),
        }
    }
}

/// Only a choice counts. The key's default just follows the language, and the locale says it better.
fn from_desktop() -> Option<glib::Variant> {
    let schema = gio::SettingsSchemaSource::default()?.lookup(DESKTOP_SCHEMA, true)?;
    let settings = gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None);
    schema.has_key(CLOCK_KEY).then(|| settings.user_value(CLOCK_KEY))?
}

async fn from_portal() -> Option<glib::Variant> {
    const PATIENCE_MS: i32 = 2000;
    let answer = gio::Application::default()?.dbus_connection()?.call_future(
        Some("org.freedesktop.portal.Desktop"),
        "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Settings",
        "ReadOne",
        Some(&(DESKTOP_SCHEMA, CLOCK_KEY).to_variant()),
        None,
        gio::DBusCallFlags::NO_AUTO_START,
        PATIENCE_MS,
    );
    answer.await.ok()?.try_child_value(0)?.as_variant()
}
