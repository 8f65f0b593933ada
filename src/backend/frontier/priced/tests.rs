use std::sync::Mutex;

use fastrand::Rng;
use itertools::Itertools;

use super::{super::count::Planned, *};
use crate::{
    engine::Counter,
    error::{Halt, Stop},
    model::samples::{
        Record, best_by_brute_force, extreme_model, random_graph_model, random_islands_model, random_model, solutions,
    },
    testing::{model, random_puzzle},
};

/// So small that even a tiny model has kept helpers, totals, split bundles, cut states and several buckets.
fn tiny_widths(rng: &mut Rng) -> Widths {
    Widths {
        rules: Limits { folded_words: 1 << rng.usize(..12), plain_words: 1 << rng.usize(..8) },
        strip_width: rng.usize(1..=2),
        beam_width: rng.usize(1..=12),
        many_layers: rng.usize(..100),
        bucket_states: rng.usize(1..=4),
    }
}

fn assert_proves(expected: Option<i64>, model: &Model, record: Record, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    search_with(tiny_widths(rng), model, &record, &Control::new(rng.usize(1..=2), Some(u64::MAX))).unwrap();
    assert_eq!((record.best(), record.bound()), (expected, expected.unwrap_or(i64::MIN)), "seed {seed}");
}

#[test]
fn random_models_agree_with_brute_force() {
    for seed in 0..1500 {
        let model = [random_model, random_graph_model, extreme_model, random_islands_model][seed as usize % 4](seed);
        assert_proves(best_by_brute_force(&model), &model, Record::new(&model), seed);
    }
}

#[test]
fn a_solution_from_elsewhere_hides_no_better_one() {
    for seed in 0..600 {
        let model = [random_model, random_graph_model, extreme_model, random_islands_model][seed as usize % 4](seed);
        let (record, solutions) = (Record::new(&model), solutions(&model));
        for solution in Rng::with_seed(seed).choose_multiple(&solutions, 1 << (seed % 7)) {
            record.offer(solution).unwrap();
        }
        assert_proves(
            solutions.iter().filter_map(|values| model.score_if_solution(values)).max(),
            &model,
            record,
            seed,
        );
    }
}

fn best_by_counting(model: &Model) -> Option<i64> {
    let control = Control::default();
    Planned::new(model, &control).unwrap().whole(&control).unwrap().best
}

#[test]
fn random_puzzles_agree_with_the_count() {
    for seed in 0..300 {
        let model = model(&random_puzzle(seed));
        assert_proves(best_by_counting(&model), &model, Record::new(&model), seed);
    }
}

#[test]
fn boards_with_gaps_between_bound_and_optimum_agree_with_the_count() {
    let rules = [
        "use wazirs; each empty: attackers >= 1; minimize sum(piece: number)",
        "use kings; no attacks; sum(piece: number) <= 27; maximize count(cell: attackers >= 1)",
        "use knights; no attacks; sum(piece: number) = 41; minimize knights",
        "use kings; each king: 2 <= attackers <= 3; each empty: attackers != 3; maximize sum(piece: number)",
        "use wazirs; count(cell: attackers = 1) >= 17; minimize sum(piece: number)",
        "use kings; no attacks; sum(piece: number) >= 35 or kings = 2; minimize sum(piece: row)",
        "use kings, wazirs; no attacks; kings = wazirs; maximize sum(piece: number)",
    ];
    for seed in 0..84 {
        let rng = &mut Rng::with_seed(seed);
        let numbers = (0..6).map(|_| (0..4).map(|_| rng.u8(1..10)).join(" ")).join("\n");
        let edges = ["", "cylinder", "holes [row = col]"][seed as usize % 3];
        let model = model(&format!("board 6x4\nnumbers\n{numbers}\nend\n{edges}\n{}", rules[seed as usize % 7]));
        assert_proves(best_by_counting(&model), &model, Record::new(&model), seed);
    }
}

#[test]
fn optima_are_those_of_the_oeis() {
    let sides = |(down, right): (i32, i32)| format!("(step({down}, {right}) + step({}, {}))", -down, -right);
    let no_three = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| format!("each stone: stones near {} <= 1", sides(way)));
    let no_three = no_three.join("; ");
    for (text, expected) in [
        // A104519, A085577, A227133, A181018.
        ("board 14x14; use wazirs; each empty: attackers >= 1; minimize pieces", -47),
        ("board 20x20; use cross = K + D; no attacks; maximize pieces", 80),
        ("board 7x7; use stones; no squares; maximize stones", 32),
        (&format!("board 10x10; use stones; {no_three}; maximize stones"), 52),
    ] {
        let model = model(text);
        let record = Record::new(&model);
        search(&model, &record, &Control::new(2, None)).unwrap();
        assert_eq!((record.best(), record.bound()), (Some(expected), expected), "{text}");
    }
}

/// Keeps the offers, and gives up at the first.
struct FirstOffer<'a>(Record<'a>, Mutex<Vec<bool>>);

impl Scoreboard<[bool]> for FirstOffer<'_> {
    fn offer(&self, solution: &[bool]) -> Run<()> {
        self.0.offer(solution)?;
        *self.1.lock().unwrap() = solution.to_vec();
        Err(Halt::Stopped(Stop::Cancelled))
    }

    fn prove_at_most(&self, score: i64) {
        self.0.prove_at_most(score);
    }

    fn best(&self) -> Option<i64> {
        self.0.best()
    }

    fn bound(&self) -> i64 {
        self.0.bound()
    }
}

#[test]
fn a_board_too_wide_to_sweep_gets_a_close_bound_and_the_same_solution_each_time() {
    // The domination number is 764 (Gonçalves, Pinlou, Rao and Thomassé).
    let model = model("board 60x60; use wazirs; each empty: attackers >= 1; minimize pieces");
    let [first, second] = [(); 2].map(|()| {
        let scoreboard = FirstOffer(Record::new(&model), Mutex::default());
        assert!(search(&model, &scoreboard, &Control::default()).is_err());
        assert!((-764..=-700).contains(&scoreboard.bound()), "{}", scoreboard.bound());
        scoreboard.1.into_inner().unwrap()
    });
    assert!(first.len() == 3600 && first == second);
}

#[test]
fn the_memory_limit_stops_a_search() {
    let model = model("board 12x12; use queens; each queen: targets = 1; maximize queens");
    let ended = search(&model, &Record::new(&model), &Control::new(2, Some(1 << 20)));
    assert!(matches!(ended, Err(Halt::Stopped(Stop::MemoryLimit))), "{ended:?}");
}
