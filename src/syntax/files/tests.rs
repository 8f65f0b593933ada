//! The round trip that needs the random puzzles. `tests/grids.rs` has the rest.

use itertools::Itertools;

use super::placement;
use crate::{
    puzzle::Placement,
    render::{self, Mark, Picture, PlacementFormat},
    source::Source,
    testing::{puzzle, random_puzzle},
};

#[test]
fn whatever_is_printed_is_read_back() {
    let drawn = ["board 1x1; use queens", "board 1x3; use queens", "board 3x1; use kings", "board 12x30; use pawns"];
    let numbered = "use stones\nboard\n.1.\n#*.\nend\nnumbers\n1 . 0\n-5 3 12\nend\nregions\nAAB\nC.B\nend";
    let puzzles = drawn.into_iter().chain([numbered]).flat_map(|text| vec![puzzle(text); 20]);
    let mut random = fastrand::Rng::with_seed(1);
    for puzzle in puzzles.chain((0..400).map(|seed| puzzle(&random_puzzle(seed)))) {
        let mark = if random.bool() { Mark::Broken } else { Mark::Differs };
        let marks = puzzle.board.positions().filter(|_| random.u8(..5) == 0).map(|pos| (pos, mark)).collect_vec();
        let pieces = puzzle.board.cells().map(|pos| (pos, random.usize(..2 * puzzle.kinds.len())));
        let original = Placement::new(pieces.filter(|&(_, kind)| kind < puzzle.kinds.len()).collect());
        let drawing = render::board(&Picture { marks: &marks, ..Picture::new(&puzzle, &original) });
        let formats = [PlacementFormat::Grid, PlacementFormat::Fen, PlacementFormat::Squares];
        let written = |format| {
            let mut out = Vec::new();
            render::write_placement(&mut out, format, &puzzle, &original).unwrap();
            String::from_utf8(out).unwrap()
        };
        for text in formats.map(written).into_iter().chain([drawing]) {
            let read = placement(&Source::new("test", &text).whole(), &puzzle)
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(read, original, "\n{text}");
        }
    }
}
