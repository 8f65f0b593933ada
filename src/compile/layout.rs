//! The orders in which a board can be swept, as hints for its model.

use crate::model::{Model, Order};

/// Primary variable `(layer * rows + row) * cols + col` lies at `(row, col)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub layers: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Layout {
    /// A model with no constraint.
    pub fn model(self) -> Model {
        let Self { layers, rows, cols } = self;
        Model { orders: self.orders(), local_size: 2 * rows.max(cols), ..Model::free(layers * rows * cols) }
    }

    /// Short lines come before long ones. Forecasts of counts, and so shards, depend on this list.
    fn orders(self) -> Vec<Order> {
        let is_wide = self.cols > self.rows;
        let mut orders = Vec::new();
        for backwards in [false, true] {
            orders.extend([is_wide, !is_wide].map(|by_columns| self.lines(by_columns, backwards)));
            orders.extend([false, true].map(|mirrored| self.diagonals(mirrored, backwards)));
        }
        orders.extend([is_wide, !is_wide].map(|by_columns| self.folded(by_columns)));
        orders
    }

    fn lines(self, by_columns: bool, backwards: bool) -> Order {
        if by_columns {
            self.order("column by column", move |row, col| [mirror(col, self.cols, backwards), row])
        } else {
            self.order("row by row", move |row, col| [mirror(row, self.rows, backwards), col])
        }
    }

    fn diagonals(self, mirrored: bool, backwards: bool) -> Order {
        self.order("diagonal by diagonal", move |row, col| {
            [mirror(row + mirror(col, self.cols, mirrored), self.rows + self.cols, backwards), row]
        })
    }

    /// For joined edges and symmetric placements.
    fn folded(self, by_columns: bool) -> Order {
        let fold = |index: usize, size: usize| (2 * index).min(2 * (size - index) - 1);
        self.order("from two sides to the middle", move |row, col| {
            if by_columns { [fold(col, self.cols), row] } else { [fold(row, self.rows), col] }
        })
    }

    fn order(self, name: &'static str, place: impl Fn(usize, usize) -> [usize; 2] + Send + Sync + 'static) -> Order {
        Order::new(name, move |var| place(var / self.cols % self.rows, var % self.cols))
    }
}

fn mirror(index: usize, size: usize, mirrored: bool) -> usize {
    if mirrored { size - 1 - index } else { index }
}
