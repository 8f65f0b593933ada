//! What further true primary variables can do to each gate.
//!
//! Everything is inlined, so that it takes on the instructions that [`Cpu::run`](crate::cpu::Cpu::run) allows.

use super::sums::SlicedSums;
use crate::{
    bits::Bits,
    model::{Gate, Lit, Term},
};

#[derive(Clone, Copy)]
pub struct Influence<const W: usize> {
    /// With the chosen variables true and no others.
    pub value: bool,
    /// The value changes only if one of these candidates is added.
    pub needed: Bits<W>,
    /// The value changes for good if one of these is added.
    pub decisive: Bits<W>,
}

impl<const W: usize> Influence<W> {
    const FALSE: Self = Self { value: false, needed: Bits::EMPTY, decisive: Bits::EMPTY };
}

/// Evaluates the variables that can still change. The others keep what an ancestor of the node left.
pub struct Evaluator<'a, const W: usize> {
    primaries: usize,
    gates: &'a [Gate],
    influences: Vec<Influence<W>>,
    /// For each variable, the candidates that make it true when they are the only one added.
    outcomes: Vec<Bits<W>>,
    sums: SlicedSums<W>,
}

impl<'a, const W: usize> Evaluator<'a, W> {
    pub fn new(primaries: usize, gates: &'a [Gate]) -> Self {
        let variables = primaries + gates.len();
        let (influences, outcomes) = (vec![Influence::FALSE; variables], vec![Bits::EMPTY; variables]);
        Self { primaries, gates, influences, outcomes, sums: SlicedSums::default() }
    }

    /// Finds the [`influence`](Self::influence) on each of `variables`, and returns those that can still change.
    #[inline(always)]
    pub fn look_ahead(&mut self, variables: &[u32], chosen: Bits<W>, free: Bits<W>) -> Vec<u32> {
        let mut changeable = Vec::with_capacity(variables.len());
        for var in variables.iter().map(|&var| var as usize) {
            let influence = match var.checked_sub(self.primaries).map(|gate| &self.gates[gate]) {
                None => {
                    let own = Bits::only(var) & free;
                    Influence { value: chosen.contains(var), needed: own, decisive: own }
                }
                Some(Gate::And(inputs)) => self.on_and(inputs, free),
                Some(Gate::AtLeast(terms, least)) => self.on_at_least(terms, *least, free),
            };
            self.influences[var] = influence;
            if influence.needed.is_empty() {
                self.outcomes[var] = if influence.value { free } else { Bits::EMPTY };
            } else {
                changeable.push(var as u32);
            }
        }
        changeable
    }

    #[inline(always)]
    pub fn influence(&self, lit: Lit) -> Influence<W> {
        let influence = self.influences[lit.var()];
        Influence { value: influence.value == lit.is_positive(), ..influence }
    }

    #[inline(always)]
    fn on_and(&self, inputs: &[Lit], free: Bits<W>) -> Influence<W> {
        let mut on_true = Influence { value: true, needed: Bits::EMPTY, decisive: Bits::EMPTY };
        let (mut narrowest, mut repairing_all) = (None::<Bits<W>>, free);
        for &lit in inputs {
            let input = self.influence(lit);
            if input.value {
                on_true.needed |= input.needed;
                on_true.decisive |= input.decisive;
            } else if input.needed.is_empty() {
                return input;
            } else {
                repairing_all &= input.decisive;
                if narrowest.is_none_or(|narrowest| input.needed.len() < narrowest.len()) {
                    narrowest = Some(input.needed);
                }
            }
        }
        let Some(narrowest) = narrowest else { return on_true };
        let decisive = if on_true.needed.is_empty() { repairing_all } else { Bits::EMPTY };
        Influence { value: false, needed: narrowest - on_true.decisive, decisive }
    }

    #[inline(always)]
    fn on_at_least(&mut self, terms: &[Term], least: i64, free: Bits<W>) -> Influence<W> {
        // Indexed by the terms' values: their weight, and how much of that may change.
        let (mut weight, mut changeable) = ([0, 0], [0, 0]);
        for term in terms {
            let input = self.influence(term.lit);
            weight[usize::from(input.value)] += term.weight;
            changeable[usize::from(input.value)] += if input.needed.is_empty() { 0 } else { term.weight };
        }
        let value = weight[1] >= least;
        let to_change = if value { weight[1] - least + 1 } else { least - weight[1] };
        let mut needed = Bits::EMPTY;
        if changeable[usize::from(value)] < to_change {
            return Influence { value, needed, decisive: needed };
        }
        self.sums.clear();
        for term in terms {
            let input = self.influence(term.lit);
            if input.value == value {
                needed |= input.needed;
                self.sums.add(input.decisive, term.weight);
            }
        }
        Influence { value, needed, decisive: self.sums.at_least(to_change + changeable[usize::from(!value)], free) }
    }

    /// Evaluates `variables` exactly for each candidate as the last to be added, for [`reaching`](Self::reaching).
    #[inline(always)]
    pub fn try_each(&mut self, variables: &[u32], chosen: Bits<W>, free: Bits<W>) {
        for var in variables.iter().map(|&var| var as usize) {
            self.outcomes[var] = match var.checked_sub(self.primaries).map(|gate| &self.gates[gate]) {
                None if chosen.contains(var) => free,
                None => Bits::only(var) & free,
                Some(Gate::And(inputs)) => {
                    let mut all = free;
                    for &lit in inputs {
                        all &= self.outcome(lit, free);
                    }
                    all
                }
                Some(Gate::AtLeast(terms, least)) => {
                    let common = self.weigh(terms, free);
                    self.sums.at_least(least - common, free)
                }
            };
        }
    }

    /// Those of `candidates` whose `own` weight and true terms add up to `least` or more.
    #[inline(always)]
    pub fn reaching(&mut self, terms: &[Term], own: &[i64], least: i64, candidates: Bits<W>) -> Bits<W> {
        let least = least.saturating_sub(self.weigh(terms, candidates));
        let best_own = candidates.iter().map(|var| own[var]).max().unwrap_or(0);
        let likely = self.sums.at_least(least.saturating_sub(best_own), candidates);
        likely.filter(|var| own[var] + self.sums.get(var) >= least)
    }

    /// What the true terms add up to with each of `candidates`.
    #[inline(always)]
    pub fn totals(&mut self, terms: &[Term], candidates: Bits<W>) -> impl Iterator<Item = (usize, i64)> {
        let (common, sums) = (self.weigh(terms, candidates), &self.sums);
        candidates.iter().map(move |var| (var, common + sums.get(var)))
    }

    /// Returns the weight of the terms that every candidate makes true, and leaves the rest in `sums`.
    #[inline(always)]
    fn weigh(&mut self, terms: &[Term], candidates: Bits<W>) -> i64 {
        let mut common = 0;
        self.sums.clear();
        for term in terms {
            let outcome = self.outcome(term.lit, candidates);
            if outcome == candidates {
                common += term.weight;
            } else {
                self.sums.add(outcome, term.weight);
            }
        }
        common
    }

    #[inline(always)]
    fn outcome(&self, lit: Lit, candidates: Bits<W>) -> Bits<W> {
        let making_true = self.outcomes[lit.var()];
        if lit.is_positive() { candidates & making_true } else { candidates - making_true }
    }
}
