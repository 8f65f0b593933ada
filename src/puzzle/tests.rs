//! The verifier and the engines share this geometry, so it is checked against its definitions.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::*;

fn board(form: Form, size: [u32; 3], edges: Edges) -> Board {
    let geometry = Geometry { edges, ..Geometry::new(form, size) };
    Board::new(geometry.rows, geometry.cols).reshaped(geometry)
}

fn boards() -> impl Iterator<Item = Board> + Clone {
    let sizes = [[1, 1, 1], [1, 1, 6], [1, 2, 4], [1, 4, 4], [1, 5, 3], [1, 6, 6]];
    let flat = iproduct!([Form::Rectangle], sizes, [Edges::Open, Edges::Cylinder, Edges::Torus, Edges::Moebius]);
    let solid = iproduct!([Form::Cuboid], [[2, 2, 3], [3, 1, 2]], [Edges::Open, Edges::Cylinder, Edges::Torus]);
    let hexagons = [(Form::Triangle, [1, 5, 5]), (Form::Hexagon, [1, 5, 5]), (Form::Rhombus, [1, 3, 4])];
    let hexagons = hexagons.map(|(form, size)| (form, size, Edges::Open));
    flat.chain(solid).chain(hexagons).map(|(form, size, edges)| board(form, size, edges))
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
    .map(|shape| shape.into_iter().map(|(down, right)| Vector::flat(down, right)).collect())
}

fn copies(freedom: Freedom, shape: &Shape, board: &Board) -> Vec<Vec<Pos>> {
    freedom.copies(std::slice::from_ref(shape), board).unwrap().under(Focus::Board, board).sorted().collect()
}

#[test]
fn polyominoes_are_as_many_as_the_oeis_says() {
    // A001168, A001931 and A001207.
    let counts = |lattice| [2, 3, 4, 5].map(|size| polyominoes(lattice, size).len());
    assert_eq!(counts(Lattice::Squares), [2, 6, 19, 63]);
    assert_eq!(counts(Lattice::Cubes), [3, 15, 86, 534]);
    assert_eq!(counts(Lattice::Hexagons), [3, 11, 44, 186]);
}

#[test]
fn symmetries_are_a_group_that_keeps_positions_and_steps() {
    for board in boards() {
        let (group, wazir) = (board.symmetries(), board.lattice().wazir());
        assert!(iproduct!(&group, &group).all(|(one, other)| group.contains(&one.then(other.inverse()))));
        for (turn, pos) in iproduct!(&group, board.own_positions().collect_vec()) {
            let images = wazir.reach(&board, pos).into_iter().map(|next| turn.apply(&board, next)).sorted();
            assert!(board.has(turn.apply(&board, pos)));
            assert!(images.eq(wazir.reach(&board, turn.apply(&board, pos))), "{turn:?} on {board:?}");
        }
    }
}

#[test]
fn lines_share_out_the_positions() {
    for board in boards() {
        for &line in board.lines() {
            let lines = (0..line.count(&board)).map(|number| Group::Line(line, number).positions(&board)).collect_vec();
            assert!(lines.iter().flatten().copied().sorted().eq(board.own_positions()), "{line:?} on {board:?}");
            let keeps_on = |pos| {
                board
                    .offset(pos, line.direction())
                    .is_none_or(|next| line.through(&board, next) == line.through(&board, pos))
            };
            assert!(lines.iter().all(|positions| !positions.is_empty()));
            assert!(board.edges == Edges::Moebius || board.own_positions().all(keeps_on), "{line:?} on {board:?}");
        }
    }
}

#[test]
fn every_copy_comes_once() {
    let freedoms = [(Freedom::Fixed, 1, 1), (Freedom::Turned, 48, 1), (Freedom::Scaled, 48, 15)];
    for (board, shape, (freedom, turns, factors)) in iproduct!(boards().collect_vec(), shapes(), freedoms) {
        if freedom == Freedom::Fixed && board.edges == Edges::Moebius {
            continue;
        }
        let mut expected = BTreeSet::new();
        for (turn, factor, start) in
            iproduct!(board.lattice().turns().into_iter().take(turns), 1..=factors, board.own_positions().collect_vec())
        {
            let offsets = shape.iter().map(|&at| turn.apply_to_vector(at - shape[0]));
            let copy = offsets.map(|by| board.offset(start, by * factor));
            expected.extend(copy.collect::<Option<BTreeSet<_>>>().filter(|copy| copy.len() == shape.len()));
        }
        let expected = expected.into_iter().map(Vec::from_iter).collect_vec();
        assert_eq!(copies(freedom, &shape, &board), expected, "{freedom:?} {shape:?} on {board:?}");
    }
}

#[test]
fn similar_copies_have_their_distances_in_proportion() {
    for (board, shape) in
        iproduct!(boards().filter(|board| board.edges == Edges::Open && board.cell_count() < 20), shapes())
    {
        let sides =
            shape.iter().array_combinations().map(|[&a, &b]| board.lattice().squared_length(a - b)).collect_vec();
        let matches = |order: Vec<&Pos>| {
            let own = order.iter().array_combinations().map(|[a, b]| board.squared_distance(**a, **b)).collect_vec();
            own.iter().zip(&sides).all(|(side, model)| side * sides[0] == model * own[0])
        };
        let mut expected = board.own_positions().combinations(shape.len()).collect_vec();
        expected.retain(|copy| copy.iter().permutations(shape.len()).any(matches));
        assert_eq!(copies(Freedom::Similar, &shape, &board), expected, "{shape:?} on {board:?}");
    }
}

#[test]
fn under_a_position_come_just_the_groups_that_hold_it() {
    for mut board in boards() {
        board.set_line_number(Line::Row, 0, 1);
        let windows = iproduct!(1..=board.rows, 1..=board.cols).map(|(rows, cols)| Grouping::Windows { rows, cols });
        let windows = windows.filter(|_| board.rectangle().is_some());
        let straights = (board.edges == Edges::Open).then_some(Grouping::Straights);
        let lines =
            board.lines().iter().copied().map(Grouping::Lines).chain([Grouping::Numbered(Line::Row), Grouping::Layers]);
        let assert_agree = |under: &dyn Fn(Focus) -> Vec<Vec<Pos>>| {
            let all = under(Focus::Board);
            for pos in board.own_positions() {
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
