//! A hint for the order in which to decide the primary variables.

use std::{fmt, sync::Arc};

/// It is a function rather than a list, so a large model can offer many at no cost.
#[derive(Clone)]
pub struct Order {
    /// Completes "sweeping …".
    pub name: &'static str,
    place: Arc<dyn Fn(usize) -> [usize; 2] + Send + Sync>,
}

impl Order {
    pub fn new(name: &'static str, place: impl Fn(usize) -> [usize; 2] + Send + Sync + 'static) -> Self {
        Self { name, place: Arc::new(place) }
    }

    /// The slice that a variable is in, and its position there. Variables may share a place.
    pub fn place(&self, primary: usize) -> [usize; 2] {
        (self.place)(primary)
    }
}

impl fmt::Debug for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
