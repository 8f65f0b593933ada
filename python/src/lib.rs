//! The native module of the Python package.

#[path = "../../src/cli/mod.rs"]
mod cli;

/// Runs the `peaceable` command, and gives its exit code.
#[pyo3::pyfunction]
fn main(arguments: Vec<std::ffi::OsString>) -> u8 {
    cli::main(arguments)
}

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::main;
}
