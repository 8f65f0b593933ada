//! Takes fixed variables and equivalent ones out of a model, so that a given piece costs the sweep
//! nothing and a symmetric placement is swept once.

use std::mem::take;

use itertools::Itertools;

use super::problem::{Problem, Purpose, Total};
use crate::{
    backend::reduction::Image,
    error::Run,
    model::{Constraint, Gate, Lit, Model, Sum, Term},
    run::Control,
};

/// `None` if the model turns out to have no solution.
pub fn presolve<'a>(model: &'a Model, key: Option<&Sum>, control: &Control) -> Run<Option<Problem<'a>>> {
    let mut presolver = Presolver::new(model);
    while take(&mut presolver.changed) && !presolver.infeasible {
        control.check()?;
        presolver.rewrite();
        if !presolver.changed {
            presolver.join_equivalents();
        }
    }
    Ok((!presolver.infeasible).then(|| presolver.finish(key)))
}

struct Presolver<'a> {
    /// An image here may be a variable that has an image of its own.
    problem: Problem<'a>,
    changed: bool,
    infeasible: bool,
}

impl<'a> Presolver<'a> {
    fn new(model: &'a Model) -> Self {
        let (mut clauses, mut cliques, mut totals) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in &model.constraints {
            match constraint.clone() {
                Constraint::Clause(lits) => clauses.push(lits.into_vec()),
                Constraint::AtMostOne(lits) => cliques.push(lits.into_vec()),
                Constraint::Linear { terms, min, max } => {
                    totals.push(Total { terms, purpose: Purpose::Range { min, max } })
                }
            }
        }
        for (output, gate) in model.definitions() {
            match gate.clone() {
                Gate::And(inputs) => {
                    cliques.extend(inputs.iter().map(|&input| vec![output, !input]));
                    clauses.push(inputs.iter().map(|&input| !input).chain([output]).collect());
                }
                Gate::AtLeast(terms, least) => {
                    totals.push(Total { terms, purpose: Purpose::Thresholds(vec![(output, least)]) });
                }
            }
        }
        let images = (0..model.variables()).map(|var| Image::Same(Lit::positive(var))).collect();
        let problem = Problem { model, images, clauses, cliques, totals, score: Sum::default(), key_offset: 0 };
        Self { problem, changed: true, infeasible: false }
    }

    fn image(&self, mut lit: Lit) -> Image {
        loop {
            match self.problem.images[lit.var()] {
                Image::Fixed(value) => return Image::Fixed(value == lit.is_positive()),
                Image::Same(next) if next.var() == lit.var() => return Image::Same(lit),
                Image::Same(next) => lit = if lit.is_positive() { next } else { !next },
            }
        }
    }

    fn require(&mut self, lit: Lit) {
        match self.image(lit) {
            Image::Fixed(holds) => self.infeasible |= !holds,
            Image::Same(lit) => {
                self.problem.images[lit.var()] = Image::Fixed(lit.is_positive());
                self.changed = true;
            }
        }
    }

    /// Each pass reverses the lists, so that deductions travel quickly both ways.
    fn rewrite(&mut self) {
        let Problem { clauses, cliques, totals, .. } = &mut self.problem;
        let (clauses, cliques, totals) = (take(clauses), take(cliques), take(totals));
        clauses.into_iter().rev().for_each(|lits| self.add_clause(lits));
        cliques.into_iter().rev().for_each(|lits| self.add_clique(lits));
        totals.into_iter().rev().for_each(|total| self.add_total(total));
    }

    /// Leaves the free literals, sorted, and returns how many others are true.
    fn substitute(&self, lits: &mut Vec<Lit>) -> usize {
        let mut held = 0;
        lits.retain_mut(|lit| {
            let image = self.image(*lit);
            match image {
                Image::Fixed(holds) => held += usize::from(holds),
                Image::Same(same) => *lit = same,
            }
            matches!(image, Image::Same(_))
        });
        lits.sort_unstable();
        held
    }

    fn add_clause(&mut self, mut lits: Vec<Lit>) {
        if self.substitute(&mut lits) > 0 || lits.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        lits.dedup();
        match lits[..] {
            [] => self.infeasible = true,
            [lit] => self.require(lit),
            [first, second] => self.problem.cliques.push(vec![!first, !second]),
            _ => self.problem.clauses.push(lits),
        }
    }

