//! The engines, outside solvers and encodings that a comparison runs.

mod outside;
mod size;
mod trial;

use std::time::Duration;

use itertools::{Itertools, iproduct};

pub use self::{
    outside::{Outside, suits_a_counter},
    size::size,
    trial::{Timing, Trial},
};
use crate::{
    backend::sat::{EXTERNAL, SolverCommand},
    encode::{AmoEncoding, CardinalityEncoding, Encodings},
    engine::Method,
    error::Error,
    export::ExportFormat,
    run::Progress,
    solve::{
        Options,
        engines::{self, Engines},
    },
};

/// Without a limit, the slowest engine would hold all the others up.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// What a comparison runs. The default is every engine that can prove its answer, once.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Lineup {
    engines: Vec<String>,
    amo: Vec<AmoEncoding>,
    cardinality: Vec<CardinalityEncoding>,
    also_plain: bool,
    solvers: Vec<String>,
    seeds: Vec<u64>,
}

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    pub trial: Trial,
    pub options: Options,
    /// Whether the user asked for this engine.
    pub is_named: bool,
    /// For an outside solver.
    pub command: Option<SolverCommand>,
}

impl Lineup {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs only these engines, and the outside solvers. `external` alone stands for none of ours.
    pub fn engines(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { engines: names.into_iter().map(|name| name.as_ref().trim().to_lowercase()).collect(), ..self }
    }

    /// Runs each SAT engine with each of these encodings.
    pub fn amo(self, encodings: &[AmoEncoding]) -> Self {
        Self { amo: encodings.into(), ..self }
    }

    /// Runs each SAT engine with each of these encodings.
    pub fn cardinality(self, encodings: &[CardinalityEncoding]) -> Self {
        Self { cardinality: encodings.into(), ..self }
    }

    /// Runs each SAT engine and outside solver a second time, as under [`Options::plain`].
    pub fn also_plain(self, also_plain: bool) -> Self {
        Self { also_plain, ..self }
    }

    /// Runs these outside solvers, after that of the options. A command may start with `NAME=`, and its placeholder
    /// picks the format: `{}` or `{cnf}`, `{wcnf}`, `{wcnf-old}`, `{opb}`, `{lp}`, `{mps}` or `{fzn}`.
    pub fn solvers(self, commands: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { solvers: commands.into_iter().map(Into::into).collect(), ..self }
    }

    /// Repeats each run with these seeds, in place of that of the options.
    pub fn seeds(self, seeds: impl IntoIterator<Item = u64>) -> Self {
        Self { seeds: seeds.into_iter().collect(), ..self }
    }

    pub(crate) fn seeds_or(&self, seed: u64) -> Vec<u64> {
        self.seeds.iter().copied().pad_using(1, |_| seed).collect()
    }

    pub(crate) fn contenders(&self, options: &Options) -> Result<Vec<Contender>, Error> {
        let time_limit = options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let base = Options { engine: None, solver_command: None, ..options.clone() }.time_limit(time_limit);
        let lines = options.solver_command.iter().chain(&self.solvers).collect_vec();
        let commands: Vec<_> = lines.iter().map(|line| SolverCommand::new(line)).try_collect()?;
        let contender = |name: String, options, is_named, command| {
            let trial = Trial { label: name.clone(), time_limit, ..Trial::default() };
            Contender { name, trial, options, is_named, command }
        };
        let (mut names, mut contenders) = (self.own_engines(&commands, &base), Vec::new());
        for name in &names {
            let own = contender(name.clone(), base.clone().engine(name), self.engines.contains(name), None);
            let candidates = Engines::new(&own.options)?.choice.candidates;
            if candidates.iter().all(|engine| engine.about.method == Method::ClauseLearning) {
                contenders.extend(self.variants(&own, true));
            } else {
                contenders.push(own);
            }
        }
        for (&line, command) in lines.iter().zip(&commands) {
            let name = unused_name(command, commands.len(), &names);
            let options = base.clone().solver_command(line);
            let outside = contender(name.clone(), options, true, Some(command.clone()));
            contenders.extend(self.variants(&outside, command.format.has_clauses()));
            names.push(name);
        }
        self.warn_of_no_effect(&contenders, &base)?;
        Ok(contenders)
    }

