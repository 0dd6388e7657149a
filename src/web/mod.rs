//! Listeners and exports for the browser.

#[cfg(feature = "lab")]
mod lab;
