use fastrand::Rng;

use super::{alike::Alike, lanes::ExactCover, *};
use crate::{
    cpu::Cpu,
    error::{Halt, Stop},
    special::tests::assert_parts_add_up,
    tally::Tally,
    testing::{assert_engine_agrees, brute_force, keyed_puzzle, shape},
};

fn tally(counter: &dyn Counter) -> Tally {
    counter.whole(&Control::default()).unwrap()
}

fn count(text: &str) -> Tally {
    tally(&*Backtrack.counter(&shape(text), &Control::default()).unwrap())
}

fn problem(shape: &Facts) -> Run<Items<'_, 4>> {
    let rules = bounds::tightened_rules(shape, &Control::default())?;
    Items::new(&rules, &rules.orbits(), &Control::default())
}

/// A puzzle on one of `boards`, with `white` pieces and perhaps `black` ones.
fn random_text(rng: &mut Rng, boards: &[&str], two_kinds: bool) -> String {
    const MOVES: [&str; 9] = ["Q", "Q", "K", "N", "R", "B", "QNN", "fF", "R2 + ride(1, 1)"];
    #[rustfmt::skip]
    const RULES: [&str; 30] = [
        "torus", "holes (1, 1)", "walls (2, 2)", "xray", "pieces = 2", "pieces = 3", "pieces = 4", "pieces >= 3",
        "white <= 2", "each row: pieces = 1", "each column: white = 1", "each row: 1 <= pieces <= 2",
        "each diagonal: pieces <= 1", "each window 2 x 2: pieces <= 2", "each piece: no pieces near D",
        "white on border >= 2", "no white on dark", "place white man on (1, 2)", "symmetric rotate180", "symmetric mirror",
        "symmetric flip", "2 * white + pieces = 6", "0 - pieces >= 0 - 3", "empty <= 6", "pieces < 0",
        "white = black", "2 * white + black = 1", "3 * white - black >= 2", "black = 1", "no attacks between white and black",
    ];
    const GOALS: [&str; 4] =
        ["maximize pieces", "minimize white", "maximize 3 * white - pieces + 7", "maximize 2 * pieces - 3 * white"];
    let pick = |rng: &mut Rng, choices: &[&str]| choices[rng.usize(..choices.len())].to_owned();
    let moves = pick(rng, &MOVES);
    let mut lines = vec![format!("board {}", pick(rng, boards)), format!("use white man = {moves}")];
    if two_kinds {
        lines.push(format!("use black man = {}", if rng.bool() { moves } else { pick(rng, &MOVES) }));
    }
    lines.push(pick(rng, &["no attacks", "no attacks", "no attacks among white", "each row: pieces <= 2"]));
    lines.extend(rng.choose_multiple(
        RULES[..if two_kinds { 30 } else { 25 }].iter().map(|&rule| rule.into()),
        rng.clone().usize(..4),
    ));
    if rng.u8(..3) == 0 {
        lines.push(pick(rng, &GOALS));
    }
    lines.join("\n")
}

#[test]
fn agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let applied = (0..400).filter(|round| {
        let text = match round % 2 {
            0 => random_text(&mut rng, &["3 x 3", "2 x 4", "4 x 2", "2 x 5"], false),
            _ => random_text(&mut rng, &["2 x 2", "2 x 3", "3 x 2"], true),
        };
        assert_engine_agrees("backtrack", &text).count
    });
    assert!(applied.count() > 300);
}

#[test]
fn covers_at_peace_are_counted() {
    let mut rng = Rng::with_seed(3);
    let applied = (0..300).filter(|_| {
        let rules = random_text(&mut rng, &["3 x 3", "2 x 5", "3 x 4", "triangle 4", "2 x 2 x 2"], false);
        let cover = rng.choice(["each empty", "each empty", "each cell"]).unwrap();
        let text = format!("{rules}\n{cover}: attackers >= 1");
        crate::Puzzle::parse(&text).is_ok() && assert_engine_agrees("backtrack", &text).count
    });
    assert!(applied.count() > 50);
    // The sweep counts as many.
    let ways = count("board 8x8; use queens; no attacks; each empty: attackers >= 1");
    assert_eq!(ways, Tally::plain(10188_u32));
}

