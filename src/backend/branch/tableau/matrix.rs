//! A dense matrix that can lose rows and columns. Entries past the last column are zero.

use super::lanes::{Block, LANES};

pub struct DenseMatrix {
    blocks: Vec<Block>,
    /// The blocks from one row to the next.
    stride: usize,
    rows: usize,
    columns: usize,
}

/// A copy is as narrow as the columns allow.
impl Clone for DenseMatrix {
    fn clone(&self) -> Self {
        let mut blocks = Vec::with_capacity(self.rows * self.width());
        if self.width() == self.stride {
            blocks.extend_from_slice(&self.blocks);
        } else {
            (0..self.rows).for_each(|row| blocks.extend_from_slice(self.row(row)));
        }
        Self { blocks, stride: self.width(), ..*self }
    }
}

impl DenseMatrix {
    pub fn new(columns: usize) -> Self {
        Self { blocks: Vec::new(), stride: columns.div_ceil(LANES).max(1), rows: 0, columns }
    }

    /// The blocks in use in each row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.columns.div_ceil(LANES).max(1)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.blocks[row * self.stride..][..self.width()]
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Block]> {
        let width = self.width();
        self.blocks.chunks_exact_mut(self.stride).map(move |row| &mut row[..width])
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Block] {
        let width = self.width();
        &mut self.blocks[row * self.stride..][..width]
    }

    pub fn push_row(&mut self, row: &[Block]) {
        self.rows += 1;
        self.blocks.extend_from_slice(row);
        self.blocks.resize(self.rows * self.stride, Block::default());
    }

    /// The last row takes the place of the one removed.
    pub fn swap_remove_row(&mut self, row: usize) {
        self.rows -= 1;
        self.blocks.copy_within(self.rows * self.stride.., row * self.stride);
        self.blocks.truncate(self.rows * self.stride);
    }

    /// The last column takes the place of the one removed, whose entries `visit` gets with their rows.
    pub fn swap_remove_column(&mut self, column: usize, mut visit: impl FnMut(usize, f64)) {
        let last = self.columns - 1;
        for (index, row) in self.rows_mut().enumerate() {
            visit(index, entry(row, column));
            *entry_mut(row, column) = entry(row, last);
            *entry_mut(row, last) = 0.0;
        }
        self.columns = last;
    }
}

#[inline(always)]
pub fn entry(row: &[Block], column: usize) -> f64 {
    row[column / LANES].0[column % LANES]
}

#[inline(always)]
pub fn entry_mut(row: &mut [Block], column: usize) -> &mut f64 {
    &mut row[column / LANES].0[column % LANES]
}
