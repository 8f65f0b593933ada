//! A model as a 0/1 linear program, the form in which rows are propagated, relaxed and repaired.
//!
//! A gate is tied to its inputs only in the directions that matter (see [`Polarity`]). So every
//! solution of the model solves the program with the same score, and the primary variables of a
//! solution of the program solve the model with that score or more.

mod domain;
mod rows;
mod symmetry;

use num_integer::gcd;

pub use domain::Domain;
pub use rows::{Row, Rows};

use super::{Constraint, Gate, Islands, Lists, Lit, Model, Polarity, Sum, Term};
use crate::{
    error::{Run, decline},
    run::Control,
};

/// The most that a row or the score may weigh, which keeps all later sums far from overflow.
const HEAVIEST_SUM: i64 = 1 << 40;
/// For the rows and their index by literal, with room for the lists to grow.
const BYTES_PER_TERM: usize = 64;
const TERMS_PER_CHECK: usize = 1 << 16;

/// A literal's place in a row.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub row: usize,
    pub weight: i64,
}

/// Its *value*, to be maximised, is the sum of the gains of the true variables.
#[derive(Clone)]
pub struct Program {
    pub gains: Vec<i64>,
    pub rows: Rows,
    /// Demands beside the rows, which all have cuts. Only [`Program::with_cuts`] leaves any.
    pub islands: Vec<Islands>,
    uses: Lists<Use>,
    /// The model's score is `offset + unit * value`.
    offset: i64,
    unit: i64,
}

impl Program {
    /// A program whose score is its value.
    pub fn new(gains: Vec<i64>, rows: Rows) -> Self {
        let uses = rows.iter().enumerate().flat_map(|(row, Row { terms, .. })| {
            terms.iter().map(move |&Term { lit, weight }| (lit.index(), Use { row, weight }))
        });
        Self { uses: Lists::grouped(2 * gains.len(), uses), gains, rows, islands: Vec::new(), offset: 0, unit: 1 }
    }

    /// The model's variables keep their numbers. Declines weights that are too large.
    pub fn of(model: &Model, control: &Control) -> Run<Self> {
        Self::with_cuts(&*model.lowered(control)?, control)
    }

    /// The same, but the demands on islands get no rows if cuts can enforce them.
    pub fn with_cuts(model: &Model, control: &Control) -> Run<Self> {
        let (model, no_score) = (model.lowered_except(Islands::has_cuts, control)?, Sum::default());
        let score = model.score.as_ref().unwrap_or(&no_score);
        let unit = score.terms.iter().fold(0, |all, term| gcd(all, term.weight)).max(1);
        check_weight(Term::total(&score.terms) / unit)?;
        let mut gains = vec![0; model.variables()];
        for term in &score.terms {
            gains[term.lit.var()] = if term.lit.is_positive() { term.weight / unit } else { -term.weight / unit };
        }
        let offset = score.value(&vec![false; gains.len()]);
        let constraints = model.constraints.iter().filter(|constraint| constraint.is_linear());
        let rows = linearise(constraints, model.used_gates(&[score]), control)?;
        Ok(Self { offset, unit, islands: model.islands().cloned().collect(), ..Self::new(gains, rows) })
    }

    /// Some constraints and gates of a model, with no score, for propagation.
    pub fn of_some<'a>(
        variables: usize,
        constraints: impl IntoIterator<Item = &'a Constraint>,
        gates: impl IntoIterator<Item = (Lit, &'a Gate)>,
        control: &Control,
    ) -> Run<Self> {
        let gates = gates.into_iter().map(|(output, gate)| (output, gate, Polarity::BOTH));
        Ok(Self::new(vec![0; variables], linearise(constraints, gates, control)?))
    }

    /// A model with the same solutions, whose variables are all primary and whose score is the value.
    #[cfg(test)]
    pub fn to_model(&self) -> Model {
        let gainful = self.literals().filter(|&lit| self.gain(lit) > 0);
        let terms = gainful.map(|lit| Term { lit, weight: self.gain(lit) }).collect();
        let constraints = self.rows.iter().map(|row| Constraint::at_most(row.terms, row.capacity)).collect();
        Model { constraints, score: Some(Sum { offset: self.value_range().0, terms }), ..Model::free(self.variables()) }
    }

    pub fn variables(&self) -> usize {
        self.gains.len()
    }

    /// Its variables, its terms, and the vertices and edges of its graphs.
    pub fn size(&self) -> usize {
        self.variables() + self.rows.size() + self.islands.iter().map(|islands| islands.graph.size()).sum::<usize>()
    }

    pub fn literals(&self) -> impl Iterator<Item = Lit> + use<> {
        (0..self.variables()).flat_map(|var| [Lit::new(var, true), Lit::new(var, false)])
    }

    /// In the order of the rows.
    pub fn uses(&self, lit: Lit) -> &[Use] {
        &self.uses[lit.index()]
    }

    /// How much the value rises when `lit` turns true.
    pub fn gain(&self, lit: Lit) -> i64 {
        if lit.is_positive() { self.gains[lit.var()] } else { -self.gains[lit.var()] }
    }

    pub fn value(&self, values: &[bool]) -> i64 {
        self.gains.iter().zip(values).map(|(&gain, &value)| gain * i64::from(value)).sum()
    }

    /// The least and the greatest value, were there no rows.
    pub fn value_range(&self) -> (i64, i64) {
        self.gains.iter().fold((0, 0), |(least, most), &gain| (least + gain.min(0), most + gain.max(0)))
    }

    pub fn allows(&self, values: &[bool]) -> bool {
        self.rows.iter().all(|row| Term::weight_of_true(row.terms, values) <= row.capacity)
            && self.has_right_islands(values)
    }

    pub fn has_right_islands(&self, values: &[bool]) -> bool {
        self.islands.iter().all(|islands| islands.holds(values))
    }

    /// The model's score for a value in the program's range.
    pub fn score(&self, value: i64) -> i64 {
        self.offset + self.unit * value
    }

    /// The least value that scores more than `score`.
    pub fn value_above(&self, score: i64) -> i64 {
        (score - self.offset).div_euclid(self.unit) + 1
    }
}

fn linearise<'a>(
    constraints: impl IntoIterator<Item = &'a Constraint>,
    gates: impl IntoIterator<Item = (Lit, &'a Gate, Polarity)>,
    control: &Control,
) -> Run<Rows> {
    let (mut rows, mut checked) = (Rows::default(), 0);
    let mut check_limits = |rows: &Rows| {
        if rows.size() >= checked + TERMS_PER_CHECK {
            checked = rows.size();
            control.check()?;
            control.reserve_if_large((checked * BYTES_PER_TERM) as u64)?;
        }
        Run::Ok(())
    };
    for constraint in constraints {
        if let Constraint::Linear { terms, .. } = constraint {
            check_weight(Term::total(terms))?;
        }
        rows.add_constraint(constraint);
        check_limits(&rows)?;
    }
    for (output, gate, polarity) in gates {
        if let Gate::AtLeast(terms, _) = gate {
            check_weight(Term::total(terms))?;
        }
        rows.add_gate(output, gate, polarity);
        check_limits(&rows)?;
    }
    Ok(rows)
}

fn check_weight(total: i64) -> Run<()> {
    if total > HEAVIEST_SUM { decline("its weights are too large") } else { Ok(()) }
}
