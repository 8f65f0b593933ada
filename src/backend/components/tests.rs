use fastrand::Rng;

use super::*;
use crate::{
    error::Halt,
    model::{Lit, Sum, Term, samples::tally_by_brute_force},
    testing::model,
};

fn count(model: &Model) -> Run<Tally> {
    Components.counter(model, &Control::default())?.whole(&Control::default())
}

/// Three groups of three variables with constraints of their own, and sums over all nine.
fn random_model(rng: &mut Rng) -> Model {
    let terms =
        |rng: &mut Rng| (0..9).map(|var| Term { lit: Lit::new(var, rng.bool()), weight: rng.i64(1..=2) }).collect_vec();
    let sum = |rng: &mut Rng| rng.bool().then(|| Sum { offset: rng.i64(-3..3), terms: terms(rng) });
    let mut model = Model { local_size: 3, score: sum(rng), key: sum(rng), ..Model::free(9) };
    for group in 0..rng.usize(2..=3) {
        let lits = (3 * group..3 * group + 3).map(|var| Lit::new(var, rng.bool())).collect();
        model.constraints.push(if rng.bool() { Constraint::Clause(lits) } else { Constraint::AtMostOne(lits) });
    }
    for _ in 0..rng.usize(..=2) {
        let min = rng.i64(0..7);
        model.constraints.push(Constraint::Linear { terms: terms(rng), min, max: rng.i64(min.max(4)..=9) });
    }
    model
}

#[test]
fn agrees_with_brute_force_under_totals_keys_and_scores() {
    let (rng, mut counted) = (&mut Rng::with_seed(1), 0);
    for model in (0..300).map(|_| random_model(rng)) {
        match count(&model) {
            Err(Halt::Declined(_)) => continue,
            tally => assert_eq!(tally.unwrap(), tally_by_brute_force(&model), "{model:?}"),
        }
        counted += 1;
    }
    assert!(counted > 200, "{counted}");
}

/// The value is the sample output of UVa 861, "Little Bishops".
#[test]
fn the_bishops_of_two_colours_share_one_total() {
    let bishops = model("board 8x8; use bishops; no attacks; bishops = 6");
    assert_eq!(count(&bishops).unwrap(), Tally::plain(5_599_888_u32));
}
