//! The store, through its public interface and on real files.

mod backup;
#[path = "../common/child.rs"]
mod child;
mod daily;
mod damage;
mod fixture;
mod fixture_7;
mod games;
mod history;
mod import;
mod migration;
mod mishaps;
#[path = "../common/permissions.rs"]
mod permissions;
mod players;
mod replacement;
mod salvage;
#[path = "../common/seeded.rs"]
mod seeded;
mod sharing;
#[path = "../common/storing.rs"]
mod storing;
mod support;
