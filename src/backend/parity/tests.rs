use fastrand::Rng;

use super::*;
use crate::{
    model::{
        Constraint, Lit,
        samples::{Record, best_by_brute_force, extreme_model, random_model, tally_by_brute_force},
    },
    testing::model,
};

/// The proved optimum, or `None` for a proof that there is no solution.
fn optimum(model: &Model) -> Option<i64> {
    let record = Record::new(model);
    Parity.search(model, &record, &Control::default()).unwrap();
    assert_eq!(record.bound(), record.best().unwrap_or(i64::MIN), "{model:?}");
    record.best()
}

fn count(model: &Model) -> Tally {
    Parity.counter(model, &Control::default()).unwrap().whole(&Control::default()).unwrap()
}

#[test]
fn agrees_with_brute_force_beside_other_constraints() {
    for (mut model, seed) in (0..500).map(random_model).chain((0..500).map(extreme_model)).zip(0..) {
        let rng = &mut Rng::with_seed(seed);
        model.constraints.truncate(rng.usize(..3));
        for _ in 0..rng.usize(1..=model.primaries) {
            let length = rng.usize(1..=5);
            let vars = rng.choose_multiple(0..model.primaries, length);
            model.constraints.push(Constraint::Parity(vars.into_iter().map(|var| Lit::new(var, rng.bool())).collect()));
        }
        assert_eq!(optimum(&model), best_by_brute_force(&model), "{model:?}");
        assert_eq!(count(&model), tally_by_brute_force(&model), "{model:?}");
    }
}

/// OEIS A075464 has the fewest presses, and A075462 the number of solutions.
#[test]
fn solves_lights_out_however_it_is_worded() {
    let lit = "(pieces + attackers)";
    for rule in [
        format!("{lit} % 2 = 1"),
        format!("({lit} + 1) % 2 != 1"),
        "pieces % 2 != attackers % 2".to_owned(),
        format!("{lit} = 1 or {lit} = 3 or {lit} = 5"),
        format!("{lit} != 0 and {lit} != 2 and {lit} != 4"),
    ] {
        let text = |side: usize| format!("board {side}x{side}; use wazirs; each cell: {rule}");
        assert_eq!(count(&model(&text(19))), Tally::plain(65_536_u32), "{rule}");
        let fewest = model(&(text(30) + "; minimize pieces"));
        let reduced = passes::presolve(&fewest, Keep::Optimum, &Control::default()).unwrap();
        assert_eq!(optimum(&reduced.model), Some(-376), "{rule}");
    }
}

#[test]
fn even_lines_leave_all_but_a_row_and_a_column_free() {
    let model = model("board 30x40; use stones; each row: stones % 2 = 0; each column: stones % 2 = 0");
    assert_eq!(count(&model), Tally::plain(num_bigint::BigUint::from(1_u8) << (29 * 39)));
}