    fn add_clique(&mut self, mut lits: Vec<Lit>) {
        let held = self.substitute(&mut lits);
        if held == 0 && lits.windows(2).all(|pair| pair[0].var() != pair[1].var()) {
            self.problem.cliques.extend((lits.len() > 1).then_some(lits));
            return;
        }
        let sum = self.sum(&lits.iter().copied().map(Term::unit).collect_vec());
        let room = 1 - held as i64 - sum.offset;
        self.infeasible |= room < 0;
        let (possible, too_heavy): (Vec<Term>, _) = sum.terms.into_iter().partition(|term| term.weight <= room);
        too_heavy.into_iter().for_each(|term| self.require(!term.lit));
        self.add_clique(possible.into_iter().map(|term| term.lit).collect());
    }

    fn add_total(&mut self, total: Total) {
        let Sum { offset, terms } = self.sum(&total.terms);
        let most = Term::total(&terms);
        let (min, max) = match (&total.purpose, total.thresholds()) {
            (&Purpose::Range { min, max }, _) => (min - offset, max - offset),
            (_, &[(output, least)]) => match (self.image(output), least - offset) {
                (Image::Fixed(true), least) => (least, most),
                (Image::Fixed(false), least) => (0, least - 1),
                (Image::Same(_), ..=0) => return self.require(output),
                (Image::Same(_), least) if least > most => return self.require(!output),
                (Image::Same(_), least) => {
                    return self
                        .problem
                        .totals
                        .push(Total { terms, purpose: Purpose::Thresholds(vec![(output, least)]) });
                }
            },
            _ => unreachable!("the key is added and thresholds are joined last"),
        };
        let (min, max) = (min.max(0), max.min(most));
        self.infeasible |= min > max;
        if min > 0 || max < most {
            self.problem.totals.push(Total { terms, purpose: Purpose::Range { min, max } });
        }
    }

    /// The same sum over distinct free variables.
    fn sum(&self, terms: &[Term]) -> Sum {
        let mut sum = Sum::default();
        for term in terms {
            match self.image(term.lit) {
                Image::Fixed(holds) => sum.offset += i64::from(holds) * term.weight,
                Image::Same(lit) => sum.terms.push(Term { lit, ..*term }),
            }
        }
        sum.offset += Term::merge_repeats(&mut sum.terms);
        sum
    }

    /// Two primary variables that can be neither both true nor both false are opposites.
    fn join_equivalents(&mut self) {
        let cliques = &mut self.problem.cliques;
        cliques.sort_unstable();
        cliques.dedup();
        let has_opposite = |a: Lit, b: Lit| cliques.binary_search_by(|other| other[..].cmp(&[!a, !b])).is_ok();
        let pairs = cliques.iter().filter_map(|lits| lits.iter().copied().collect_tuple());
        let primaries = self.problem.model.primaries();
        let opposites = pairs
            .filter(|&(a, b): &(Lit, Lit)| a.is_positive() && b.var() < primaries && has_opposite(a, b))
            .collect_vec();
        for (a, b) in opposites {
            // A contradiction between two images shows when the pair is rewritten.
            if let (Image::Same(a), Image::Same(b)) = (self.image(a), self.image(!b))
                && a.var() != b.var()
            {
                let (kept, dropped) = (a.min(b), a.max(b));
                self.problem.images[dropped.var()] = Image::Same(if dropped.is_positive() { kept } else { !kept });
                self.changed = true;
            }
        }
    }

    fn finish(mut self, key: Option<&Sum>) -> Problem<'a> {
        for var in 0..self.problem.images.len() {
            self.problem.images[var] = self.image(Lit::positive(var));
        }
        let [score, key] = [self.problem.model.score.as_ref(), key].map(|sum| {
            let Some(Sum { offset, terms }) = sum else { return Sum::default() };
            let reduced = self.sum(terms);
            Sum { offset: offset + reduced.offset, ..reduced }
        });
        let mut problem = Problem { score, key_offset: key.offset, ..self.problem };
        problem.totals = join_totals(problem.totals);
        problem.totals.extend((!key.terms.is_empty()).then_some(Total { terms: key.terms, purpose: Purpose::Key }));
        problem
    }
}

/// One total serves all thresholds on the same terms, and a repeated range is dropped.
fn join_totals(mut totals: Vec<Total>) -> Vec<Total> {
    for Total { terms, purpose } in &mut totals {
        if let Purpose::Thresholds(thresholds) = purpose
            && !terms[0].lit.is_positive()
        {
            let (output, least) = thresholds[0];
            thresholds[0] = (!output, Term::total(terms) - least + 1);
            *terms = Term::negated(terms);
        }
    }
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
