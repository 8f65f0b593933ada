//! The state of one variable of the simplex: basic, or at rest on a bound.

/// A reduced cost that has the wrong sign by more than this moves its variable to the other bound.
const FLIP_TOLERANCE: f64 = 1e-7;

#[derive(Clone, Copy)]
pub struct Variable {
    pub level: f64,
    pub reduced_cost: f64,
    /// While it is basic, the squared length of its row of the basis's inverse.
    pub edge_weight: f64,
    pub lower: f32,
    pub upper: f32,
    /// The way that it can leave its bound, 1 or -1. It is 0 if the variable is basic or fixed.
    pub direction: f32,
    pub is_basic: bool,
}

impl Variable {
    pub fn new(lower: f32, upper: f32, edge_weight: Option<f64>) -> Self {
        let (is_basic, edge_weight) = (edge_weight.is_some(), edge_weight.unwrap_or(1.0));
        Self { level: lower.into(), reduced_cost: 0.0, edge_weight, lower, upper, direction: 0.0, is_basic }
    }

    pub fn enter(&mut self) {
        (self.is_basic, self.direction, self.reduced_cost) = (true, 0.0, 0.0);
    }

    /// Goes to the bound that its reduced cost asks for.
    pub fn rest(&mut self, reduced_cost: f64) {
        let is_tied = reduced_cost.abs() <= FLIP_TOLERANCE && self.direction != 0.0;
        self.leave_at(if is_tied { self.direction < 0.0 } else { reduced_cost < 0.0 });
        self.reduced_cost = reduced_cost;
    }

    pub fn leave_at(&mut self, is_upper: bool) {
        let (level, direction) = if is_upper { (self.upper, -1.0) } else { (self.lower, 1.0) };
        (self.is_basic, self.level) = (false, level.into());
        self.direction = if self.lower == self.upper { 0.0 } else { direction };
    }

    /// How far its level is above its bounds, or below them if negative.
    pub fn violation(&self) -> f64 {
        let (below, above) = (self.level - f64::from(self.lower), self.level - f64::from(self.upper));
        (if below < 0.0 { below } else { 0.0 }) + (if above > 0.0 { above } else { 0.0 })
    }
}
