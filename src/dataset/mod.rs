//! Readers, writers and the simulator.
