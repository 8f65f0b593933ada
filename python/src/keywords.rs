//! Keyword arguments as the library's options, one line for each.

use std::{path::PathBuf, str::FromStr};

use peaceable::{
    AmoEncoding, CardinalityEncoding, DeduceOptions, Error, ExportFormat, ExportOptions, Family, GenerateOptions,
    Lineup, Options, Selection, Shard,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::{
    arguments::{Bytes, Expressions, Seconds, Several, Size, Word, named},
    errors::Raising,
};

/// The keyword arguments of one call. A verb takes those that it knows, and the rest are refused.
pub struct Keywords<'py> {
    given: Bound<'py, PyDict>,
    known: Vec<&'static str>,
}

impl<'py> Keywords<'py> {
    pub fn options(&mut self) -> Raising<Options> {
        let mut it = Options::new();
        it = self.set(it, "engine", |it, name: String| it.engine(name))?;
        it = self.set(it, "solver_cmd", |it, command: String| it.solver_command(command))?;
        it = self.set(it, "amo", |it, Word(amo)| it.amo(amo))?;
        it = self.set(it, "cardinality", |it, Word(cardinality)| it.cardinality(cardinality))?;
        it = self.set(it, "plain", Options::plain)?;
        it = self.set(it, "threads", Options::threads)?;
        it = self.set(it, "time_limit", |it, Seconds(limit)| it.time_limit(limit))?;
        it = self.set(it, "memory_limit", |it, Bytes(limit)| it.memory_limit(limit))?;
        self.set(it, "seed", Options::seed)
    }

    pub fn selection(&mut self) -> Raising<Selection> {
        let mut it = Selection::new();
        it = self.switch(it, "up_to_symmetry", Selection::up_to_symmetry)?;
        it = self.switch(it, "swap_colours", Selection::swap_colours)?;
        it = self.switch(it, "swap_colors", Selection::swap_colours)?;
        it = self.switch(it, "all", Selection::all)?;
        self.set(it, "limit", Selection::limit)
    }

    pub fn selection_to_count(&mut self) -> Raising<Selection> {
        let mut it = self.selection()?;
        it = self.set(it, "checkpoint", |it, path: PathBuf| it.checkpoint(path))?;
        it = self.set(it, "shard", |it, Word::<Shard>(shard)| it.shard(shard))?;
        match self.take("by")?.unwrap_or(Several(Vec::new())).0.as_slice() {
            [] => Ok(it),
            [key] => Ok(it.by(key)),
            [first, second] => Ok(it.by(first).then_by(second)),
            _ => Err(Error::input("a count is split by two keys at most").into()),
        }
    }

    pub fn selection_to_list(&mut self) -> Raising<Selection> {
        let it = self.selection()?;
        self.set(it, "sample", Selection::sample)
    }

    /// A file for each bound and encoding.
    pub fn family(&mut self, pattern: PathBuf, format: ExportFormat) -> Raising<Family> {
        let mut what = ExportOptions::new(format);
        what = self.set(what, "break_symmetry", ExportOptions::break_symmetry)?;
        what = self.set(what, "projection_last", ExportOptions::projection_last)?;
        what = self.set(what, "as_solved", ExportOptions::as_solved)?;
        what = self.set(what, "annotate", ExportOptions::annotate)?;
        what = self.set(what, "shuffle", ExportOptions::shuffle)?;
        let mut it = Family::new(pattern, what).amo(&self.encodings("amo", AmoEncoding::ALL)?);
        it = it.cardinality(&self.encodings("cardinality", CardinalityEncoding::ALL)?);
        self.set(it, "bound", |it, Expressions(bounds)| it.bounds(bounds))
    }

    pub fn deduce_options(&mut self) -> Raising<DeduceOptions> {
        let it = self.set(DeduceOptions::new(), "counts", DeduceOptions::counts)?;
        self.set(it, "spare", DeduceOptions::spare)
    }

    pub fn generate_options(&mut self) -> Raising<GenerateOptions> {
        let Several(lists) = self.take("vary")?.unwrap_or(Several(Vec::new()));
        let varied = lists.iter().flat_map(|list| list.split(',')).map(str::parse).collect::<Result<Vec<_>, _>>()?;
        let mut it = GenerateOptions::new(varied);
        it = self.set(it, "size", |it, Size((rows, cols))| it.size(rows, cols))?;
        it = self.set(it, "region_count", GenerateOptions::region_count)?;
        self.set(it, "density", GenerateOptions::density)
    }

    pub fn lineup(&mut self) -> Raising<Lineup> {
        let mut it = Lineup::new();
        it = self.set(it, "engines", |it, Several(names)| it.engines(names))?;
        it = it.amo(&self.encodings("amo", AmoEncoding::ALL)?);
        it = it.cardinality(&self.encodings("cardinality", CardinalityEncoding::ALL)?);
        it = self.set(it, "solver_cmd", |it, Several(commands)| it.solvers(commands))?;
        it = self.set(it, "seeds", |it, seeds: Vec<u64>| it.seeds(seeds))?;
        self.set(it, "also_plain", Lineup::also_plain)
    }

    /// `all` stands for every one but `auto`.
    fn encodings<E>(&mut self, name: &'static str, all: &[E]) -> Raising<Vec<E>>
    where
        E: Copy + Default + PartialEq + FromStr<Err = Error>,
    {
        match self.take(name)?.unwrap_or(Several(Vec::new())).0.as_slice() {
            [only] if only == "all" => Ok(all.iter().copied().filter(|&each| each != E::default()).collect()),
            names => Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?),
        }
    }

    /// The value of a keyword, unless it is missing, `None` or taken already.
    pub fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> Raising<Option<T>> {
        if self.known.contains(&name) {
            return Ok(None);
        }
        self.known.push(name);
        let Some(value) = self.given.get_item(name)?.filter(|value| !value.is_none()) else { return Ok(None) };
        named(name, &value).map(Some)
    }

    fn set<B, T: FromPyObjectOwned<'py>>(&mut self, it: B, name: &'static str, set: fn(B, T) -> B) -> Raising<B> {
        Ok(self.take(name)?.into_iter().fold(it, set))
    }

    fn switch<B>(&mut self, it: B, name: &'static str, turn_on: fn(B) -> B) -> Raising<B> {
        Ok(if self.take(name)? == Some(true) { turn_on(it) } else { it })
    }

    /// Fails if a keyword is given that nobody has asked for.
    pub fn refuse_rest(&self) -> PyResult<()> {
        let given: Vec<String> = self.given.keys().extract()?;
        let Some(name) = given.iter().find(|name| !self.known.contains(&name.as_str())) else { return Ok(()) };
        let known = self.known.join(", ");
        Err(PyTypeError::new_err(format!("unexpected keyword argument `{name}`; the options here are {known}")))
    }
}

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self { given: given.cast::<PyDict>()?.to_owned(), known: Vec::new() })
    }
}
