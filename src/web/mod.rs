//! Exports for JavaScript. Cargo features choose what a build holds.

#[cfg(any(feature = "web", feature = "server"))]
mod convert;
#[cfg(feature = "collect")]
mod dom;
#[cfg(feature = "web")]
mod engine;
#[cfg(feature = "web")]
mod gallery;
#[cfg(feature = "server")]
mod guard;
#[cfg(all(feature = "web", feature = "lab"))]
mod lab;
#[cfg(feature = "collect")]
mod listener;
#[cfg(feature = "collect")]
mod packing;
#[cfg(feature = "collect")]
mod recorder;
#[cfg(feature = "collect")]
mod timeline;
#[cfg(feature = "collect")]
mod tracker;
#[cfg(feature = "server")]
mod verifier;

// The standard allocator would be a twentieth of the script that sites embed.
#[cfg(all(target_family = "wasm", not(feature = "lab")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