#[test]
fn splitting_by_symmetry_keeps_the_tally() {
    let (mut rng, mut symmetric) = (Rng::with_seed(2), 0);
    for round in 0..400 {
        let text = match round % 2 {
            0 => random_text(&mut rng, &["4 x 4", "3 x 5", "4 x 4; torus", "4 x 4; cylinder"], false),
            _ => random_text(&mut rng, &["3 x 3", "2 x 4", "3 x 3; torus"], true),
        };
        let shape = Facts::of(&keyed_puzzle(&text, ["0", "white", "pieces - 2 * white"][round % 3])).unwrap();
        let tally_taking = |seconds| {
            let problem = problem(&shape).ok()?;
            let forecast = estimate::Estimate { seconds, score: i64::MIN };
            let (alike, lines) = (Alike::of(&problem), ExactCover::of(&problem));
            Some(tally(&SubtreeCounter::planned(problem, alike, lines, forecast)))
        };
        assert_eq!(tally_taking(0.0), tally_taking(1e-3), "{text}");
        symmetric += usize::from(
            problem(&shape)
                .is_ok_and(|problem| problem.symmetries(crate::symmetry::of_puzzle(&shape.puzzle)).len() > 1),
        );
    }
    assert!(symmetric > 200);
}

#[test]
fn the_parts_of_a_unit_add_up_to_it() {
    let cases = [
        "board 8 x 8; use queens; no attacks; queens = 8",
        "board 4 x 4; use kings; no attacks",
        "board 4 x 5; use kings; no attacks; maximize kings",
        "board 4 x 4; use queens, pawns; no attacks among queens; queens = 4; pawns = 1",
    ];
    for text in cases {
        assert_parts_add_up(&*Backtrack.counter(&shape(text), &Control::default()).unwrap());
    }
}

#[test]
fn counts_by_key_as_brute_force_does() {
    let puzzle = keyed_puzzle("board 2 x 4; use kings, rooks; no attacks", "kings - 2 * rooks + 1");
    let mut expected = Tally::default();
    for solution in brute_force(&puzzle) {
        let key: i64 = solution.placement().pieces().iter().map(|&(_, kind)| [1, -2][kind]).sum();
        expected.add(0, key + 1, 1_u8.into());
    }
    assert_eq!(tally(&*Backtrack.counter(&Facts::of(&puzzle).unwrap(), &Control::default()).unwrap()), expected);
}

#[test]
fn counts_what_the_oeis_has() {
    let cases: [(&str, u32, &str, u64); 12] = [
        ("A051906", 13, "use queens; torus; no attacks; pieces = n", 4524),
        ("A051906", 18, "use queens; torus; no attacks; pieces = n", 0),
        ("A051223", 12, "use amazons; no attacks; pieces = n", 156),
        ("A102388", 13, "use fairy = QNN; no attacks; each row: pieces = 1", 78),
        ("A099152", 8, "use semiqueen = R + ride(1, 1) + ride(-1, -1); no attacks; pieces = n", 2113),
        ("A032522", 11, "use queens; no attacks; pieces = n; symmetric rotate180", 48),
        ("A287227", 6, "use queens; no attacks", 2635),
        ("A359032", 8, "use queens; no attacks; holes [col > row]", 2305),
        ("A185085", 5, "use nightriders; no attacks; pieces = n", 4650),
        ("A172132", 30, "use knights; no attacks; knights = 2", 401_302),
        ("A018807", 6, "use kings; no attacks; maximize kings", 3600),
        ("A000755", 6, "use stones; each line: stones <= 2; stones = 2 * n", 50),
    ];
    for (source, n, rules, expected) in cases {
        assert_eq!(count(&format!("param n = {n}; board n x n; {rules}")).total(), expected.into(), "{source}");
    }
}

