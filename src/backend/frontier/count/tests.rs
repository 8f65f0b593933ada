use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{
    flags::Lines,
    incidence::Incidence,
    order::{Helpers, Orders, Route},
    programme::Programme,
    *,
};
use crate::{
    error::{Halt, Stop},
    model::samples::{extreme_model, solutions},
    testing::model,
};

fn tally_by_trying_all(model: &Model) -> Tally {
    let mut tally = Tally::default();
    for values in solutions(model).iter().map(|primaries| model.extend(primaries)) {
        tally.add(model.score_of(&values), model.key.as_ref().map_or(0, |key| key.value(&values)), 1_u8.into());
    }
    tally
}

/// With a random order and form of state, and buckets so small that they come into play.
fn planned_at_random<'a>(model: &'a Model, rng: &mut Rng) -> Planned<'a> {
    let mut planned = Planned::new(model, &Control::default()).unwrap();
    if let Some((problem, plan)) = &mut planned.work {
        let choices = iproduct!(
            Route::all(problem.model()),
            [Helpers::AfterInputs, Helpers::Guessed],
            [Lines::Whole, Lines::Spread]
        );
        let (route, helpers, lines) = rng.choice(choices.collect_vec()).unwrap();
        plan.programme =
            Programme::new(&Incidence::new(problem), Orders::new(problem).along(&route, helpers), lines).unwrap();
    }
    Planned { bucket_states: 1 << rng.usize(..4), ..planned }
}

#[test]
fn random_models_agree_with_trying_every_assignment() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (model, control) = (extreme_model(seed), Control::new(rng.usize(1..=2), Some(u64::MAX)));
        let expected = tally_by_trying_all(&model);
        assert_eq!(planned_at_random(&model, rng).count(&control).unwrap(), expected, "seed {seed}");
    }
}

fn count(text: &str, control: &Control) -> Run<String> {
    Ok(Planned::new(&model(text), control)?.count(control)?.total().to_string())
}

#[test]
fn counts_are_those_of_the_oeis() {
    for (text, expected) in [
        // A141243, A063443, A018807, A133791, A002465, A182408, A000170.
        ("board 13x13; use knights; no attacks", "2933480442104347575000834468"),
        ("board 16x16; use kings; no attacks", "44222017282082621251230960522832336"),
        ("board 20x20; use kings; no attacks; maximize kings", "26568150968269086211"),
        ("board 11x11; use kings; each empty: attackers >= 1", "1370556061582419558173913152072112161"),
        ("board 12x12; use bishops; no attacks; pieces = 12", "17029582652416"),
        ("board 8x8; torus; use knights; no attacks", "10163241031"),
        ("board 10x10; use queens; no attacks; queens = 10", "724"),
    ] {
        assert_eq!(count(text, &Control::new(2, None)).unwrap(), expected, "{text}");
    }
}

#[test]
fn counts_grow_to_any_size() {
    let free_cells = (num_bigint::BigUint::from(1_u8) << 900_u32).to_string();
    assert_eq!(count("board 30x30; use stones", &Control::default()).unwrap(), free_cells);
}

#[test]
fn the_narrow_way_is_found() {
    let cost = |text| Planned::new(&model(text), &Control::default()).unwrap().forecast();
    for text in [
        "board 4x200; use knights; no attacks",
        "board 200x4; use knights; no attacks",
        "board 40x40; holes [abs(row + col - 41) > 3]; use kings; no attacks",
        "board 16x16; use knights; no attacks; symmetric rotate90",
    ] {
        assert!(cost(text) < 0.1, "{text}");
    }
}

#[test]
fn a_wide_board_is_declined() {
    let result = count("board 70x70; use knights; no attacks", &Control::default());
    assert!(matches!(result, Err(Halt::Declined(_))), "{result:?}");
}

#[test]
fn the_memory_limit_stops_a_sweep() {
    let model = model("board 14x14; use knights; no attacks");
    let planned = Planned::new(&model, &Control::default()).unwrap();
    assert!(matches!(planned.count(&Control::new(2, Some(1 << 20))), Err(Halt::Stopped(Stop::MemoryLimit))));
}
