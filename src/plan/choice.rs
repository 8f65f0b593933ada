//! The engines that a run may use: all of them under `auto`, or those that the user named.

use itertools::Itertools;

use crate::{
    engine::{Description, Job, Method},
    error::{Error, ErrorKind},
};

/// The names that stand for more than one engine.
pub const AUTO: &str = "auto";
const SPECIAL: &str = "special";

/// The form in which an engine is given the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// It is a hand-written solver.
    Facts,
    Model,
    /// The model with implied constraints and symmetry breaking.
    AidedModel,
}

/// An engine, as the planner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its place in the list of engines.
    pub id: usize,
    pub about: Description,
    pub input: Input,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// As the user gave it, or `None` for `auto`.
    pub name: Option<String>,
    /// In the order of the list of engines.
    pub candidates: Vec<Candidate>,
}

impl Choice {
    pub fn new(name: &str, all: &[Candidate]) -> Result<Self, Error> {
        match name {
            AUTO => Ok(Self::auto(all)),
            SPECIAL => Ok(Self::hand_written(all)),
            _ => match all.iter().find(|engine| engine.about.name == name) {
                Some(&engine) => Ok(Self { name: Some(name.into()), candidates: vec![engine] }),
                None => Err(Error::new(ErrorKind::Input, format!("there is no engine `{name}`")).help(format!(
                    "the engines are {AUTO}, {SPECIAL}, {}; `--solver-cmd` runs any other SAT solver",
                    all.iter().map(|engine| engine.about.name).join(", ")
                ))),
            },
        }
    }

    /// Of the SAT solvers only the first, which is the strongest.
    fn auto(all: &[Candidate]) -> Self {
        let sat = all.iter().find(|engine| engine.about.method == Method::ClauseLearning);
        let is_used = |engine: &&Candidate| match engine.about.method {
            Method::Reference => false,
            Method::ClauseLearning => Some(*engine) == sat,
            _ => true,
        };
        Self { name: None, candidates: all.iter().filter(is_used).copied().collect() }
    }

    pub fn hand_written(all: &[Candidate]) -> Self {
        let candidates = all.iter().filter(|engine| engine.input == Input::Facts).copied().collect();
        Self { name: Some(SPECIAL.into()), candidates }
    }

    pub fn is_auto(&self) -> bool {
        self.name.is_none()
    }

    pub fn is_hand_written(&self) -> bool {
        self.candidates.iter().all(|engine| engine.input == Input::Facts)
    }

    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(AUTO)
    }

    pub fn able_to(&self, job: Job) -> impl Iterator<Item = Candidate> {
        self.candidates.iter().copied().filter(move |engine| engine.about.jobs.contains(&job))
    }

    /// Says why none of the engines applies, given the reason of each that was asked.
    pub fn refusal(&self, reasons: &[(&str, String)]) -> String {
        let why = match reasons.iter().map(|(_, reason)| reason).all_equal_value() {
            Ok(reason) => reason.clone(),
            Err(_) if reasons.is_empty() => "it neither counts nor lists solutions".into(),
            Err(_) => reasons.iter().map(|(name, reason)| format!("{name}: {reason}")).join("; "),
        };
        format!("the engine `{}` does not apply: {why}", self.label())
    }
}
