//! The store, through its public interface and on real files.

mod daily;
mod damage;
mod fixture;
mod games;
mod history;
mod mishaps;
#[path = "../common/permissions.rs"]
mod permissions;
#[path = "../common/seeded.rs"]
mod seeded;
mod support;
