//! `peaceable._native`: the library's public API for the classes in `python/peaceable`, which users see instead.

mod arguments;
mod batch;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod errors;
mod job;
mod keywords;
mod values;
mod verbs;

#[pyo3::pymodule]
mod _native {
    use std::{ffi::OsString, path::PathBuf};

    use peaceable::{BuiltIn, Error, Text};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        job::Job,
        values::{Placement, Puzzle, Report},
        verbs::{
            build, clauses, compare, count, decode, deduce, explain, export, export_files, generate, merge, optimum,
            solutions, solve, verify,
        },
    };
    use crate::{errors::Raising, keywords::Keywords, values::Named};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `peaceable` command, and gives its exit code.
    #[pyfunction]
    fn main(arguments: Vec<OsString>) -> u8 {
        crate::cli::main(arguments)
    }

    #[pyfunction]
    fn engines() -> Vec<&'static str> {
        peaceable::engines()
    }

    /// Each built-in model's name and summary.
    #[pyfunction]
    fn models() -> Vec<(&'static str, &'static str)> {
        BuiltIn::ALL.iter().map(|model| (model.name, model.summary())).collect()
    }

    #[pyfunction]
    fn model(name: &str) -> Raising<Named> {
        Ok(BuiltIn::named(name).map(|model| (model.name.into(), model.text.into()))?)
    }

    /// Reads a file in whichever encoding it was saved.
    #[pyfunction]
    fn read(py: Python<'_>, path: PathBuf) -> Raising<Named> {
        Ok(py.detach(|| Text::read(&path)).map(|text| (text.name(), text.as_str().into()))?)
    }

    /// A job that panics, for the test of what the caller then sees.
    #[pyfunction]
    fn panic(keywords: Keywords<'_>) -> Raising<Job> {
        Job::of(keywords, |_| -> Result<bool, Error> { panic!("on purpose") })
    }
}
