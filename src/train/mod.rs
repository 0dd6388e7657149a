//! Fitting models to sessions, and calibrating them to a site.

mod calibrate;
mod circumstance;
mod error;
mod evidence;
mod fit;
mod judge;
pub mod lda;
mod linear;
mod logistic;
mod material;
mod parameters;
mod people;
mod setup;
mod space;
mod trials;

pub use calibrate::calibrate;
pub use circumstance::{Circumstance, UnknownCircumstance};
pub use error::TrainError;
pub use fit::{TrainOptions, train};
pub use people::{Trainee, trainees};
pub use setup::{Setup, thinned};
pub use space::families;
