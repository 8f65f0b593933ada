//! Records what CaDiCaL derives, and writes the steps that lead to the empty clause, as DRAT and as LRAT.
//!
//! The steps wait in a file, since they may not fit in memory. Each follows from its hints by unit propagation.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
};

use cadical_sys::ProofTracer;
use itertools::Itertools;

use crate::{
    error::{Error, Run},
    export::write_dimacs_line,
    run::Control,
};

/// A step by its index, or a clause that the solver was given by the complement of its index.
type ClauseRef = i32;

pub struct Trace {
    /// Each step is the number of its literals, its literals and its hints, in four bytes each.
    spool: BufWriter<File>,
    /// Where each step starts, and where the last one ends.
    offsets: Vec<u64>,
    /// By CaDiCaL's numbers.
    clauses: Vec<ClauseRef>,
    pub given: usize,
    /// The first step that is the empty clause.
    conclusion: Option<usize>,
    failure: Option<io::Error>,
}

struct Step {
    clause: Vec<i32>,
    hints: Vec<ClauseRef>,
}

fn failed(cause: io::Error) -> Error {
    Error::io("write the proof", &cause)
}

impl Trace {
    pub fn new(spool: File) -> Self {
        let spool = BufWriter::new(spool);
        Self { spool, offsets: vec![0], clauses: Vec::new(), given: 0, conclusion: None, failure: None }
    }

    /// The formula is to have the first `kept` of the given clauses, and then those others that the proof needs.
    /// Gives their indices.
    pub fn write(&mut self, kept: usize, drat: File, lrat: File, control: &Control) -> Run<BTreeSet<usize>> {
        self.failure.take().map_or_else(|| self.spool.flush(), Err).map_err(failed)?;
        let conclusion = self.conclusion.expect("the formula is refuted");
        let (mut last_uses, mut needed) = (vec![None; conclusion + 1], BTreeSet::new());
        last_uses[conclusion] = Some(conclusion);
        for index in (0..=conclusion).rev() {
            control.check()?;
            if last_uses[index].is_some() {
                for hint in self.step(index).map_err(failed)?.hints {
                    match usize::try_from(hint) {
                        Ok(earlier) => _ = last_uses[earlier].get_or_insert(index),
                        Err(_) => needed.extend(Some(!hint as usize).filter(|&given| given >= kept)),
                    }
                }
            }
        }
        let mut out = Writer {
            drat: BufWriter::new(drat),
            lrat: BufWriter::new(lrat),
            kept,
            needed: needed.iter().copied().collect(),
            numbers: vec![0; conclusion + 1],
            last_number: (kept + needed.len()) as i32,
        };
        for index in last_uses.iter().positions(Option::is_some) {
            control.check()?;
            let step = self.step(index).map_err(failed)?;
            out.add(index, &step).map_err(failed)?;
            let earlier = step.hints.iter().filter_map(|&hint| usize::try_from(hint).ok());
            for spent in earlier.filter(|&earlier| last_uses[earlier] == Some(index) && index < conclusion).unique() {
                self.step(spent).and_then(|step| out.delete(spent, &step)).map_err(failed)?;
            }
        }
        out.drat.flush().and_then(|()| out.lrat.flush()).map_err(failed)?;
        Ok(needed)
    }

    fn step(&mut self, index: usize) -> io::Result<Step> {
        let mut bytes = vec![0; (self.offsets[index + 1] - self.offsets[index]) as usize];
        self.spool.get_mut().seek(SeekFrom::Start(self.offsets[index]))?;
        self.spool.get_mut().read_exact(&mut bytes)?;
        let words = bytes.as_chunks().0.iter().map(|&word| i32::from_ne_bytes(word)).collect_vec();
        let (clause, hints) = words[1..].split_at(words[0] as usize);
        Ok(Step { clause: clause.into(), hints: hints.into() })
    }

    fn name(&mut self, id: i64, clause: ClauseRef) {
        self.clauses.resize(self.clauses.len().max(id as usize + 1), 0);
        self.clauses[id as usize] = clause;
    }

    fn add_step(&mut self, id: i64, clause: &[i32], antecedents: &[i64]) {
        let index = self.offsets.len() - 1;
        let hints = antecedents.iter().map(|&id| self.clauses[id as usize]);
        let mut words = [clause.len() as i32].into_iter().chain(clause.iter().copied()).chain(hints);
        if self.failure.is_none() {
            self.failure = words.try_for_each(|word| self.spool.write_all(&word.to_ne_bytes())).err();
        }
        self.offsets.push(self.offsets[index] + 4 * (1 + clause.len() + antecedents.len()) as u64);
        self.name(id, index as ClauseRef);
        self.conclusion = self.conclusion.or(clause.is_empty().then_some(index));
    }
}

/// LRAT numbers the clauses of the formula from 1, and then the steps.
struct Writer {
    drat: BufWriter<File>,
    lrat: BufWriter<File>,
    kept: usize,
    needed: Vec<usize>,
    /// For each step that is written.
    numbers: Vec<i32>,
    last_number: i32,
}

impl Writer {
    fn add(&mut self, index: usize, Step { clause, hints }: &Step) -> io::Result<()> {
        self.last_number += 1;
        self.numbers[index] = self.last_number;
        let number = |&hint: &ClauseRef| match (usize::try_from(hint), !hint as usize) {
            (Ok(step), _) => self.numbers[step],
            (Err(_), given) if given < self.kept => given as i32 + 1,
            (Err(_), given) => (self.kept + self.needed.partition_point(|&other| other <= given)) as i32,
        };
        let start = format!("{} 0 ", [&self.last_number].into_iter().chain(clause).format(" "));
        write_dimacs_line(&mut self.lrat, &start, hints.iter().map(number))?;
        write_dimacs_line(&mut self.drat, "", clause.iter().copied())
    }

    /// Units stay, since DRAT checkers differ on what it means to delete one.
    fn delete(&mut self, index: usize, Step { clause, .. }: &Step) -> io::Result<()> {
        if clause.len() < 2 {
            return Ok(());
        }
        writeln!(self.lrat, "{} d {} 0", self.last_number, self.numbers[index])?;
        write_dimacs_line(&mut self.drat, "d ", clause.iter().copied())
    }
}

impl ProofTracer for Trace {
    /// A clause that is restored keeps its number, and was never taken out of the trace.
    fn add_original_clause(&mut self, id: i64, _: bool, clause: &[i32], is_restored: bool) {
        if !is_restored {
            self.name(id, !(self.given as ClauseRef));
            self.given += 1;
            if clause.is_empty() {
                self.add_step(id, clause, &[id]);
            }
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], antecedents: &[i64]) {
        self.add_step(id, clause, antecedents);
    }

    // A clause is deleted after its last use, whatever the solver did, and no other event matters.
    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
