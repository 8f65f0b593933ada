//! Numbers the distinct states of one layer.

const VACANT: u32 = u32::MAX;

/// States of equally many words, in the order of their first insertion.
#[derive(Default)]
pub struct StateSet {
    /// An open-addressing table of the states' numbers. It is at most a quarter full, so most probes hit at once.
    slots: Vec<u32>,
    words: Vec<u64>,
    len: usize,
}

impl StateSet {
    /// Empties the set, and makes room for `most` states.
    pub fn reset(&mut self, most: usize) {
        self.slots.clear();
        self.slots.resize((4 * most).next_power_of_two(), VACANT);
        self.words.clear();
        self.len = 0;
    }

    /// The state's number, which is the former [`len`](Self::len) if it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64]) -> usize {
        let mut slot = hash(state) as usize;
        loop {
            slot &= self.slots.len() - 1;
            if self.slots[slot] == VACANT {
                self.slots[slot] = self.len as u32;
                self.words.extend_from_slice(state);
                self.len += 1;
                return self.len - 1;
            }
            let number = self.slots[slot] as usize;
            if self.words[number * state.len()..][..state.len()].iter().zip(state).all(|(a, b)| a == b) {
                return number;
            }
            slot += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The states, end to end.
    pub fn words(&self) -> &[u64] {
        &self.words
    }
}

/// All of its bits are well mixed. The set uses the low ones.
#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x2545_f491_4f6c_dd1d, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
