//! The ways to share the queens out among the four quarters, up to the board's symmetries.

use itertools::{Itertools, iproduct};

use super::{orbits::swaps_colours, quarter::lines_with_parity};
use crate::{
    puzzle::{Board, Pos, Transform},
    special::queens::grid::MaskGrid,
};

/// The queens of each quarter, by the parities of its rows and of its columns.
type ByQuarter = [[u32; 2]; 2];

pub struct Shares {
    pub queens: ByQuarter,
    pub heavy_colour: u32,
    /// Symmetries that keep it.
    pub group: Vec<Transform>,
    /// How many images it stands for.
    pub copies: u32,
}

/// The most even between the colours come first: they are the longest to count.
pub fn all(grid: &MaskGrid) -> Vec<Shares> {
    let (symmetries, mut seen, mut all) = (grid.symmetries(), Vec::new(), Vec::new());
    let on_heavy = (grid.height.div_ceil(2)..=grid.height).take_while(|&heavy| has_enough_diagonals(grid, heavy));
    for (heavy, heavy_colour, in_even_rows) in iproduct!(on_heavy, 0..2, 0..=grid.height) {
        let queens = heavy.checked_sub(in_even_rows).and_then(|rest| filled(grid, heavy_colour, [in_even_rows, rest]));
        let Some(queens) = queens.filter(|queens| !seen.contains(queens)) else { continue };
        let images = symmetries.iter().map(|&transform| image(grid, transform, queens)).unique().collect_vec();
        // Only on a square board do the columns of one colour tell those of the other.
        let is_of_use = |transform| grid.is_square() || !swaps_colours(grid.height, grid.width, transform);
        let keeping = symmetries.iter().copied().filter(|&transform| image(grid, transform, queens) == queens);
        let group = keeping.filter(|&transform| is_of_use(transform)).collect();
        all.push(Shares { queens, heavy_colour, group, copies: images.len() as u32 });
        seen.extend(images);
    }
    all
}

/// With so many queens of `colour` in the rows of each parity, and the other rows filled. `None` if the lines are too few.
fn filled(grid: &MaskGrid, colour: u32, by_row_parity: [u32; 2]) -> Option<ByQuarter> {
    let mut queens = ByQuarter::default();
    for (parity, own) in (0..).zip(by_row_parity) {
        let other = lines_with_parity(grid.height, parity).checked_sub(own)?;
        queens[parity as usize] = if parity == colour { [own, other] } else { [other, own] };
    }
    let fits = |parity: usize| queens[0][parity] + queens[1][parity] <= lines_with_parity(grid.width, parity as u32);
    (fits(0) && fits(1)).then_some(queens)
}

fn image(grid: &MaskGrid, transform: Transform, queens: ByQuarter) -> ByQuarter {
    let (board, mut image) = (Board::new(grid.height, grid.width), ByQuarter::default());
    for (row, col) in iproduct!(0..2, 0..2) {
        let to = transform.apply(&board, Pos::new(row, col));
        image[to.row as usize % 2][to.col as usize % 2] = queens[row as usize][col as usize];
    }
    image
}

/// Whether so many queens might stand on one colour.
///
/// From the board's centre, (row + col)² + (row - col)² = 2 row² + 2 col². Summed over the queens, the
/// left is least on the innermost diagonals, and the right is greatest on the outermost lines.
fn has_enough_diagonals(grid: &MaskGrid, queens: u32) -> bool {
    // In half squares, lines are 2 apart, and the diagonals of one colour 4.
    let squared_offsets =
        |count: u32, gap: u32| (0..count).map(move |at| (gap * (2 * at + 1).abs_diff(count) / 2).pow(2));
    let innermost: u32 = squared_offsets(queens, 4).sum();
    let outermost = |lines: u32| squared_offsets(lines, 2).sorted().rev().take(queens as usize).sum::<u32>();
    innermost <= outermost(grid.height) + outermost(grid.width)
}
