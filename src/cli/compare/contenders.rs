//! The engines and encodings that `compare` is to run.

use std::{fmt::Display, str::FromStr};

use itertools::{Itertools, iproduct};
use serde_json::{Map, Value};

use crate::{
    encode::{AmoEncoding, CardinalityEncoding, Encodings},
    error::Error,
    solve::{Options, engines, solver::Solver},
};

#[derive(clap::Args)]
pub struct ContenderArguments {
    /// The engines to run [default: every one that can prove its answer]
    #[arg(long, alias = "engine", value_name = "A,B", value_delimiter = ',')]
    engines: Vec<String>,
    /// The "at most one" encodings to run each SAT engine with, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    amo: Vec<String>,
    /// The cardinality encodings to run each SAT engine with, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    cardinality: Vec<String>,
    /// Run each SAT engine a second time, without implied constraints and symmetry breaking
    #[arg(long)]
    also_plain: bool,
}

pub struct Contender {
    pub label: String,
    pub options: Options,
    /// Whether the user asked for this engine.
    pub is_named: bool,
    is_clausal: bool,
}

impl ContenderArguments {
    /// `base` has the outside solver's command, if there is one.
    pub fn list(&self, base: &Options) -> Result<Vec<Contender>, Error> {
        let mut names = self.engines.iter().map(|name| name.trim().to_lowercase()).collect_vec();
        if names.is_empty() {
            names.extend(engines::all(base).iter().map(Solver::name).filter(|&name| name != "local").map(String::from));
        }
        names.extend(base.solver_command.iter().map(|_| "external".into()));
        let amos = encodings(&self.amo, AmoEncoding::ALL)?;
        let cardinalities = encodings(&self.cardinality, CardinalityEncoding::ALL)?;
        let mut contenders = Vec::new();
        for name in names.into_iter().unique() {
            let options = base.clone().engine(&name);
            let is_clausal =
                engines::chosen(&options)?.is_some_and(|choice| matches!(choice.solvers[0], Solver::Clausal(_)));
            let is_named = !self.engines.is_empty() || name == "external";
            if !is_clausal {
                contenders.push(Contender { label: name, options, is_named, is_clausal });
                continue;
            }
            for (&amo, &cardinality, plain) in
                iproduct!(&amos, &cardinalities, [false, true].into_iter().take(1 + usize::from(self.also_plain)))
            {
                let details = [
                    (!self.amo.is_empty()).then(|| format!("amo={amo}")),
                    (!self.cardinality.is_empty()).then(|| format!("cardinality={cardinality}")),
                    plain.then(|| "plain".into()),
                ];
                let label = std::iter::once(name.clone()).chain(details.into_iter().flatten()).join(" ");
                contenders.push(Contender {
                    label,
                    options: Options { encodings: Encodings { amo, cardinality }, plain, ..options.clone() },
                    is_named,
                    is_clausal,
                });
            }
        }
        Ok(contenders)
    }
}

fn encodings<E: Copy + Default + PartialEq + FromStr<Err: Display>>(
    names: &[String],
    all: &[E],
) -> Result<Vec<E>, Error> {
    match names {
        [] => Ok(vec![E::default()]),
        [name] if name == "all" => Ok(all.iter().copied().filter(|&encoding| encoding != E::default()).collect()),
        _ => names
            .iter()
            .map(|name| {
                name.trim()
                    .parse()
                    .map_err(|error: E::Err| Error::input(error.to_string().trim_start_matches("error: ")))
            })
            .collect(),
    }
}

impl Contender {
    pub fn engine(&self) -> &str {
        self.options.engine.as_deref().unwrap_or("auto")
    }

    /// The JSON fields that tell it from other runs of its engine.
    pub fn settings(&self) -> Map<String, Value> {
        let Options { encodings: Encodings { amo, cardinality }, plain, .. } = self.options;
        let fields =
            [("amo", amo.to_string().into()), ("cardinality", cardinality.to_string().into()), ("plain", plain.into())];
        fields.into_iter().filter(|_| self.is_clausal).map(|(name, value)| (name.into(), value)).collect()
    }
}
