//! Listeners and exports for the browser.