#[test]
fn every_processor_level_counts_alike() {
    // Between them these fill each width of lanes, and take the loop for alike items.
    let cases = [
        "board 9 x 9; use queens; no attacks; queens = 9",
        "board 17 x 17; use amazons; no attacks; pieces = 17; symmetric rotate90",
        "board 11 x 11; torus; use queens; no attacks; queens = 11",
        "board 13 x 13; torus; use queens; no attacks; queens = 13",
        "board 9 x 9; use rooks; no attacks; rooks = 9; symmetric diagonal",
        "board 3 x 20; use queens; no attacks; each row: queens = 1",
        "board 3 x 40; use queens; no attacks; each row: queens = 1",
        "board 7 x 7; use queens; no attacks; queens <= 5",
    ];
    for text in cases {
        let (shape, mut listed) = (shape(text), 0_u32);
        Backtrack
            .enumerate(
                &shape,
                &mut |_| {
                    listed += 1;
                    Ok(())
                },
                &Control::default(),
            )
            .unwrap();
        for cpu in Cpu::available() {
            let mut problem = problem(&shape).unwrap();
            problem.cpu = cpu;
            assert_eq!(
                tally(&SubtreeCounter::new(problem, &Control::default()).unwrap()).total(),
                listed.into(),
                "{cpu:?}: {text}"
            );
        }
    }
}

#[test]
fn the_bound_on_toroidal_queens_is_the_maximum() {
    // OEIS A085801.
    for (n, most) in (1..).zip([1, 1, 1, 2, 5, 4, 7, 6, 7, 9, 11, 10]) {
        let text = format!("board {n} x {n}; torus; use queens; no attacks; maximize queens");
        assert_eq!(problem(&shape(&text)).unwrap().ceiling, most);
        if n < 11 {
            assert_eq!(count(&text).best, Some(most));
        }
    }
}

#[test]
fn declines_where_a_piece_can_shield_another() {
    let applies = |rules: &str| problem(&shape(&format!("board 4 x 4; {rules}"))).is_ok();
    assert!(!applies("use queens, pawns; no attacks among queens"));
    assert!(!applies("use white queens, white pawns, black queens; no attacks between white and black"));
    assert!(applies("use queens, pawns; no attacks among queens; xray"));
    assert!(applies("use knights, pawns; no attacks among knights"));
    assert!(applies("use white queens, black queens; no attacks between white and black"));
}

#[test]
fn a_hopeless_count_says_so_and_can_be_stopped() {
    for rules in ["use kings; no attacks", "use rooks; no attacks; rooks = 24"] {
        let shape = shape(&format!("board 24 x 24; {rules}"));
        let counter = Backtrack.counter(&shape, &Control::default()).unwrap();
        assert!(counter.cost() > 1e9);
        let stopped = counter.worker()(0, &Control::default().within(std::time::Duration::ZERO));
        assert!(matches!(stopped, Err(Halt::Stopped(Stop::TimeLimit))));
    }
}

#[test]
fn shields_agree_with_brute_force() {
    #[rustfmt::skip]
    let extras = [
        "", "torus", "walls a2", "holes b2", "no pawns on corners", "place man on a1", "symmetric rotate180",
        "symmetric mirror", "man >= 2", "man on border <= 2", "maximize man + 2 * pawns", "minimize man - pawns",
    ];
    for (moves, pawns, extra) in itertools::iproduct!(["Q", "R", "fR + B2"], 0..3, extras) {
        let text = format!("board 3x3; use man = {moves}; use pawns; no attacks among man; pawns = {pawns}; {extra}");
        let applied = assert_engine_agrees("backtrack", &text);
        assert!(applied.list && (applied.count || extra.contains("imize")), "{text}");
    }
}
