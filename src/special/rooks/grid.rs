//! A placement with no forbidden rectangle, which can say what stands in the way of one more piece.

use fastrand::Rng;

use super::dimensions::{Dimensions, at};
use crate::puzzle::Pos;

/// The work after which one search for a rectangle gives up, as it may for very large rectangles.
const PATIENCE: u64 = 1 << 20;

pub struct PieceGrid {
    pub dimensions: Dimensions,
    pub count: usize,
    /// Roughly the machine words that were read so far: a clock that repeats exactly.
    pub work: u64,
    words_per_row: usize,
    bits: Vec<u64>,
    rows_in_col: Vec<Vec<u32>>,
    /// The rows of the rectangle being sought, and for each the columns that all up to it share.
    chosen: Vec<u32>,
    shared: Vec<u64>,
}

impl PieceGrid {
    pub fn new(dimensions: Dimensions) -> Self {
        let words_per_row = dimensions.cols.div_ceil(64);
        let bits = vec![0; dimensions.rows * words_per_row];
        let (rows_in_col, shared) = (vec![Vec::new(); dimensions.cols], bits.clone());
        Self { dimensions, count: 0, work: 0, words_per_row, bits, rows_in_col, chosen: Vec::new(), shared }
    }

    fn row(&self, row: u32) -> &[u64] {
        &self.bits[row as usize * self.words_per_row..][..self.words_per_row]
    }

    pub fn has(&self, pos: Pos) -> bool {
        self.row(pos.row)[pos.col as usize / 64] >> (pos.col % 64) & 1 == 1
    }

    /// Adds or removes a piece, without looking for rectangles.
    pub fn toggle(&mut self, pos: Pos) {
        self.bits[pos.row as usize * self.words_per_row + pos.col as usize / 64] ^= 1 << (pos.col % 64);
        let rows = &mut self.rows_in_col[pos.col as usize];
        self.work += 8;
        if let Some(place) = rows.iter().position(|&row| row == pos.row) {
            rows.swap_remove(place);
            self.count -= 1;
        } else {
            rows.push(pos.row);
            self.count += 1;
        }
    }

    pub fn pieces(&self) -> Vec<Pos> {
        let cols = self.rows_in_col.iter().enumerate();
        cols.flat_map(|(col, rows)| rows.iter().map(move |&row| at(row as usize, col))).collect()
    }

    /// How many 2 x 2 rectangles a piece on the empty cell `pos` would complete, if there are none yet.
    pub fn corners_completed(&mut self, pos: Pos) -> usize {
        let others = &self.rows_in_col[pos.col as usize];
        self.work += (others.len() * self.words_per_row) as u64;
        if self.words_per_row == 1 {
            let own = self.bits[pos.row as usize];
            return others.iter().filter(|&&other| self.bits[other as usize] & own != 0).count();
        }
        let own = self.row(pos.row);
        others.iter().filter(|&&other| self.row(other).iter().zip(own).any(|(a, b)| a & b != 0)).count()
    }

    /// A random piece of a rectangle that a piece on the empty cell `pos` would complete, or `pos`
    /// itself if that is too hard to tell.
    pub fn obstacle(&mut self, pos: Pos, rng: &mut Rng) -> Option<Pos> {
        let (words, deadline) = (self.words_per_row, self.work + PATIENCE);
        self.chosen.clear();
        self.chosen.push(pos.row);
        self.shared[..words].copy_from_slice(&self.bits[pos.row as usize * words..][..words]);
        if !self.choose_rows(pos.col as usize, 0, deadline) {
            return (self.work > deadline).then_some(pos);
        }
        let Dimensions { height, width, .. } = self.dimensions;
        let corner = rng.usize(1..height * width);
        let shared = &self.shared[(height - 1) * words..][..words];
        let col = (corner / height).checked_sub(1).map_or(pos.col, |rank| nth_bit(shared, rank));
        Some(Pos::new(self.chosen[corner % height], col))
    }

    /// Extends `chosen` to a whole rectangle, with rows of column `col` from its `first` piece on.
    fn choose_rows(&mut self, col: usize, first: usize, deadline: u64) -> bool {
        let (words, depth) = (self.words_per_row, self.chosen.len());
        let missing = self.dimensions.height - depth;
        if missing == 0 {
            return true;
        }
        for place in first..(self.rows_in_col[col].len() + 1).saturating_sub(missing) {
            self.work += 2 * words as u64;
            if self.work > deadline {
                break;
            }
            let row = self.rows_in_col[col][place];
            let mut cols = 1;
            for word in 0..words {
                let both = self.shared[(depth - 1) * words + word] & self.bits[row as usize * words + word];
                self.shared[depth * words + word] = both;
                cols += both.count_ones() as usize;
            }
            if cols >= self.dimensions.width {
                self.chosen.push(row);
                if self.choose_rows(col, place + 1, deadline) {
                    return true;
                }
                self.chosen.pop();
            }
        }
        false
    }
}

/// The position of the set bit that has `rank` others below it.
fn nth_bit(words: &[u64], mut rank: usize) -> u32 {
    let mut index = 0;
    while rank >= words[index].count_ones() as usize {
        rank -= words[index].count_ones() as usize;
        index += 1;
    }
    index as u32 * 64 + (0..rank).fold(words[index], |word, _| word & (word - 1)).trailing_zeros()
}
