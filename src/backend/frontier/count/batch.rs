//! Sweeps a list of states that is small enough for the processor's cache.
//!
//! A step only rewrites the states and notes where each came from. Equal states are merged, and
//! their values added, once the list has doubled, which is cheaper than at every step.

use std::mem::swap;

use super::{
    super::diagram::hash,
    step::{State, Step},
    values::{Goal, LONGEST_PATH, Link, Transfer, Values},
};
use crate::{
    error::{Halt, Run, Stop},
    run::Control,
};

/// So many entries are worth a look at the limits.
const CHECK_PERIOD: usize = 1 << 17;
const VACANT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<const W: usize> {
    state: State<W>,
    /// The index of its value, above the bits of the path since the last merge.
    origin: u64,
}

impl<const W: usize> Entry<W> {
    fn new(state: State<W>, index: usize) -> Self {
        Self { state, origin: (index as u64) << LONGEST_PATH }
    }
}

/// The buffers only grow, so that they are not filled again before each use.
pub struct Batch<'a, const W: usize> {
    steps: &'a [Step],
    goal: Goal,
    control: &'a Control,
    /// The next step, and the one that followed the last merge.
    time: usize,
    merge_time: usize,
    len: usize,
    merged_len: usize,
    entries: Vec<Entry<W>>,
    values: Values,
    spare_entries: Vec<Entry<W>>,
    spare_values: Values,
    table: Vec<u32>,
    links: Vec<Link>,
    /// For each path since the last merge.
    gains: Vec<u64>,
    unchecked_work: usize,
}

impl<'a, const W: usize> Batch<'a, W> {
    /// Holds the state before the first step.
    pub fn new(steps: &'a [Step], goal: Goal, control: &'a Control) -> Self {
        Self {
            steps,
            goal,
            control,
            time: 0,
            merge_time: 0,
            len: 1,
            merged_len: 1,
            entries: vec![Entry::new([0; W], 0)],
            values: Values::start(goal),
            spare_entries: Vec::new(),
            spare_values: Values::default(),
            table: Vec::new(),
            links: Vec::new(),
            gains: vec![0],
            unchecked_work: 0,
        }
    }

    pub fn time(&self) -> usize {
        self.time
    }

    /// The states, with their values at the same indices. Only after a merge.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &State<W>> {
        debug_assert_eq!(self.time, self.merge_time);
        self.entries[..self.len].iter().map(|entry| &entry.state)
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Makes room for `len` states before step `time`, with values of `stride` words, all 0.
    pub fn restart(&mut self, time: usize, len: usize, stride: usize) -> Run<()> {
        (self.time, self.merge_time, self.len, self.merged_len) = (time, time, len, len);
        self.values.reset(0, stride);
        self.prepare()?;
        self.values.reset(len, stride);
        grow(&mut self.entries, len, Entry::new([0; W], 0));
        Ok(())
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, state: State<W>, value: &[u64]) {
        self.entries[index] = Entry::new(state, index);
        copy_words(&mut self.values.words[index * self.values.stride..], value);
    }

    /// Takes steps, short of step `end`, until a merge is due, and merges.
    pub fn advance(&mut self, end: usize) -> Run<()> {
        while self.time < end.min(self.merge_time + LONGEST_PATH) && self.len <= 2 * self.merged_len {
            self.prepare()?;
            self.branch();
        }
        self.prepare()?;
        self.merge();
        Ok(())
    }

    /// Checks the limits before a pass over the entries.
    fn prepare(&mut self) -> Run<()> {
        let work = self.len * (W + self.values.stride);
        self.unchecked_work += work + 16;
        if self.unchecked_work >= CHECK_PERIOD {
            self.unchecked_work = 0;
            self.control.check()?;
        }
        if self.len >= VACANT as usize / 2 {
            return Err(Halt::Stopped(Stop::MemoryLimit));
        }
        if work >= 4 * CHECK_PERIOD {
            self.control.reserve(8 * (2 * work + 4 * self.len) as u64)?;
        }
        Ok(())
    }

    fn branch(&mut self) {
        let (step, path_bit) = (&self.steps[self.time], 1 << (self.time - self.merge_time));
        grow(&mut self.spare_entries, 2 * self.len, Entry::new([0; W], 0));
        let (next, mut len) = (&mut self.spare_entries[..], 0);
        step.apply(
            &self.entries[..self.len],
            |entry| entry.state,
            |entry, children, alive| {
                for value in 0..2 {
                    next[len] = Entry { state: children[value], origin: entry.origin | (value as u64 * path_bit) };
                    len += usize::from(alive[value]);
                }
            },
        );
        swap(&mut self.entries, &mut self.spare_entries);
        (self.len, self.time) = (len, self.time + 1);
        if self.goal != Goal::Count {
            self.gains.extend_from_within(..);
            for (gains, branch) in self.gains.chunks_mut(path_bit as usize).zip(&step.branches) {
                gains.iter_mut().for_each(|gain| *gain += branch.gain);
            }
        }
    }

    fn merge(&mut self) {
        let distinct = self.link_equal_states();
        let links = &self.links[..self.len];
        let transfer = Transfer { links, gains: &self.gains, new_states: distinct };
        transfer.carry(self.goal, &mut self.values, &mut self.spare_values);
        swap(&mut self.values, &mut self.spare_values);
        swap(&mut self.entries, &mut self.spare_entries);
        (self.len, self.merged_len, self.merge_time) = (distinct, distinct, self.time);
        self.gains = vec![0];
    }

    /// Puts the distinct states into the spare entries, and returns their number.
    fn link_equal_states(&mut self) -> usize {
        let slots = (4 * self.len).next_power_of_two().max(2);
        self.table.clear();
        self.table.resize(slots, VACANT);
        grow(&mut self.spare_entries, self.len, Entry::new([0; W], 0));
        grow(&mut self.links, self.len, Link::default());
        let (table, distinct) = (&mut self.table[..], &mut self.spare_entries[..]);
        let mut count = 0;
        for (&Entry { state, origin }, link) in self.entries[..self.len].iter().zip(&mut self.links) {
            // With the state written ahead, a vacant slot and a match take the same path.
            distinct[count as usize] = Entry::new(state, count as usize);
            let mut slot = hash(&state) as usize & (slots - 1);
            let index = loop {
                let index = table[slot].min(count);
                let other = &distinct[index as usize].state;
                if (0..W).fold(0, |difference, word| difference | other[word] ^ state[word]) == 0 {
                    break index;
                }
                slot = (slot + 1) & (slots - 1);
            };
            table[slot] = index;
            count += u32::from(index == count);
            *link = Link { from: (origin >> LONGEST_PATH) as u32, to: index, path: origin as u8 };
        }
        count as usize
    }
}

fn grow<T: Clone>(buffer: &mut Vec<T>, len: usize, filler: T) {
    if buffer.len() < len {
        buffer.resize(len, filler);
    }
}

/// Copies `from` to the start of `to`, with no call for the usual few words.
#[inline(always)]
pub fn copy_words(to: &mut [u64], from: &[u64]) {
    match (to, from) {
        ([a, ..], &[x]) => *a = x,
        ([a, b, ..], &[x, y]) => (*a, *b) = (x, y),
        ([a, b, c, ..], &[x, y, z]) => (*a, *b, *c) = (x, y, z),
        (to, _) => to[..from.len()].copy_from_slice(from),
    }
}
