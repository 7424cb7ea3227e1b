//! The store, through its public interface and on real files.

mod daily;
mod damage;
mod fixture;
mod games;
mod history;
mod mishaps;
mod support;
