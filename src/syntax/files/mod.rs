//! Grids and placements, in the forms in which people save them. `docs/files.md` describes them.

mod doubts;
mod drawn;
mod grid;
mod json;
mod lists;
mod margins;
mod markup;
mod outlined;
mod placement;
mod split;
mod symbols;
#[cfg(test)]
mod tests;
mod tuples;

pub use drawn::{board_grid, numbers_grid, regions_grid};
pub use placement::placement;
pub use symbols::canonical;
