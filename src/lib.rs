//! Recognise people by how they move the mouse.
//!
//! An [`observe::Observer`] turns events into a [`profile::Sample`]. A [`matcher::Matcher`] sets
//! a sample against a [`gallery::Template`]. A live page, a server, a replay, training and the
//! command line all go that one way.
//!
//! ```
//! # #[cfg(feature = "lab")] {
//! use cursorprint::dataset::Population;
//! use cursorprint::matcher::{Enrolment, Matcher, Policy};
//! use cursorprint::observe::{Observer, Span};
//! use cursorprint::verdict::Decision;
//!
//! let matcher = Matcher::from_bytes(include_bytes!("../models/sapimouse.cpm")).unwrap();
//! // Two sessions each of simulated people, who stand in for a page's events.
//! let sample = |person: usize, session: usize| {
//!     let mut observer = Observer::default();
//!     for event in &Population::default().person(person)[session].events {
//!         observer.push(event);
//!     }
//!     observer.sample(Span::Session)
//! };
//!
//! let template = matcher.enrol(None, &sample(0, 0), 1, Enrolment::default()).unwrap();
//! let decide = |sample| matcher.verify(&sample, &template, Policy::default()).decision;
//! assert_eq!(decide(sample(0, 1)), Decision::Accept);
//! assert_ne!(decide(sample(1, 1)), Decision::Accept);
//! # }
//! ```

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
pub mod file;
pub mod forest;
pub mod gallery;
#[cfg(feature = "guard")]
pub mod guard;
pub mod matcher;
pub mod model;
pub mod observe;
pub mod paper;
#[cfg(feature = "lab")]
mod parallel;
pub mod profile;
pub mod progress;
#[cfg(feature = "lab")]
pub mod report;
mod select;
#[cfg(feature = "service")]
pub mod service;
#[cfg(feature = "calibrate")]
pub mod train;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod typescript;
mod unicode;
pub mod verdict;
#[cfg(feature = "bindings")]
pub mod web;