    fn own_engines(&self, commands: &[SolverCommand], base: &Options) -> Vec<String> {
        let all = engines::all(base).into_iter().map(|solver| solver.describe()).collect_vec();
        let is_outside = |name: &str| {
            let stands_for = |command: &SolverCommand| {
                name == EXTERNAL || command.name.as_deref().unwrap_or(command.stem()).to_lowercase() == name
            };
            commands.iter().any(stands_for) && all.iter().all(|engine| engine.name != name)
        };
        let provers = all.iter().filter(|engine| self.engines.is_empty() && engine.method != Method::LocalSearch);
        let named = self.engines.iter().filter(|name| !is_outside(name)).cloned();
        provers.map(|engine| engine.name.to_owned()).chain(named).unique().collect()
    }

    /// The runs of one SAT engine or outside solver.
    fn variants(&self, contender: &Contender, has_clauses: bool) -> Vec<Contender> {
        let Contender { name, trial, options, .. } = contender;
        let amos = self.amo.iter().copied().filter(|_| has_clauses).map(Some).pad_using(1, |_| None);
        let cardinalities = self.cardinality.iter().copied().filter(|_| has_clauses).map(Some).pad_using(1, |_| None);
        let plains: &[bool] = if self.also_plain && !options.plain { &[false, true] } else { &[options.plain] };
        let variant = |(amo, cardinality, &plain): (Option<AmoEncoding>, Option<CardinalityEncoding>, _)| {
            let words = [
                Some(name.clone()),
                amo.map(|amo| format!("amo={amo}")),
                cardinality.map(|cardinality| format!("cardinality={cardinality}")),
                (plain != options.plain).then(|| "plain".into()),
            ];
            let encodings = Encodings {
                amo: amo.unwrap_or(options.encodings.amo),
                cardinality: cardinality.unwrap_or(options.encodings.cardinality),
            };
            let trial = Trial {
                label: words.into_iter().flatten().join(" "),
                amo: has_clauses.then_some(encodings.amo),
                cardinality: has_clauses.then_some(encodings.cardinality),
                plain: Some(plain),
                ..trial.clone()
            };
            Contender { trial, options: Options { encodings, plain, ..options.clone() }, ..contender.clone() }
        };
        iproduct!(amos.unique(), cardinalities.unique(), plains).map(variant).collect()
    }

    fn warn_of_no_effect(&self, contenders: &[Contender], options: &Options) -> Result<(), Error> {
        let control = options.start()?;
        let has_clauses = contenders.iter().any(|contender| contender.trial.amo.is_some());
        let has_levels = contenders.iter().any(|contender| contender.trial.plain.is_some());
        for (option, is_idle, why) in [
            ("--amo", !self.amo.is_empty() && !has_clauses, "no SAT engine is named"),
            ("--cardinality", !self.cardinality.is_empty() && !has_clauses, "no SAT engine is named"),
            ("--also-plain", self.also_plain && !has_levels, "no SAT engine is named"),
            ("--also-plain", self.also_plain && options.plain, "every run is plain"),
        ] {
            if is_idle {
                control.report(|| Progress::Warning(format!("{why}, so `{option}` has no effect")));
            }
        }
        Ok(())
    }
}

/// Its own name or its program's, then with its format, and then with a number. A SAT solver that is alone among
/// the `commands` is called what it is as an engine.
fn unused_name(command: &SolverCommand, commands: usize, taken: &[String]) -> String {
    let is_the_engine = commands == 1 && command.format == ExportFormat::Cnf;
    let name = command.name.as_deref().unwrap_or(if is_the_engine { EXTERNAL } else { command.stem() });
    let with_format = format!("{name}-{}", command.format);
    let numbered = (2..).map(|number| format!("{with_format}-{number}"));
    let mut names = [name.to_owned(), with_format.clone()].into_iter().chain(numbered);
    names.find(|name| !taken.contains(name)).expect("the numbers do not end")
}
