//! Parameters that are set from outside: `NAME=VALUES` words, and files with a line of them for each run.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    lexer,
    parser::{Declarations, Param, Parser, abridged},
};
use crate::{
    error::Error,
    limits,
    source::{Source, Span},
};

/// The parameters of one run.
pub type Params = Vec<(Arc<str>, i64)>;

/// A parameter with its values as they were written: `8`, `4..12`, `4,6,8` or `1..n-1`.
pub struct Setting<'a> {
    pub name: &'a str,
    pub values: &'a str,
}

impl Setting<'_> {
    /// Whether it is written as several values, though it may have only one.
    pub fn is_range(&self) -> bool {
        self.values.contains("..") || self.items().len() > 1
    }

    /// Its values, given the parameters to its left.
    pub fn ranges(&self, left: &Params) -> Result<Vec<RangeInclusive<i64>>, Error> {
        let items = self.items();
        if items[1..].iter().any(|item| item.len() > 1 && item.starts_with('0')) {
            return Err(self.error("a comma separates the values of a list, not thousands"));
        }
        let range = |item: &str| {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            let range = self.bound(first, left)?..=self.bound(last, left)?;
            // A triangle may have an empty row.
            if range.is_empty() && !has_name(item) { Err(self.error("the range is empty")) } else { Ok(range) }
        };
        items.into_iter().map(range).collect()
    }

    /// A comma in brackets, as in `min(n, 4)`, does not end an item.
    fn items(&self) -> Vec<&str> {
        let mut depth = 0;
        let ends_item = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        };
        self.values.split(ends_item).collect()
    }

    /// Arithmetic needs a name in it, since `4-8` is more likely meant as a range than as -4.
    fn bound(&self, text: &str, left: &Params) -> Result<i64, Error> {
        let no_integer = || format!("`{}` is not a 64-bit integer", abridged(text));
        if !has_name(text) {
            return integer(text).ok_or_else(|| self.error(&no_integer()));
        }
        constant(text, left).map_err(|error| {
            self.error(&format!("{}, nor made of the parameters to its left ({})", no_integer(), error.message()))
        })
    }

    fn error(&self, why: &str) -> Error {
        let Self { name, values } = self;
        Error::input(format!("`{name}={values}`: {why}"))
            .help(format!("write `{name}=8`, `{name}=4..12` for a range, or `{name}=4,6,8` for a list"))
    }
}

fn has_name(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn integer(text: &str) -> Option<i64> {
    text.trim().replace('−', "-").parse().ok()
}

fn constant(text: &str, params: &Params) -> Result<i64, Error> {
    let mut scope = Declarations::default();
    for (name, value) in params {
        scope.params.insert(name.to_lowercase(), Param { name: name.to_string(), value: *value, statement: 0 });
    }
    let [statement] = &lexer::statements(&Source::new("a bound", text))?[..] else {
        return Err(Error::input("expected one expression"));
    };
    let mut parser = Parser::new(&scope, statement, usize::MAX);
    let value = parser.integer()?;
    parser.finish().map(|()| value)
}

/// One run for each line that has words. `#` starts a comment.
pub fn batch(file: &Span) -> Result<Vec<Params>, Error> {
    let mut runs = Vec::new();
    for line in file.text().lines() {
        let run = params(file, line.split_once('#').map_or(line, |(words, _)| words))?;
        if !run.is_empty() {
            runs.push(run);
            limits::RUNS.check(runs.len())?;
        }
    }
    if runs.is_empty() {
        return Err(Error::input(format!("{} has no runs", file.source_name())).help(BATCH_HELP));
    }
    Ok(runs)
}

const BATCH_HELP: &str = "each line sets the parameters of one run, as in `rows=4 cols=5`; `#` starts a comment";

fn params(file: &Span, line: &str) -> Result<Params, Error> {
    let (mut run, mut words) = (Params::new(), words(line));
    while let Some(name) = words.next() {
        let error = |word: &str, why: String| file.of(word).error(why).help(BATCH_HELP);
        let (Some("="), Some(value), true) = (words.next(), words.next(), has_name(name)) else {
            return Err(error(name, format!("expected NAME=VALUE at `{}`", abridged(name))));
        };
        let number =
            integer(value).ok_or_else(|| error(value, format!("`{}` is not a 64-bit integer", abridged(value))))?;
        if run.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return Err(error(name, format!("the parameter `{}` is set twice", abridged(name))));
        }
        run.push((name.into(), number));
    }
    Ok(run)
}

/// `=` is a word of its own. What a spreadsheet puts between and around its cells counts as space.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_space = |character: char| character.is_whitespace() || ",;\"'\u{feff}".contains(character);
    let parts = line.split(is_space).flat_map(|word| word.split_inclusive('='));
    let parts = parts.map(|part| part.split_at(part.find('=').unwrap_or(part.len())));
    parts.flat_map(|(word, sign)| [word, sign]).filter(|word| !word.is_empty())
}
