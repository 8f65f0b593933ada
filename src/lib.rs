//! Solves, counts and exports chessboard placement puzzles: n queens, and any variant.
//!
//! A [`Puzzle`] is a few lines of the puzzle language. [`solve`], [`count`], [`solutions`], [`verify`]
//! and [`export`] do what the commands do; `solutions` is `list`.
//!
//! ```
//! use peaceable::{Options, Outcome, Puzzle, Selection};
//!
//! let text = "param n = 8; board n x n; use queens; no attacks; queens = n";
//! let puzzle = Puzzle::builder(text).param("n", 6).build()?;
//!
//! let Outcome::Solved(placement) = peaceable::solve(&puzzle, &Options::new())? else { panic!("six queens fit") };
//! assert_eq!(placement.pieces().count(), 6);
//!
//! let counted = peaceable::count(&puzzle, &Selection::new(), &Options::new())?;
//! assert_eq!(counted.exact().map(ToString::to_string).as_deref(), Some("4"));
//! # Ok::<(), peaceable::Error>(())
//! ```
//!
//! Every placement that an engine finds has passed an independent verifier. A run that a limit stops
//! is an outcome, not an error, and claims nothing that is not proved.
//!
//! # What is not promised
//!
//! These may differ between releases, and between runs on several threads: which solution comes back,
//! the order of solutions, the engine that `auto` picks, the helper variables of an export, and the
//! wording of messages.

mod analysis;
mod api;
mod backend;
mod bits;
mod cli;
mod compile;
mod cpu;
mod encode;
mod engine;
mod error;
mod export;
mod files;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod limits;
mod model;
mod passes;
mod plan;
mod puzzle;
mod render;
mod run;
mod solve;
mod source;
mod special;
mod store;
mod symmetry;
mod syntax;
mod tally;
#[cfg(test)]
mod testing;
mod verify;

pub use api::{
    Breach, Census, Count, Counted, Outcome, Part, Placement, Position, Puzzle, PuzzleBuilder, Selection, Solutions,
    Verdict, count, export, solutions, solve, verify,
};
#[doc(hidden)]
pub use cli::command_line;
pub use encode::{AmoEncoding, CardinalityEncoding};
pub use error::{Error, ErrorKind, Stop};
pub use export::ExportFormat;
pub use run::CancelToken;
pub use solve::{Options, export::ExportOptions};
