//! Colours items with two colours, where some pairs must differ and others agree.

use crate::{
    error::{Run, decline},
    model::DisjointSets,
};

/// Each of the `pairs` comes with whether its colours differ. Declines if that cannot be.
pub fn two_colouring(items: usize, pairs: impl Iterator<Item = (usize, usize, bool)>) -> Run<Vec<bool>> {
    // Member `2 * item + colour` stands for "the item has this colour".
    let mut equivalent = DisjointSets::new(2 * items);
    for (first, second, differ) in pairs {
        equivalent.join([2 * first, 2 * second + usize::from(differ)]);
        equivalent.join([2 * first + 1, 2 * second + usize::from(!differ)]);
    }
    let colour =
        |roots: &[usize]| if roots[0] == roots[1] { decline("it has an odd cycle") } else { Ok(roots[0] < roots[1]) };
    equivalent.roots().chunks(2).map(colour).collect()
}
