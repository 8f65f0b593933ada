//! A partial assignment that is closed under propagation.

use super::{Program, Use};
use crate::model::{Lit, Term};

#[derive(Clone)]
pub struct Domain {
    values: Vec<Option<bool>>,
    /// Each row's capacity less its true literals.
    room: Vec<i64>,
    /// By how much each row would overflow if all its free literals were true.
    excess: Vec<i64>,
}

impl Domain {
    /// What the rows force by themselves, or `None` if they contradict each other.
    pub fn new(program: &Program) -> Option<Self> {
        let mut domain = Self {
            values: vec![None; program.variables()],
            room: program.rows.iter().map(|row| row.capacity).collect(),
            excess: program.rows.iter().map(|row| Term::total(row.terms) - row.capacity).collect(),
        };
        let mut forced = Vec::new();
        ((0..program.rows.len()).all(|row| domain.inspect(program, row, &mut forced)) && domain.fix(program, forced))
            .then_some(domain)
    }

    pub fn values(&self) -> &[Option<bool>] {
        &self.values
    }

    pub fn truth(&self, lit: Lit) -> Option<bool> {
        self.values[lit.var()].map(|value| value == lit.is_positive())
    }

    pub fn is_free(&self, lit: Lit) -> bool {
        self.values[lit.var()].is_none()
    }

    /// Whether the free variables can still break the row.
    pub fn is_open(&self, row: usize) -> bool {
        self.excess[row] > 0
    }

    /// Makes the literals true, with all that follows. After `false`, a conflict, the domain is spoilt.
    #[must_use]
    pub fn fix(&mut self, program: &Program, lits: Vec<Lit>) -> bool {
        self.propagate(program, lits, |_| {})
    }

    /// All literals that a free one would make true, or `None` for a conflict. The domain stays as it was.
    pub fn consequences(&mut self, program: &Program, lit: Lit, work: &mut usize) -> Option<Vec<Lit>> {
        let mut trail = Vec::new();
        let is_consistent = self.propagate(program, vec![lit], |lit| trail.push(lit));
        for &lit in &trail {
            self.values[lit.var()] = None;
            program.uses(!lit).iter().for_each(|used| self.excess[used.row] += used.weight);
            for &Use { row: index, weight } in program.uses(lit) {
                let row = program.rows.get(index);
                *work += if self.room[index] < row.heaviest { row.terms.len() } else { 1 };
                self.room[index] += weight;
            }
            *work += program.uses(!lit).len();
        }
        is_consistent.then_some(trail)
    }

    /// Each literal that is made true is passed to `note`, and is entered in all its rows.
    fn propagate(&mut self, program: &Program, mut lits: Vec<Lit>, mut note: impl FnMut(Lit)) -> bool {
        let mut is_consistent = true;
        while is_consistent && let Some(lit) = lits.pop() {
            match self.truth(lit) {
                Some(true) => continue,
                Some(false) => return false,
                None => self.values[lit.var()] = Some(lit.is_positive()),
            }
            note(lit);
            for &Use { row, weight } in program.uses(!lit) {
                self.excess[row] -= weight;
            }
            for &Use { row, weight } in program.uses(lit) {
                self.room[row] -= weight;
                is_consistent = is_consistent && self.inspect(program, row, &mut lits);
            }
        }
        is_consistent
    }

    /// Notes the literals that a row forces, and says whether it can still hold.
    fn inspect(&self, program: &Program, index: usize, forced: &mut Vec<Lit>) -> bool {
        let (row, room) = (program.rows.get(index), self.room[index]);
        if room < row.heaviest && self.is_open(index) {
            let too_heavy = row.terms.iter().filter(|term| term.weight > room && self.is_free(term.lit));
            forced.extend(too_heavy.map(|term| !term.lit));
        }
        room >= 0
    }
}
