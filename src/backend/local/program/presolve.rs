//! Shrinks a program in rounds, keeping at least one optimal solution.

use super::{
    Domain, Program, Rows,
    conflicts::Conflicts,
    linearise::{Scale, linearise},
};
use crate::{
    backend::reduction::Image,
    error::Run,
    model::{Lit, Model, Term},
    run::{Control, Pace},
};

/// The work allowed for each term of the program, and in all.
const EFFORT: usize = 400;
const MOST_WORK: usize = 1 << 27;
/// What it costs to rebuild one term.
const REBUILD_WORK: usize = 8;

/// A program with the same best score as a model.
pub struct Reduced {
    pub program: Program,
    /// One for each variable of the model.
    pub images: Vec<Image>,
    primaries: usize,
    scale: Scale,
}

impl Reduced {
    /// `None` if the model is found to have no solution.
    pub fn new(model: &Model, control: &Control) -> Run<Option<Self>> {
        let (program, scale) = linearise(model, control)?;
        let images = (0..program.variables()).map(|var| Image::Same(Lit::positive(var))).collect();
        let mut budget = MOST_WORK.min(EFFORT * program.rows.size());
        let pace = Pace::new(control);
        let mut reduced = Self { program, images, primaries: model.primaries(), scale };
        loop {
            let program = &reduced.program;
            let Some(mut domain) = Domain::new(program) else { return Ok(None) };
            let mut conflicts = Conflicts::new(program);
            if !fix_needless(program, &mut domain, &mut conflicts, budget, &pace)? {
                return Ok(None);
            }
            let (images, variables) = renumber(program, &domain, &conflicts);
            budget = budget.saturating_sub(conflicts.work + REBUILD_WORK * program.rows.size());
            let implied = implied_rows(program, &mut budget, &pace)?;
            if variables == program.variables() && !implied.contains(&true) {
                return Ok(Some(reduced));
            }
            reduced.substitute(&images, variables, &implied, &pace)?;
            if budget == 0 {
                return Ok(Domain::new(&reduced.program).map(|_| reduced));
            }
        }
    }

    /// The model's primary variables for a solution of the program.
    pub fn restore(&self, values: &[bool]) -> Vec<bool> {
        self.images[..self.primaries].iter().map(|image| image.value(values)).collect()
    }

    /// The model's score for a value in the program's range.
    pub fn score(&self, value: i64) -> i64 {
        self.scale.offset + self.scale.unit * value
    }

    /// The least value that scores more than `score`, which some solution has.
    pub fn value_above(&self, score: i64) -> i64 {
        (score - self.scale.offset).div_euclid(self.scale.unit) + 1
    }

    fn substitute(&mut self, images: &[Image], variables: usize, implied: &[bool], pace: &Pace) -> Run<()> {
        let mut gains = vec![0; variables];
        for (&gain, &image) in self.program.gains.iter().zip(images) {
            if let Image::Same(lit) = image {
                gains[lit.var()] += if lit.is_positive() { gain } else { -gain };
            }
            if image == Image::Fixed(true) || matches!(image, Image::Same(lit) if !lit.is_positive()) {
                self.scale.offset += self.scale.unit * gain;
            }
        }
        let (mut rows, mut terms) = (Rows::default(), Vec::new());
        for (row, _) in self.program.rows.iter().zip(implied).filter(|(_, implied)| !**implied) {
            pace.tick(row.terms.len())?;
            let mut capacity = row.capacity;
            for &Term { lit, weight } in row.terms {
                match Image::of(lit, images) {
                    Image::Fixed(value) => capacity -= weight * i64::from(value),
                    Image::Same(lit) => terms.push(Term { lit, weight }),
                }
            }
            rows.add(&mut terms, capacity);
        }
        self.program = Program::new(gains, rows);
        for image in &mut self.images {
            if let Image::Same(lit) = *image {
                *image = Image::of(lit, images);
            }
        }
        Ok(())
    }
}

