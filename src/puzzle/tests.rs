//! The verifier and the engines share this geometry, so it is checked against its definitions.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::*;

fn boards() -> impl Iterator<Item = Board> {
    let sizes = [(1, 1), (1, 6), (2, 4), (4, 4), (5, 3), (6, 6)];
    iproduct!(sizes, [Edges::Open, Edges::Cylinder, Edges::Torus]).map(|((rows, cols), edges)| {
        let mut board = Board::new(rows, cols);
        board.edges = edges;
        board
    })
}

fn shapes() -> [Shape; 6] {
    [
        vec![(3, -2)],
        vec![(0, 0), (0, 2)],
        vec![(0, 0), (0, 1), (0, 2)],
        vec![(0, 0), (0, 1), (1, 0)],
        vec![(1, 2), (-1, 0), (-1, 4)],
        vec![(0, 0), (1, 0), (2, 0), (2, 1)],
    ]
}

fn copies(freedom: Freedom, shape: &Shape, board: &Board) -> Vec<Vec<Pos>> {
    freedom.copies(std::slice::from_ref(shape), board).unwrap().under(Focus::Board, board).sorted().collect()
}

#[test]
fn polyominoes_are_as_many_as_the_oeis_says() {
    // A001168.
    assert_eq!([2, 3, 4, 5, 6].map(|size| polyominoes(size).len()), [2, 6, 19, 63, 216]);
}

#[test]
fn every_copy_comes_once() {
    let freedoms = [(Freedom::Fixed, 1, 1), (Freedom::Turned, 8, 1), (Freedom::Scaled, 8, 31)];
    for (board, shape, (freedom, turns, factors)) in iproduct!(boards().collect_vec(), shapes(), freedoms) {
        let mut expected = BTreeSet::new();
        for (turn, factor, start) in iproduct!(Transform::all().take(turns), 1..=factors, 0..board.area() as usize) {
            let offsets = shape.iter().map(|at| turn.apply_to_vector((at.0 - shape[0].0, at.1 - shape[0].1)));
            let copy = offsets.map(|(down, right)| board.offset(board.pos(start), factor * down, factor * right));
            expected.extend(copy.collect::<Option<BTreeSet<_>>>().filter(|copy| copy.len() == shape.len()));
        }
        let expected = expected.into_iter().map(Vec::from_iter).collect_vec();
        assert_eq!(copies(freedom, &shape, &board), expected, "{freedom:?} {shape:?} on {board:?}");
    }
}

#[test]
fn similar_copies_have_their_distances_in_proportion() {
    for ((rows, cols), shape) in iproduct!([(1, 6), (4, 4), (3, 6)], shapes()) {
        let board = Board::new(rows, cols);
        let sides =
            shape.iter().array_combinations().map(|[a, b]| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).collect_vec();
        let matches = |order: Vec<&Pos>| {
            let own = order.iter().array_combinations().map(|[a, b]| board.squared_distance(**a, **b)).collect_vec();
            own.iter().zip(&sides).all(|(side, model)| side * sides[0] == model * own[0])
        };
        let mut expected = board.positions().combinations(shape.len()).collect_vec();
        expected.retain(|copy| copy.iter().permutations(shape.len()).any(matches));
        assert_eq!(copies(Freedom::Similar, &shape, &board), expected, "{shape:?} on {rows} x {cols}");
    }
}

#[test]
fn under_a_position_come_just_the_groups_that_hold_it() {
    for mut board in boards() {
        board.set_line_number(Line::Row, 0, 1);
        let windows = iproduct!(1..=board.rows, 1..=board.cols).map(|(rows, cols)| Grouping::Windows { rows, cols });
        let straights = (board.edges == Edges::Open).then_some(Grouping::Straights);
        let lines = Line::ALL.map(Grouping::Lines).into_iter().chain([Grouping::Numbered(Line::Row)]);
        let assert_agree = |under: &dyn Fn(Focus) -> Vec<Vec<Pos>>| {
            let all = under(Focus::Board);
            for pos in board.positions() {
                let holders = all.iter().filter(|group| group.contains(&pos)).cloned().collect_vec();
                assert_eq!(under(Focus::At(pos)), holders, "{pos:?} on {board:?}");
            }
        };
        for grouping in lines.chain(windows).chain(straights) {
            assert_agree(&|focus| {
                grouping.under(focus, &board).unwrap().map(|group| group.positions(&board)).sorted().collect()
            });
        }
        let copies = shapes().map(|shape| Freedom::Scaled.copies(&[shape], &board).unwrap());
        copies.iter().for_each(|copies| assert_agree(&|focus| copies.under(focus, &board).sorted().collect()));
    }
}

#[test]
fn random_boards_follow_the_published_outputs_of_splitmix64() {
    let outputs: [u64; 5] =
        [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821];
    let mut board = Board::new(1, 5);
    board.set_random_numbers(-3..=996, 1234567).unwrap();
    let numbers = board.positions().map(|pos| board.number(pos).unwrap()).collect_vec();
    assert_eq!(numbers, outputs.map(|output| (output % 1000) as i64 - 3));
    assert_eq!(board.random_area(59, 1234567).unwrap(), [Pos::new(0, 1), Pos::new(0, 3)]);
    assert_eq!([0, 100].map(|percent| board.random_area(percent, -1).unwrap().len()), [0, 5]);
    assert!(board.set_random_numbers(i64::MIN..=i64::MAX, 0).is_ok());
}
