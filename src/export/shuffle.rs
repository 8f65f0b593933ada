//! The order of a file's variables and of its clauses or rows.
//!
//! Primary variables are shuffled among themselves, and first. So an answer can be read knowing only the
//! seed, whatever helpers the file had.

use fastrand::Rng;

/// The default keeps the model's order.
#[derive(Default)]
pub struct Shuffle {
    seed: Option<u64>,
    /// The file's variable for each of the model's.
    numbers: Vec<usize>,
}

impl Shuffle {
    pub fn new(seed: Option<u64>, primaries: usize, variables: usize) -> Self {
        let Some(mut random) = seed.map(Rng::with_seed) else { return Self::default() };
        let mut numbers: Vec<usize> = (0..variables).collect();
        mix(&mut numbers[..primaries], &mut random);
        mix(&mut numbers[primaries..], &mut random);
        Self { seed: Some(random.u64(..)), numbers }
    }

    pub fn is_on(&self) -> bool {
        self.seed.is_some()
    }

    pub fn var(&self, var: usize) -> usize {
        self.numbers.get(var).copied().unwrap_or(var)
    }

    /// The model's variable for each of the file's.
    pub fn inverse(&self) -> Self {
        let mut numbers = self.numbers.clone();
        self.numbers.iter().enumerate().for_each(|(var, &number)| numbers[number] = var);
        Self { seed: self.seed, numbers }
    }

    pub fn reorder<T>(&self, lines: &mut [T]) {
        self.seed.iter().for_each(|&seed| mix(lines, &mut Rng::with_seed(seed)));
    }
}

/// `Rng::shuffle` would give another order where `usize` has 32 bits.
fn mix<T>(items: &mut [T], random: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, random.u64(..=last as u64) as usize);
    }
}
