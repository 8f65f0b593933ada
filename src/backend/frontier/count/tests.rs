use std::sync::{Arc, Mutex};

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::{programme::Form, routes::Route, *};
use crate::{
    error::{Halt, Stop},
    model::samples::{extreme_model, solutions},
    run::{Pace, Progress},
    testing::model,
};

const MINIMAL_DOMINATING_SETS: &str = "board 8x8; use wazirs; each empty: attackers >= 1
    each wazir: attackers = 0 or count(empty near W: attackers = 1) >= 1";

fn tally_by_trying_all(model: &Model) -> Tally {
    let mut tally = Tally::default();
    for values in solutions(model).iter().map(|primaries| model.extend(primaries)) {
        tally.add(model.score_of(&values), model.key.as_ref().map_or(0, |key| key.value(&values)), 1_u8.into());
    }
    tally
}

/// With a random order and form of state, and buckets so small that they come into play.
fn planned_at_random(model: &Model, rng: &mut Rng) -> Planned {
    let control = Control::default();
    let (problem, pace) = (Problem::new(model, &control).unwrap(), Pace::new(&control));
    let route = rng.choice(Route::ranked(&problem, &pace).unwrap()).unwrap();
    let mut plan = Plan::new(&problem, &route, Form { folds_gates: rng.bool(), spreads_lines: rng.bool() }, &pace)
        .unwrap()
        .unwrap();
    plan.forecast.seconds = 0.0;
    Planned { problem, plan, sequel: None, bucket_states: 1 << rng.usize(..4) }
}

#[test]
fn random_models_agree_with_trying_every_assignment() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (model, control) = (extreme_model(seed), Control::new(rng.usize(1..=2), Some(u64::MAX)));
        let expected = tally_by_trying_all(&model);
        assert_eq!(planned_at_random(&model, rng).tally(&control).unwrap(), expected, "seed {seed}");
    }
}

#[test]
fn a_trellis_holds_just_the_best_solutions() {
    let control = Control::default();
    for seed in 0..1000 {
        let model = extreme_model(seed);
        let (all, trellis) = (solutions(&model), Trellis::new(&model, &control).unwrap());
        let score = all.iter().map(|values| model.score_if_solution(values)).max().flatten();
        let best = all.into_iter().filter(|values| model.score_if_solution(values) == score).sorted().collect_vec();
        assert_eq!((trellis.best(), trellis.count()), (score, best.len().into()), "seed {seed}");
        let (ranked, mut listed) = ((0..best.len()).map(|rank| trellis.solution(rank.into())), Vec::new());
        let mut visit = |values: &[bool]| {
            listed.push(values.to_vec());
            Ok(())
        };
        trellis.each_solution(&mut visit, &control).unwrap();
        assert!(ranked.eq(listed.clone()) && listed.into_iter().sorted().eq(best.clone()), "seed {seed}");
        let marginals = (0..model.primaries).map(|var| best.iter().filter(|values| values[var]).count().into());
        assert_eq!(trellis.marginals(&control).unwrap(), marginals.collect::<Vec<BigUint>>(), "seed {seed}");
    }
}

#[test]
fn marginals_grow_to_any_size() {
    let control = Control::default();
    let trellis = Trellis::new(&model("board 15x20; use stones; stones = 100"), &control).unwrap();
    assert!(trellis.count().bits() > 256);
    assert!(trellis.marginals(&control).unwrap().iter().all(|marginal| marginal * 3_u8 == trellis.count()));
}

#[test]
fn a_longer_strip_goes_on_from_the_last_one() {
    for rules in [
        "use knights; no attacks",
        "use kings; no attacks; maximize kings",
        "use wazirs; each empty: attackers >= 1; wazirs <= 60",
        "use kings; each king: attackers = 2",
        "use rooks; no attacks",
    ] {
        let (mut control, handovers) = (Control::default(), Arc::new(Mutex::new(0)));
        let seen = Arc::clone(&handovers);
        control.listener = Some(Arc::new(move |news| {
            *seen.lock().unwrap() += u32::from(matches!(news, Progress::Reason(text) if text.contains("last sweep")));
        }));
        for length in (1..=24).chain([26, 25, 30]) {
            let text = format!("board 3x{length}; {rules}");
            assert_eq!(count(&text, &control).unwrap(), count(&text, &Control::default()).unwrap(), "{text}");
        }
        assert!(*handovers.lock().unwrap() >= 10, "{rules}: {handovers:?}");
    }
}

#[test]
#[cfg(not(feature = "bare"))]
fn a_saved_layer_is_used_only_if_it_is_whole() {
    use std::fs;

    use crate::run::Shelf;

    let (folder, model) = (tempfile::tempdir().unwrap(), model("board 8x12; use kings; no attacks; maximize kings"));
    let control = Control::default().with_shelf(Shelf::new(Some(folder.path().into())));
    let planned = Planned { bucket_states: 8, ..Planned::new(&model, &control).unwrap() };
    let (programme, expected) = (&*planned.plan.programme, planned.tally(&Control::default()).unwrap());
    let saving = || Saving::new(programme, &control);
    let mut sweep = Sweep { programme, bucket_states: 8, saving: saving(), control: &control };
    let layer = sweep.advance(None, 50).unwrap();
    saving().save(&layer).unwrap();
    let path = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&path).unwrap();
    assert_eq!(saving().resume().unwrap().map(|layer| layer.time), Some(50));
    assert_eq!(planned.tally(&control).unwrap(), expected);

    let flipped = |at: usize| whole.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at)).collect_vec();
    let cut = [0, 20, whole.len() - 1].map(|len| whole[..len].to_vec());
    for damaged in (0..48).chain([whole.len() / 2, whole.len() - 1]).map(flipped).chain(cut) {
        fs::write(&path, damaged).unwrap();
        assert!(saving().resume().unwrap().is_none());
    }
    assert_eq!(planned.tally(&control).unwrap(), expected);
}

fn count(text: &str, control: &Control) -> Run<String> {
    Ok(Planned::new(&model(text), control)?.tally(control)?.total().to_string())
}

#[test]
fn counts_are_those_of_the_oeis() {
    for (text, expected) in [
        // A141243, A063443, A018807, A133791, A002465, A182408, A000170, A290382.
        ("board 13x13; use knights; no attacks", "2933480442104347575000834468"),
        ("board 16x16; use kings; no attacks", "44222017282082621251230960522832336"),
        ("board 20x20; use kings; no attacks; maximize kings", "26568150968269086211"),
        ("board 11x11; use kings; each empty: attackers >= 1", "1370556061582419558173913152072112161"),
        ("board 12x12; use bishops; no attacks; pieces = 12", "17029582652416"),
        ("board 8x8; torus; use knights; no attacks", "10163241031"),
        ("board 10x10; use queens; no attacks; queens = 10", "724"),
        (MINIMAL_DOMINATING_SETS, "8863408138"),
    ] {
        assert_eq!(count(text, &Control::new(2, None)).unwrap(), expected, "{text}");
    }
}

#[test]
fn counts_grow_to_any_size() {
    let free_cells = (BigUint::from(1_u8) << 900_u32).to_string();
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
        "board 14x14; use weak = sR + Q range 4; no attacks; pieces = 14",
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
    assert!(matches!(planned.tally(&Control::new(2, Some(1 << 20))), Err(Halt::Stopped(Stop::MemoryLimit))));
}
