//! The engines and encodings that a comparison runs, and the size of what each is given.

use std::time::Duration;

use itertools::{Itertools, iproduct};

use crate::{
    encode::{AmoEncoding, CardinalityEncoding, Encoder, Encodings, Size},
    engine::Method,
    error::{Error, Run},
    model::{Lit, Model, Polarity},
    puzzle::Puzzle,
    run::{Control, Progress},
    solve::{
        Options,
        engines::{self, Engines},
        task::Task,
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
}

/// How one engine of a comparison was run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The engine's name, with what tells this run from its others.
    pub label: String,
    /// For a SAT engine.
    pub amo: Option<AmoEncoding>,
    /// For a SAT engine.
    pub cardinality: Option<CardinalityEncoding>,
    /// For a SAT engine.
    pub plain: Option<bool>,
    /// Of the CNF for a SAT engine, and of the model for another generic one.
    pub variables: Option<u64>,
    /// The clauses of that CNF, or the constraints of that model.
    pub clauses: Option<u64>,
}

pub struct Contender {
    pub trial: Trial,
    pub options: Options,
    /// Whether the user asked for this engine.
    pub is_named: bool,
    has_aids: bool,
}

impl Lineup {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs only these engines, and the outside solver if the options have one.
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

    /// Runs each SAT engine a second time, without implied constraints and symmetry breaking.
    pub fn also_plain(self, also_plain: bool) -> Self {
        Self { also_plain, ..self }
    }

    pub(crate) fn contenders(&self, options: &Options) -> Result<Vec<Contender>, Error> {
        let base =
            Options { engine: None, ..options.clone() }.time_limit(options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
        let outside = Engines::new(&base)?.choice.name;
        let named = self.engines.iter().cloned().chain(outside).collect_vec();
        let all = engines::all(&base).into_iter().map(|solver| solver.describe());
        let provers = all.filter(|engine| self.engines.is_empty() && engine.method != Method::LocalSearch);
        let mut contenders = Vec::new();
        for name in provers.map(|engine| engine.name.to_owned()).chain(named.clone()).unique() {
            let (options, is_named) = (base.clone().engine(&name), named.contains(&name));
            let candidates = Engines::new(&options)?.choice.candidates;
            if candidates.iter().all(|engine| engine.about.method == Method::ClauseLearning) {
                contenders.extend(self.variants(&name, &options, is_named));
            } else {
                let has_aids = candidates.iter().any(|engine| takes_aids(engine.about.method));
                contenders.push(Contender {
                    trial: Trial { label: name, ..Trial::default() },
                    options,
                    is_named,
                    has_aids,
                });
            }
        }
        self.warn_of_no_effect(&contenders, &base)?;
        Ok(contenders)
    }

    /// The runs of one SAT engine.
    fn variants(&self, name: &str, options: &Options, is_named: bool) -> Vec<Contender> {
        let amos = self.amo.iter().copied().pad_using(1, |_| options.encodings.amo);
        let cardinalities = self.cardinality.iter().copied().pad_using(1, |_| options.encodings.cardinality);
        let plains: &[bool] = if self.also_plain && !options.plain { &[false, true] } else { &[options.plain] };
        let variant = |(amo, cardinality, &plain)| {
            let words = [
                Some(name.into()),
                (!self.amo.is_empty()).then(|| format!("amo={amo}")),
                (!self.cardinality.is_empty()).then(|| format!("cardinality={cardinality}")),
                (plain != options.plain).then(|| "plain".into()),
            ];
            let trial = Trial {
                label: words.into_iter().flatten().join(" "),
                amo: Some(amo),
                cardinality: Some(cardinality),
                plain: Some(plain),
                ..Trial::default()
            };
            let options = Options { encodings: Encodings { amo, cardinality }, plain, ..options.clone() };
            Contender { trial, options, is_named, has_aids: true }
        };
        iproduct!(amos, cardinalities, plains).map(variant).collect()
    }

    fn warn_of_no_effect(&self, contenders: &[Contender], options: &Options) -> Result<(), Error> {
        let control = options.start()?;
        let warn = |why, option| control.report(|| Progress::Warning(format!("{why}, so `{option}` has no effect")));
        let has_sat = contenders.iter().any(|contender| contender.trial.amo.is_some());
        for (option, is_given) in [
            ("--amo", !self.amo.is_empty()),
            ("--cardinality", !self.cardinality.is_empty()),
            ("--also-plain", self.also_plain),
        ] {
            if is_given && !has_sat {
                warn("no SAT engine is named", option);
            }
        }
        if options.plain && contenders.iter().all(|contender| !contender.has_aids) {
            warn("none of these engines gets implied constraints or symmetries", "--plain");
        }
        if self.also_plain && options.plain {
            warn("every run is plain", "--also-plain");
        }
        Ok(())
    }
}

impl Contender {
    /// The trial, with the size of its model if it has one and that can be found within the limits.
    pub fn measured(&self, puzzle: &Puzzle, searching: bool) -> Trial {
        let size = self.size(puzzle, searching).ok().flatten();
        Trial {
            variables: size.map(|size| size.variables),
            clauses: size.map(|size| size.clauses),
            ..self.trial.clone()
        }
    }

    fn size(&self, puzzle: &Puzzle, searching: bool) -> Run<Option<Size>> {
        let (task, control) = (Task::new(puzzle, &self.options), self.options.start()?);
        let engines = Engines::new(&self.options)?;
        let Ok(solver) = engines.choice.candidates.iter().exactly_one().map(|&engine| engines.get(engine)) else {
            return Ok(None);
        };
        if solver.is_special() {
            return Ok(None);
        }
        let model = task.model(solver.aids(&task, searching), &control)?;
        if solver.describe().method == Method::ClauseLearning {
            return cnf_size(model, self.options.encodings, &control).map(Some);
        }
        Ok(Some(Size { variables: model.variables() as u64, clauses: model.constraints.len() as u64 }))
    }
}

/// Whether such an engine is given what `plain` leaves out.
pub fn takes_aids(method: Method) -> bool {
    matches!(method, Method::ClauseLearning | Method::Relaxation)
}

/// With a counter for the objective over all its values. A search builds only the part above its first solution,
/// which differs from run to run.
fn cnf_size(model: &Model, encodings: Encodings, control: &Control) -> Run<Size> {
    let mut size = Size { variables: model.variables() as u64, clauses: 0 };
    let measure = |clause: &[Lit]| {
        size.variables = clause.iter().fold(size.variables, |most, lit| most.max(lit.var() as u64 + 1));
        size.clauses += 1;
        Ok(())
    };
    let sums = model.score.iter().chain(&model.ceilings).collect_vec();
    let mut encoder = Encoder::new(model, &sums, encodings, measure, control)?;
    for sum in sums.iter().filter(|sum| sum.min() < model.score_bound()) {
        encoder.threshold(&sum.terms, 1..=model.score_bound() - sum.offset, Polarity::POSITIVE)?;
    }
    Ok(size)
}
