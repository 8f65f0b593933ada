//! The engines that there are, and what a named one makes of the options.

use itertools::Itertools;

use crate::{
    encode::Encodings,
    engine::Method,
    error::Error,
    solve::{
        Options,
        engines::{self, Engines},
    },
};

/// The names of this build's engines, for [`Options::engine`]. The narrower ones come first.
pub fn engines() -> Vec<&'static str> {
    engines::all(&Options::new()).iter().map(|solver| solver.describe().name).collect()
}

impl Options {
    /// The options that are set but that the named engine ignores, as the command line spells them. Fails if
    /// there is no such engine.
    ///
    /// ```
    /// let options = peaceable::Options::new().engine("knights").threads(2);
    /// assert_eq!(options.ignored()?, ["--threads"]);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn ignored(&self) -> Result<Vec<&'static str>, Error> {
        let choice = Engines::new(self)?.choice;
        let outside = Engines::new(&Self { engine: None, ..self.clone() })?.choice.name;
        let mut methods = choice.candidates.iter().map(|engine| engine.about.method);
        let (has_no_clauses, default) = (!methods.contains(&Method::ClauseLearning), Encodings::default());
        let options = [
            ("--solver-cmd", outside.is_some() && outside != choice.name),
            ("--threads", self.threads > Some(1) && choice.candidates.iter().all(|engine| !engine.about.is_parallel)),
            ("--amo", has_no_clauses && self.encodings.amo != default.amo),
            ("--cardinality", has_no_clauses && self.encodings.cardinality != default.cardinality),
        ];
        Ok(options.into_iter().filter(|(_, is_ignored)| *is_ignored).map(|(option, _)| option).collect())
    }
}
