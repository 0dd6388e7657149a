//! Exports of the lab build: reading datasets, training, evaluation and defences.
