//! Recognise people by how they move the mouse.
//!
//! A live page, a replay, training and the command line all push the same [`event::Event`]
//! through the same code. Start at [`model::Recogniser`].

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "lab")]
pub mod dataset;
#[cfg(feature = "lab")]
pub mod defence;
#[cfg(feature = "lab")]
pub mod eval;
pub mod event;
pub mod features;
pub mod forest;
pub mod model;
#[cfg(feature = "lab")]
mod parallel;
pub mod progress;
#[cfg(feature = "lab")]
pub mod report;
#[cfg(feature = "web")]
pub mod web;
