//! What the demo page's worker calls: reading files, studies, training and defences.
//! `www/demo/worker` is the other side.

mod data;
mod defence;
mod reader;
mod simulate;
