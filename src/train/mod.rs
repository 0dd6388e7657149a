//! Fitting models to sessions, and calibrating them to a site's templates.

mod accounts;
mod calibrate;
#[cfg(feature = "lab")]
mod circumstance;
mod claim;
mod error;
#[cfg(feature = "lab")]
mod fit;
#[cfg(feature = "lab")]
mod forests;
#[cfg(feature = "lab")]
pub mod lda;
#[cfg(feature = "lab")]
mod limits;
mod linear;
#[cfg(feature = "lab")]
mod material;
mod measure;
#[cfg(feature = "lab")]
mod people;
mod quantile;
#[cfg(feature = "lab")]
mod setup;
mod site;
#[cfg(feature = "lab")]
mod space;
#[cfg(feature = "lab")]
mod trials;

pub use calibrate::{Calibrated, Report, calibrate};
pub use error::TrainError;
pub use measure::{Measurement, Rate, Rates, measure};
#[cfg(feature = "guard")]
pub(crate) use {accounts::MOST_ACCOUNTS, measure::measure_at};
#[cfg(feature = "lab")]
pub use {
    circumstance::{Circumstance, UnknownCircumstance},
    fit::{TrainOptions, train},
    people::{Trainee, trainees},
    setup::{Setup, thinned},
    space::families,
};
