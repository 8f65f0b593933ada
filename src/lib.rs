//! Solves, counts and exports chessboard placement puzzles: n queens, and any variant.
//!
//! A [`Puzzle`] is a few lines of the puzzle language, or a [`BuiltIn`] model. [`solve()`], [`count`] and
//! [`verify()`] give an answer to match on, and [`solutions`] is an iterator.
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
//! # The commands
//!
//! The command line is built on this API alone. Most verbs give a [`Report`], which serialises as its JSON.
//!
//! | Command | Library |
//! |---|---|
//! | `solve`, `--proof` | [`Puzzle::solve`], [`Puzzle::prove`] |
//! | `count`, `merge` | [`Puzzle::count`] with a [`Selection`], [`merge`] |
//! | `list`, `--sample` | [`Puzzle::list`] with a [`Selection`] |
//! | `verify` | [`Puzzle::verify`] |
//! | `explain` | [`Puzzle::explain`] |
//! | `deduce` | [`Puzzle::deduce`] with [`DeduceOptions`] |
//! | `generate` | [`PuzzleBuilder::generate`] with [`GenerateOptions`] |
//! | `compare` | [`Puzzle::compare`] with a [`Lineup`] |
//! | `export`, `decode` | [`export()`], [`Family`], [`Puzzle::decode`] |
//! | `draw`, `--svg`, `--style`, `--format` | [`Puzzle::givens`], and the methods of [`Placement`] |
//! | ranges, `--batch`, sheets | [`Batch`] |
//! | `--format value`, `data`, `bfile`, `--guess` | [`Puzzle::solve_by_formula`], [`Report::values`], [`Sequence`] |
//! | `--format markdown`, `latex` | [`Markup`], [`Batch::matrix`] |
//! | `models` | [`BuiltIn`] |
//! | engines, limits, progress and warnings | [`Options`] |
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `cli`, by default | the `peaceable` command |
//! | `cadical`, by default | the CaDiCaL engine, which needs a C++ compiler. It is left out under MSVC and WebAssembly |
//! | `bare` | no threads, files or processes, as under WebAssembly, where all but checkpoints, proofs and outside solvers works |
//!
//! # What is not promised
//!
//! These may differ between releases, and between runs on several threads: which solution comes back,
//! the order of solutions, the engine that `auto` picks, the helper variables of an export, and the
//! wording of messages.

/// Runs the Rust example of the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod analysis;
mod api;
mod backend;
mod bits;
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
mod verbs;
mod verify;

pub use api::{
    Attachment, Batch, Breach, BuiltIn, CellCount, Census, Compared, Count, Counted, Exported, Family, Forced, Guess,
    Member, Outcome, OutputFile, Part, Placement, Position, Puzzle, PuzzleBuilder, Report, Score, Selection, Sequence,
    Shard, Solutions, Status, Text, Tile, Verdict, Vocabulary, count, engines, export, merge, solutions, solve, verify,
    vocabulary,
};
pub use encode::{AmoEncoding, CardinalityEncoding};
pub use error::{Error, ErrorKind, Stop};
pub use export::ExportFormat;
pub use render::{Markup, PlacementFormat, Style};
pub use run::{CancelToken, Progress};
pub use solve::Options;
pub use verbs::{
    compare::{Lineup, Timing, Trial},
    deduce::DeduceOptions,
    explain::Culprit,
    export::ExportOptions,
    generate::{GenerateOptions, Vary},
    proof::{Evidence, ProofFolder},
};
