//! The guard's rules, on simulated people. They show behaviour, not accuracy.
#![cfg(feature = "cli")]

mod account;
mod memory;
mod properties;
mod rules;
mod setups;
mod store;
mod stored;
