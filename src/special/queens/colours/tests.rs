use itertools::Itertools;
use num_bigint::BigUint;

use super::{vectors::Portable, *};
use crate::{
    engine::UnitPart,
    error::{Halt, Stop},
    puzzle::{Board, Pos, Transform},
    run::{CancelToken, Control},
    special::queens::{
        backtrack::Backtracking,
        tests::{grid, rectangle, total, with_holes},
    },
    special::tests::assert_parts_add_up,
};

fn plain(size: u32) -> ColourSplit {
    ColourSplit::new(&grid(&with_holes(size, []))).unwrap()
}

fn counts(mut worker: PartWorker, units: impl IntoIterator<Item = u64>) -> Vec<BigUint> {
    let control = Control::default();
    units.into_iter().map(|unit| worker(unit, UnitPart::WHOLE, &control).unwrap().total()).collect()
}

fn assert_agrees_with_backtracking(text: &str) -> BigUint {
    let (grid, count) = (grid(text), total(&Backtracking::new(&grid(text))));
    assert_eq!(total(&ColourSplit::new(&grid).unwrap()), count, "{text}");
    count
}

#[test]
fn counts_are_those_of_oeis_a000170() {
    let published = [92_u32, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104];
    for (size, count) in (8..).zip(published) {
        assert_eq!(total(&plain(size)), count.into(), "{size}");
    }
}

#[test]
fn holes_with_each_symmetry_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, generators) in
        itertools::iproduct!(8..=11, Transform::OF_SQUARE.into_iter().combinations_with_replacement(2))
    {
        let board = Board::new(size, size);
        let mut holes = (0..2).map(|_| Pos::new(random.u32(..size), random.u32(..size))).collect::<Vec<_>>();
        for transform in generators.repeat(3) {
            holes.extend(holes.clone().into_iter().map(|pos| transform.apply(&board, pos)));
        }
        assert_agrees_with_backtracking(&with_holes(size, holes));
    }
}

#[test]
fn rectangles_with_each_symmetry_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(3);
    let boards = itertools::iproduct!(2..=8, 8..=11).chain([(10, 9), (11, 8), (3, 28), (15, 4)]);
    for (rows, cols) in boards.filter(|(rows, cols)| rows != cols) {
        let board = Board::new(rows, cols);
        assert_agrees_with_backtracking(&rectangle(rows, cols, []));
        for transform in Transform::OF_SQUARE.into_iter().filter(|transform| !transform.transposes()) {
            let holes = (0..rows).map(|_| Pos::new(random.u32(..rows), random.u32(..cols)));
            let holes = holes.flat_map(|pos| [pos, transform.apply(&board, pos)]);
            assert_agrees_with_backtracking(&rectangle(rows, cols, holes));
        }
    }
}

#[test]
fn each_given_queen_agrees_with_backtracking() {
    for (size, row, col) in itertools::iproduct!([9, 10], 1..=5, 1..=9) {
        assert_agrees_with_backtracking(&format!("{}; place queen on ({row}, {col})", with_holes(size, [])));
    }
}

#[test]
fn large_boards_with_few_cells_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(2);
    let holes = Board::new(22, 22).positions().filter(|_| random.f32() < 0.64).collect::<Vec<_>>();
    let text = with_holes(22, holes);
    assert!(Stage::all(&grid(&text))[0].partner_cols.len() > vectors::SLAB);
    assert!(assert_agrees_with_backtracking(&text) > BigUint::ZERO);
    for size in [27, 28] {
        // The staircase has a solution through these.
        let given =
            (1..=13).map(|row| format!("({row}, {})", if size == 28 { 2 * row } else { (2 * row + 10) % 26 + 1 }));
        let text = format!("{}; place queen on {}", with_holes(size, []), given.format(", "));
        assert!(assert_agrees_with_backtracking(&text) > BigUint::ZERO);
    }
}

#[test]
fn every_instruction_set_gives_each_unit_the_same_count() {
    for split in [plain(13), plain(16)] {
        let expected = counts(split.worker_with(Portable, Scratch::new()), 0..split.units());
        for cpu in Cpu::available() {
            assert_eq!(counts(split.worker_on(cpu), 0..split.units()), expected, "{cpu:?}");
        }
    }
}

/// With 5 bits no weight has a high digit, so this also checks those digits, which start at 20 queens.
#[test]
fn halving_large_light_counts_changes_nothing() {
    let (split, mut narrow) = (plain(20), Scratch::new());
    narrow.tables.count_bits = 5;
    assert_eq!(counts(split.worker_with(Portable, narrow), [250]), counts(split.part_worker(), [250]));
}

#[test]
fn the_parts_of_a_unit_add_up_to_it() {
    assert_parts_add_up(&plain(12));
    assert_parts_add_up(&Backtracking::new(&grid(&with_holes(8, []))));
}

#[test]
fn leads_that_find_no_room_are_built_again() {
    let (split, control) = (plain(14), Control::default());
    let stage = &split.stages[0].0;
    let unit = Unit { vectors: Portable, stage, set: &stage.partner_rows[0], part: UnitPart::WHOLE, control: &control };
    let count = unit.count(&Leads::new(stage, 0), &mut Scratch::new()).unwrap();
    assert_eq!(counts(split.part_worker(), [0]), [count.into()]);
}

#[test]
fn every_square_and_every_rectangle_up_to_24_fits() {
    let rectangles = (2..24).map(|rows| (rows, 24));
    for (rows, cols) in WIDTHS.map(|size| (size, size)).chain(rectangles) {
        assert!(Stage::all(&grid(&rectangle(rows, cols, []))).iter().all(Stage::fits), "{rows} x {cols}");
    }
}

#[test]
fn a_unit_of_the_largest_board_can_be_stopped() {
    let token = CancelToken::new();
    token.cancel();
    let stopped = plain(28).worker()(0, &Control::default().cancelled_by(&token));
    assert!(matches!(stopped, Err(Halt::Stopped(Stop::Cancelled))));
}
