//! A model in the few forms that the sweep knows: clauses, cliques and running totals.

use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Model, Sum, Term},
    passes::{self, Reduced},
    run::Control,
};

/// What a running total is kept for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Range {
        min: i64,
        max: i64,
    },
    /// Each literal holds exactly when the total reaches its number.
    Thresholds(Vec<(Lit, i64)>),
    Key,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    pub terms: Vec<Term>,
    pub purpose: Purpose,
}

impl Total {
    /// The first term is made positive, so that thresholds on opposite terms share a total too.
    fn threshold(output: Lit, terms: &[Term], least: i64) -> Self {
        let (terms, threshold) = if terms[0].lit.is_positive() {
            (terms.to_vec(), (output, least))
        } else {
            (Term::negated(terms), (!output, Term::total(terms) - least + 1))
        };
        Self { terms, purpose: Purpose::Thresholds(vec![threshold]) }
    }

    pub fn thresholds(&self) -> &[(Lit, i64)] {
        match &self.purpose {
            Purpose::Thresholds(thresholds) => thresholds,
            Purpose::Range { .. } | Purpose::Key => &[],
        }
    }

    /// The literals of its terms and its thresholds.
    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.terms.iter().map(|term| term.lit).chain(self.thresholds().iter().map(|&(output, _)| output))
    }
}

/// On the variables of the simplified model.
pub struct Problem<'a> {
    /// The model as it came. Forecasts were fitted to its measures.
    pub original: &'a Model,
    reduced: Reduced,
    /// At least one of three or more literals is true.
    pub clauses: Vec<Vec<Lit>>,
    /// At most one of two or more literals is true. Sorted, as are the literals of each.
    pub cliques: Vec<Vec<Lit>>,
    pub totals: Vec<Total>,
    pub score: Sum,
    /// The key is this plus the total kept for it, if there is one.
    pub key_offset: i64,
}

impl<'a> Problem<'a> {
    /// `None` if the model turns out to have no solution.
    pub fn new(original: &'a Model, control: &Control) -> Run<Option<Self>> {
        let reduced = passes::simplify(&original.without_parity(), control)?;
        if reduced.is_infeasible() {
            return Ok(None);
        }
        let model = &reduced.model;
        let (mut clauses, mut cliques, mut totals) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in &model.constraints {
            match constraint.clone() {
                Constraint::Clause(lits) => clauses.push(lits.into_vec()),
                Constraint::AtMostOne(lits) => cliques.push(lits.into_vec()),
                Constraint::Linear { terms, min, max } => {
                    totals.push(Total { terms, purpose: Purpose::Range { min, max } });
                }
                Constraint::Parity(_) => unreachable!("parity is lowered first"),
                Constraint::Islands(_) => return crate::error::decline("it takes no islands"),
            }
        }
        for (output, gate) in model.definitions() {
            match gate {
                Gate::And(inputs) => {
                    cliques.extend(inputs.iter().map(|&input| vec![!input, output]));
                    clauses.push(inputs.iter().map(|&input| !input).chain([output]).collect());
                }
                Gate::AtLeast(terms, least) => totals.push(Total::threshold(output, terms, *least)),
            }
        }
        cliques.extend(clauses.extract_if(.., |lits| lits.len() == 2).map(|lits| vec![!lits[0], !lits[1]]));
        cliques.sort_unstable();
        cliques.dedup();
        // The order of the clauses decides which bits they get, and so what a forecast samples.
        clauses.reverse();

        let key = model.key.clone().unwrap_or_default();
        let mut totals = join_totals(totals);
        totals.extend((!key.terms.is_empty()).then_some(Total { terms: key.terms, purpose: Purpose::Key }));
        let score = model.score.clone().unwrap_or_default();
        Ok(Some(Self { original, reduced, clauses, cliques, totals, score, key_offset: key.offset }))
    }

    pub fn model(&self) -> &Model {
        &self.reduced.model
    }

    /// Whether `total` counts over much of the board, rather than along a line or round a cell.
    pub fn is_global(&self, total: &Total) -> bool {
        match total.purpose {
            Purpose::Range { .. } => total.terms.len() > self.model().local_size,
            Purpose::Thresholds(_) => false,
            Purpose::Key => true,
        }
    }
}

/// One total serves all thresholds on the same terms, and a repeated range is dropped.
fn join_totals(mut totals: Vec<Total>) -> Vec<Total> {
    totals.sort_unstable();
    totals.dedup_by(|later, kept| match (&later.purpose, &mut kept.purpose) {
        _ if later.terms != kept.terms => false,
        (Purpose::Thresholds(more), Purpose::Thresholds(thresholds)) => {
            thresholds.extend(more);
            true
        }
        (later, kept) => later == kept,
    });
    totals
}
