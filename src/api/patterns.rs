//! Names of files with a puzzle's parameters filled in.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Puzzle;
use crate::error::Error;

impl Puzzle {
    /// `pattern`, with each parameter's name in braces replaced by its value.
    ///
    /// ```
    /// let queens = peaceable::BuiltIn::named("queens")?.builder().build()?;
    /// assert_eq!(queens.file_name("proofs/q{n}".as_ref())?, std::path::Path::new("proofs/q8"));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn file_name(&self, pattern: &Path) -> Result<PathBuf, Error> {
        self.filled(pattern, Vec::new())
    }

    /// Parameters go before `words` of the same name. A name with braces but no known word is no pattern.
    pub(super) fn filled(&self, pattern: &Path, words: Vec<(&str, String)>) -> Result<PathBuf, Error> {
        let Some(text) = pattern.to_str() else { return Ok(pattern.into()) };
        let params = self.params().iter().map(|(name, value)| (name.as_str(), value.to_string()));
        let known = params.chain(words).collect_vec();
        let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let (mut name, mut unknown) = (text.to_owned(), None);
        for word in placeholders {
            match known.iter().find(|(known, _)| known.to_lowercase() == word.to_lowercase()) {
                Some((_, value)) => name = name.replace(&format!("{{{word}}}"), value),
                None => unknown = Some(word),
            }
        }
        let Some(word) = unknown.filter(|_| name != text) else { return Ok(name.into()) };
        let help = format!("there are {}", known.iter().map(|(name, _)| format!("{{{name}}}")).join(", "));
        Err(Error::input(format!("`{{{word}}}` in {text} stands for nothing")).help(help))
    }
}
