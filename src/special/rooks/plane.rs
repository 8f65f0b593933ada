//! Projective planes of prime-power order, in Singer's cyclic form.
//!
//! Two lines of a plane share one point, so lines as rows and points as columns make no rectangle.
//! A recurrence of order three over a finite field moves through the points of the plane. If it
//! visits them all, the steps at which it is zero form one line, and their shifts form the others.

use fastrand::Rng;

use super::{
    dimensions::{Dimensions, at},
    field::{FiniteField, prime_base},
};
use crate::{error::Run, puzzle::Pos, run::Control};

pub struct ProjectivePlane {
    /// The number of points, and of lines.
    pub size: usize,
    /// Line `a` has point `b` when `a + b` is one of these, modulo the size.
    sums: Vec<usize>,
}

impl ProjectivePlane {
    /// `order` is a prime power.
    pub fn new(order: u32, control: &Control) -> Run<Self> {
        let field = FiniteField::new(order).expect("the order is a prime power");
        let size = size_of_order(order);
        // About one recurrence in four will do.
        let mut rng = Rng::with_seed(order.into());
        loop {
            let factors = [rng.u32(1..order), rng.u32(..order), rng.u32(..order)];
            let (period, sums) = zeros_of_recurrence(&field, factors, control)?;
            if period == size {
                return Ok(Self { size, sums });
            }
        }
    }

    /// The orders of the `smaller` largest planes with fewer than `side` points and of the `larger`
    /// smallest planes with at least as many, the largest first.
    pub fn orders_around(side: usize, smaller: usize, larger: usize) -> Vec<u32> {
        let enough = (2..).find(|&order| size_of_order(order) >= side).expect("planes grow without end");
        let exists = |order: &u32| prime_base(*order).is_some();
        let mut orders: Vec<u32> = (enough..).filter(exists).take(larger).collect();
        orders.reverse();
        orders.extend((2..enough).rev().filter(exists).take(smaller));
        orders
    }

    /// The order whose [`corner`](Self::corner) can be expected to have the most pieces.
    pub fn order_with_best_corner(dimensions: Dimensions) -> u32 {
        let expected = |&order: &u32| {
            let size = size_of_order(order);
            dimensions.rows.min(size) as u64 * dimensions.cols.min(size) as u64 * u64::from(order + 1) / size as u64
        };
        Self::orders_around(dimensions.longer_side(), 1, 1)
            .into_iter()
            .max_by_key(expected)
            .expect("some plane is large enough")
    }

    pub fn points_on_a_line(&self) -> usize {
        self.sums.len()
    }

    /// The points of a line, and equally the lines through a point.
    pub fn incident(&self, index: usize) -> impl Iterator<Item = usize> {
        self.sums.iter().map(move |&sum| if sum >= index { sum - index } else { sum + self.size - index })
    }

    /// The incidences of as many of the first lines and points as the board has room for.
    pub fn corner(&self, dimensions: Dimensions) -> impl Iterator<Item = Pos> {
        let is_tall = dimensions.rows > dimensions.cols;
        let Dimensions { rows, cols, .. } = if is_tall { dimensions.transposed() } else { dimensions };
        (0..rows.min(self.size)).flat_map(move |line| {
            let points = self.incident(line).filter(move |&point| point < cols);
            points.map(move |point| if is_tall { at(point, line) } else { at(line, point) })
        })
    }
}

fn size_of_order(order: u32) -> usize {
    let order = order as usize;
    order * order + order + 1
}

/// The steps until the recurrence is back at its first point, and those of them at which it is zero.
/// It does come back, since the first factor is not zero.
fn zeros_of_recurrence(field: &FiniteField, factors: [u32; 3], control: &Control) -> Run<(usize, Vec<usize>)> {
    let (mut terms, mut step, mut zeros) = ([0, 0, 1], 0, Vec::new());
    while step == 0 || terms[..2] != [0, 0] {
        if terms[0] == 0 {
            control.check()?;
            zeros.push(step);
        }
        let next = (0..3).fold(0, |sum, i| field.add(sum, field.multiply(factors[i], terms[i])));
        terms = [terms[1], terms[2], next];
        step += 1;
    }
    Ok((step, zeros))
}
