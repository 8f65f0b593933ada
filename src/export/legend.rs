//! Words for the variables and constraints of a model, for an annotated export and for a proof's note.

use itertools::Itertools;

use super::Shuffle;
use crate::{
    encode::{Meaning, Part},
    model::{Constraint, Gate, Lit, Model, Term},
};

/// A longer list is shown by its ends.
const LONGEST_LIST: usize = 12;
/// Readers of LP take names of 100 characters or more, but people do not.
const LONGEST_LABEL: usize = 32;

/// Where the parts of a model come from.
pub struct Legend {
    /// What each primary variable stands for, as in `queen on d4`.
    pub primaries: Vec<String>,
    /// In order, the first from the start.
    pub sections: Vec<Section>,
}

/// The gates and constraints from these on, up to the next section's.
pub struct Section {
    pub first_gate: usize,
    pub first_constraint: usize,
    pub title: String,
    /// The title in short, for the names of rows.
    pub label: String,
}

impl Legend {
    /// The index of the section that has `part`.
    pub fn section_of(&self, part: Part) -> usize {
        let has_begun = |section: &Section| match part {
            Part::Gate(index) => section.first_gate <= index,
            Part::Constraint(index) => section.first_constraint <= index,
        };
        self.sections.partition_point(has_begun) - 1
    }
}

/// The letters and digits of `text`, to follow the number in a name.
pub fn suffix(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| ["_", word]).flat_map(str::chars).take(LONGEST_LABEL).collect()
}

/// Describes a model's parts by a legend, and its helpers by their numbers in the file.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub model: &'a Model,
    pub legend: &'a Legend,
    pub shuffle: &'a Shuffle,
}

impl Describer<'_> {
    pub fn variable(&self, var: usize) -> String {
        match self.model.gate(var) {
            None => self.legend.primaries[var].clone(),
            Some(Gate::And(inputs)) if inputs.iter().all(|lit| !lit.is_positive()) => {
                format!("none of {}", self.lits(&inputs.iter().map(|&lit| !lit).collect_vec()))
            }
            Some(Gate::And(inputs)) => format!("all of {}", self.lits(inputs)),
            Some(Gate::AtLeast(terms, least)) => self.meaning(Meaning::Reaches(*least, terms)),
        }
    }

    pub fn meaning(&self, meaning: Meaning) -> String {
        match meaning {
            Meaning::AtLeast(least, lits) => format!("at least {least} of {}", self.lits(lits)),
            Meaning::Reaches(least, terms) => format!("at least {least} of {}", self.terms(terms)),
            Meaning::Digit { name, modulus, least, of } => {
                format!("divided by {modulus}, a {name} of at least {least} for the count of {}", self.lits(of))
            }
            Meaning::Words(words) => words.into(),
        }
    }

    pub fn constraint(&self, constraint: &Constraint) -> String {
        match constraint {
            Constraint::Clause(lits) if lits.is_empty() => "false".into(),
            Constraint::Clause(lits) if lits.len() == 1 => self.lit(lits[0]),
            Constraint::Clause(lits) => format!("at least 1 of {}", self.lits(lits)),
            Constraint::AtMostOne(lits) => format!("at most 1 of {}", self.lits(lits)),
            Constraint::Linear { terms, min, max } => {
                let amount = match (*min, *max) {
                    _ if min == max => format!("exactly {min}"),
                    (0, _) => format!("at most {max}"),
                    _ if *max == Term::total(terms) => format!("at least {min}"),
                    _ => format!("from {min} to {max}"),
                };
                format!("{amount} of {}", self.terms(terms))
            }
            _ => unreachable!("the model is lowered first"),
        }
    }

    /// The comments that go before `part`, where `previous` came before it. A clause needs none of its own.
    pub fn headings(&self, previous: Option<Part>, part: Part) -> Vec<String> {
        let (section, mut lines) = (self.legend.section_of(part), Vec::new());
        if previous.map(|previous| self.legend.section_of(previous)) != Some(section) {
            lines.push(self.legend.sections[section].title.clone());
        }
        match part {
            _ if previous == Some(part) => {}
            Part::Gate(index) => {
                let var = self.model.primaries + index;
                lines.push(format!("  {} means {}", self.lit(Lit::positive(var)), self.variable(var)));
            }
            Part::Constraint(index) => match &self.model.constraints[index] {
                Constraint::Clause(_) => {}
                other => lines.push(format!("  {}", self.constraint(other))),
            },
        }
        lines
    }

    fn lit(&self, lit: Lit) -> String {
        let not = if lit.is_positive() { "" } else { "not " };
        match self.legend.primaries.get(lit.var()) {
            Some(name) => format!("{not}{name}"),
            None => format!("{not}x{}", self.shuffle.var(lit.var()) + 1),
        }
    }

    fn lits(&self, lits: &[Lit]) -> String {
        abridged(lits, |lit| self.lit(lit))
    }

    fn terms(&self, terms: &[Term]) -> String {
        abridged(terms, |Term { lit, weight }| match weight {
            1 => self.lit(lit),
            _ => format!("{weight} * {}", self.lit(lit)),
        })
    }
}

fn abridged<T: Copy>(items: &[T], name: impl Fn(T) -> String) -> String {
    match *items {
        [first, second, third, .., last] if items.len() > LONGEST_LIST => {
            format!("these {}: {}, {}, {}, ..., {}", items.len(), name(first), name(second), name(third), name(last))
        }
        _ => items.iter().copied().map(name).join(", "),
    }
}