/// Makes literals false that some optimum does without. Returns `false` after a conflict.
fn fix_needless(
    program: &Program,
    domain: &mut Domain,
    conflicts: &mut Conflicts,
    budget: usize,
    pace: &Pace,
) -> Run<bool> {
    for lit in program.literals() {
        let before = conflicts.work;
        let needless = domain.is_free(lit)
            && (is_useless(program, lit, domain)
                || conflicts.work < budget
                    && (conflicts.is_unconfined(lit, domain) || is_outdone(program, lit, domain, &mut conflicts.work)));
        pace.tick(1 + conflicts.work - before)?;
        if needless && !domain.fix(program, vec![!lit]) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_useless(program: &Program, lit: Lit, domain: &Domain) -> bool {
    program.gain(lit) <= 0 && program.uses(!lit).iter().all(|used| !domain.is_open(used.row))
}

/// Whether `lit` only serves to satisfy clauses, all of which a harmless literal satisfies as cheaply.
fn is_outdone(program: &Program, lit: Lit, domain: &Domain, work: &mut usize) -> bool {
    let served = || program.uses(!lit).iter().map(|used| used.row).filter(|&row| domain.is_open(row));
    if program.gain(lit) > 0 || !served().all(|row| program.rows.get(row).is_clause()) {
        return false;
    }
    let Some(first) = served().next() else { return false };
    program.rows.get(first).terms.iter().map(|term| !term.lit).any(|other| {
        *work += 1;
        other != lit
            && domain.is_free(other)
            && program.uses(other).is_empty()
            && program.gain(other) >= program.gain(lit)
            && served().all(|row| program.uses(!other).binary_search_by_key(&row, |used| used.row).is_ok())
    })
}

/// Numbers the free variables afresh, giving the three of a fold one number.
fn renumber(program: &Program, domain: &Domain, conflicts: &Conflicts) -> (Vec<Image>, usize) {
    let mut images: Vec<Option<Image>> = domain.values().iter().map(|value| value.map(Image::Fixed)).collect();
    let mut variables = 0;
    for lit in program.literals().filter(|&lit| domain.is_free(lit)) {
        let Some([first, second]) = conflicts.fold(lit, domain) else { continue };
        let equal = [!lit, first, second];
        if equal.iter().all(|lit| images[lit.var()].is_none()) {
            equal.iter().for_each(|lit| images[lit.var()] = Some(Image::Same(Lit::new(variables, lit.is_positive()))));
            variables += 1;
        }
    }
    let mut fresh = || {
        variables += 1;
        Image::Same(Lit::positive(variables - 1))
    };
    let images = images.into_iter().map(|image| image.unwrap_or_else(&mut fresh)).collect();
    (images, variables)
}

/// Marks the unweighted rows that follow from one other: a clique inside a clique, a clause around a clause.
fn implied_rows(program: &Program, budget: &mut usize, pace: &Pace) -> Run<Vec<bool>> {
    let mut implied = vec![false; program.rows.len()];
    let mut shared = vec![0; program.rows.len()];
    let mut met = Vec::new();
    for (index, row) in program.rows.iter().enumerate() {
        pace.tick(row.terms.len())?;
        let work: usize = row.terms.iter().map(|term| program.uses(term.lit).len()).sum();
        if implied[index] || row.heaviest > 1 || work > *budget {
            continue;
        }
        *budget -= work;
        pace.tick(work)?;
        for used in row.terms.iter().flat_map(|term| program.uses(term.lit)) {
            if shared[used.row] == 0 {
                met.push(used.row);
            }
            shared[used.row] += 1;
        }
        for other in met.drain(..) {
            let weaker = program.rows.get(other);
            let most = row.capacity + weaker.terms.len() as i64 - std::mem::take(&mut shared[other]);
            implied[other] |= other != index && weaker.heaviest == 1 && most <= weaker.capacity;
        }
    }
    Ok(implied)
}
