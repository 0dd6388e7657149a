//! The method of "Exploring Mouse-Based User Identification", whole and apart: 22 features of
//! each window, and a random forest's votes on them.

mod features;
#[cfg(feature = "lab")]
mod fit;
mod model;
mod moments;
mod windows;

#[cfg(feature = "lab")]
pub use features::describe;
pub use features::{COUNT, Extractor, NAMES, uses};
#[cfg(feature = "lab")]
pub use fit::table;
pub use model::PaperModel;
pub use windows::Windows;
