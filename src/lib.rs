//! Recognise people by how they move the mouse.
//!
//! A live page, a replay, training and the command line all push the same [`event::Event`]
//! through the same code.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "lab")]
pub mod dataset;
pub mod event;
#[cfg(feature = "web")]
pub mod web;
