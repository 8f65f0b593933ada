use fastrand::Rng;
use itertools::Itertools;

use super::{sums::SlicedSums, *};
use crate::{
    backend::frontier::Frontier,
    bits::Bits,
    compile::Aids,
    model::{
        Constraint, Lit,
        samples::{Record, best_by_brute_force, random_islands_model, random_model, solutions},
    },
    solve::{Options, search, task::Task},
    tally::Tally,
    testing::{assert_engine_agrees, keyed_puzzle, puzzle},
};

#[test]
fn sliced_sums_are_the_sums() {
    let (rng, mut sliced, mut plain) = (&mut Rng::with_seed(1), SlicedSums::<2>::default(), [0; 128]);
    for _ in 0..50 {
        let (set, weight): (Bits<2>, _) = ((0..128).filter(|_| rng.bool()).collect(), rng.i64(0..100));
        sliced.add(set, weight);
        set.iter().for_each(|member| plain[member] += weight);
        assert_eq!((0..128).map(|member| sliced.get(member)).collect_vec(), plain);
        let least = plain[rng.usize(..128)];
        assert_eq!(sliced.at_least(least, set), set.filter(|member| plain[member] >= least));
    }
}

fn with_cardinalities(mut model: Model, seed: u64) -> Model {
    let rng = &mut Rng::with_seed(seed);
    model.local_size = rng.usize(2..8);
    for _ in 0..rng.usize(..3) {
        let terms = (0..model.primaries).filter(|_| rng.u8(..4) > 0).map(Lit::positive).map(Term::unit).collect_vec();
        let max = rng.i64(0..=terms.len() as i64);
        model.constraints.push(Constraint::Linear { terms, min: rng.i64(0..=2 * max).min(max), max });
    }
    model
}

#[test]
fn random_models_are_counted_by_their_keys() {
    let control = Control::default();
    for seed in 0..4000 {
        let mut model = with_cardinalities(random_model(seed), seed);
        model.key = model.score.take();
        let mut expected = Tally::default();
        for values in solutions(&model).iter().map(|primaries| model.extend(primaries)) {
            expected.add(0, model.key.as_ref().map_or(0, |key| key.value(&values)), 1_u8.into());
        }
        let counter = OrbitCounter::<1>::new(model.without_parity(), Cardinalities::of(&model), &control).unwrap();
        assert_eq!(counter.whole(&control).unwrap(), expected, "{model:?}");
    }
}

#[test]
fn symmetric_puzzles_are_counted_as_the_sweep_counts_them() {
    let pieces = [
        "board 5x5; use queens; queens = 3",
        "board 4x4; torus; use rooks; rooks <= 4",
        "board 5x5; holes c3; use pawns; pawns = 4; no pawns on corners",
        "board 3x4; use white kings, black kings; white = 2; black = 2",
        "board triangle 5; use rooks; each row: rooks <= 1; rooks <= 3",
        "board 3x3x3; use knights; 2 <= knights <= 3",
    ];
    let rules = ["", "sum(piece: targets) = 2", "each piece: attackers <= 1", "pieces on border % 2 = 1"];
    let keys = ["0", "count(empty: no attackers)", "sum(piece: row) - 2 * pieces"];
    for (pieces, rule, key) in itertools::iproduct!(pieces, rules, keys) {
        let (puzzle, options) = (keyed_puzzle(&format!("{pieces}; {rule}"), key), Options::new());
        let (task, control) = (Task::new(&puzzle, &options), Control::default());
        let model = task.model(Aids::NONE, &control).unwrap();
        let tally = |engine: &dyn Engine<Model, [bool]>| engine.counter(model, &control)?.whole(&control);
        assert_eq!(tally(&Few).unwrap(), tally(&Frontier).unwrap(), "{pieces}; {rule} by {key}");
    }
}

#[test]
fn random_models_agree_with_brute_force() {
    for seed in 0..4000 {
        let model = with_cardinalities(if seed < 3500 { random_model(seed) } else { random_islands_model(seed) }, seed);
        let record = Record::new(&model);
        Few.search(&model, &record, &Control::new(1 + usize::from(seed % 50 == 0), None)).unwrap();
        assert!(record.is_settled(), "{model:?}");
        assert_eq!(record.best(), best_by_brute_force(&model), "{model:?}");
    }
}

#[test]
fn puzzles_agree_with_brute_force() {
    let pieces = [
        "board 3x4; use queens; queens = 3",
        "board 3x3; torus; use rooks; rooks <= 4",
        "board 2x3; use rooks, knights; rooks = 1; knights = 2",
    ];
    let targets = [
        "maximize count(cell: attackers >= 1)",
        "minimize count(empty: attackers >= 1)",
        "maximize sum(piece: targets(empty))",
        "maximize sum(empty: row * attackers) - 3 * pieces",
        "no attacks; maximize count(cell: attackers = 2)",
        "count(empty: attackers % 2 = 1) >= 5",
    ];
    for (pieces, target) in itertools::iproduct!(pieces, targets) {
        assert!(assert_engine_agrees("few", &format!("{pieces}; {target}")).settled, "{pieces}; {target}");
    }
}

fn optimum(text: &str) -> Option<i64> {
    let options = Options::new().engine("few").threads(2);
    let found = search(&puzzle(text), &options, &options.start().unwrap()).ok()?;
    assert!(found.stop.is_none(), "{text}");
    found.best.map(|best| best.score())
}

#[test]
fn finds_published_values() {
    // OEIS A001366: the most cells that n queens leave unattacked.
    for (n, safe) in [(4, 1), (5, 3), (6, 5), (7, 7)] {
        let text = format!("board {n}x{n}; use queens; queens = {n}; maximize count(empty: no attackers)");
        assert_eq!(optimum(&text), Some(safe), "{n}");
    }
    // OEIS A075458. No rule limits the queens, but each has a cost.
    assert_eq!(optimum("board 9x9; use queens; each empty: attackers >= 1; minimize queens"), Some(-5));
}

#[test]
fn declines_many_pieces() {
    assert_eq!(optimum("board 12x12; use knights; no attacks; maximize knights"), None);
}
