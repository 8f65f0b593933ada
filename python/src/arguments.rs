//! Single values, as Python gives them.

use std::{str::FromStr, time::Duration};

use peaceable::Error;
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError},
    prelude::*,
};

use crate::{
    cli,
    errors::{Raised, Raising},
};

/// A string that the library parses, such as an encoding's name.
pub struct Word<T>(pub T);

impl<T: FromStr<Err = Error>> FromPyObject<'_, '_> for Word<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(value.extract::<String>()?.parse().map_err(Raised::from)?))
    }
}

/// Converts a value, with its name in any error.
pub fn named<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> Raising<T> {
    let py = value.py();
    value.extract::<T>().map_err(|error| match error.into() {
        error if error.is_instance_of::<PyOverflowError>(py) => {
            Error::input(format!("`{name}` is out of range")).into()
        }
        error if error.is_instance_of::<PyTypeError>(py) => {
            PyTypeError::new_err(format!("`{name}`: {}", error.value(py))).into()
        }
        error => error.into(),
    })
}

/// Makes a type an argument, by way of a function from the Python object.
macro_rules! argument {
    ($type:ty, $convert:expr) => {
        impl FromPyObject<'_, '_> for $type {
            type Error = PyErr;

            fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                let convert: fn(&Bound<'_, PyAny>) -> Raising<Self> = $convert;
                Ok(convert(&value)?)
            }
        }
    };
}

/// A sequence of strings, or one alone.
pub struct Several(pub Vec<String>);
argument!(Several, |value| Ok(Several(value.extract().map(|one| vec![one]).or_else(|_| value.extract())?)));

/// Numbers or texts: a sequence of them, or one alone.
pub struct Expressions(pub Vec<String>);
argument!(Expressions, |value| {
    let each: Vec<Bound<'_, PyAny>> = value.extract().unwrap_or_else(|_| vec![value.clone()]);
    Ok(Expressions(each.iter().map(ToString::to_string).collect()))
});

pub struct Seconds(pub Duration);
argument!(Seconds, |value| match value.extract()? {
    seconds @ 0.0.. => Ok(Seconds(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))),
    _ => Err(Error::input("a time limit is a number of seconds, from 0").into()),
});

/// A number, or a size such as `4G`.
pub struct Bytes(pub u64);
argument!(Bytes, |value| {
    let size = cli::running::bytes(&value.str()?.to_cow()?);
    Ok(Bytes(size.map_err(|why| Error::input(format!("`memory_limit`: {why}")))?))
});

/// Rows and columns: a pair, one number for both, or a text such as `8x10`.
pub struct Size(pub (usize, usize));
argument!(Size, |value| match value.extract::<[usize; 2]>() {
    Ok([rows, cols]) => Ok(Size((rows, cols))),
    Err(_) =>
        Ok(Size(cli::generate::size(&value.str()?.to_cow()?).map_err(|why| Error::input(format!("`size`: {why}")))?)),
});
