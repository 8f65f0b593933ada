//! Carries out plans, and verifies what the engines return. The only place where engines meet.

mod achievements;
mod classes;
pub mod count;
pub mod engines;
mod formula;
pub mod list;
mod options;
mod presolved;
mod race;
pub mod sample;
mod search;
pub mod solver;
mod standing;
pub mod task;
#[cfg(test)]
mod tests;

pub use self::{
    formula::optimum_by_formula,
    options::Options,
    race::Found,
    search::{search, search_watched},
};
