//! The library's errors as Python's exceptions.

use peaceable::Error;
use pyo3::prelude::*;

/// A result whose error is raised in Python.
pub type Raising<T> = Result<T, Raised>;

/// Lets `?` take the errors of both sides.
pub struct Raised(PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(exception(&format!("{:?}", error.kind()), &error.to_string(), error.line(), error.column()))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

/// `_errors.py` has the class for each kind.
pub fn exception(kind: &str, text: &str, line: Option<usize>, column: Option<usize>) -> PyErr {
    Python::attach(|py| {
        let made = py.import("peaceable._errors")?.call_method1("of_kind", (kind, text, line, column))?;
        Ok(PyErr::from_value(made))
    })
    .unwrap_or_else(|failure| failure)
}
