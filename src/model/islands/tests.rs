//! Gates and cuts against flooding, on random graphs.

use super::*;
use crate::{
    model::samples::{random_islands_model, solutions},
    run::Control,
};

#[test]
fn lowering_keeps_the_solutions() {
    let mut with_islands = 0;
    for model in (0..600).map(random_islands_model) {
        let lowered = model.lowered(&Control::default()).unwrap();
        assert_eq!(lowered.islands().count(), 0);
        assert_eq!(solutions(&lowered), solutions(&model), "{model:?}");
        with_islands += usize::from(model.islands().count() > 0 && solutions(&model).len() > 1);
    }
    assert!(with_islands > 200, "{with_islands}");
}

#[test]
fn cuts_exclude_an_assignment_just_if_it_fails_and_never_one_that_holds() {
    for model in (0..600).map(random_islands_model) {
        let assignment = |bits: u32| (0..model.primaries).map(|var| bits >> var & 1 == 1).collect_vec();
        let all = (0..1 << model.primaries).map(|bits| model.extend(&assignment(bits))).collect_vec();
        for islands in model.islands().filter(|islands| islands.has_cuts()) {
            let (good, bad): (Vec<_>, Vec<_>) = all.iter().partition(|values| islands.holds(values));
            assert!(
                good.iter().all(|values| islands.cuts(|member| Some(member.holds(values)), |_| 0).is_empty()),
                "{islands:?}"
            );
            for values in bad.into_iter().step_by(5) {
                let cuts = islands.cuts(|member| Some(member.holds(values)), |vertex| vertex as u32 % 3);
                assert!(!cuts.is_empty(), "{islands:?}");
                let is_open = |member: Bit| member.lit().is_some_and(|lit| lit.var() % 3 == 0);
                let early = islands.cuts(|member| (!is_open(member)).then(|| member.holds(values)), |_| 0);
                for cut in cuts.into_iter().chain(early).map(Constraint::Clause) {
                    assert!(!cut.holds(values) && good.iter().all(|values| cut.holds(values)), "{islands:?}");
                }
            }
        }
    }
}

#[test]
fn contraction_keeps_the_meaning() {
    // A path of three, whose ends are in one island only through the middle.
    let middle = Bit::Lit(Lit::positive(0));
    let path = MemberGraph::new(vec![Bit::TRUE, middle, Bit::TRUE], [(0, 1), (1, 2)]);
    let Some(Constraint::Islands(islands)) = Islands::constraint(&path, &[1, 2, 1], Measure::Weight, 4..=4) else {
        panic!("it depends on the middle");
    };
    assert_eq!(islands.substituted(|_| Bit::TRUE).into_constraint(), None);
    assert_eq!(islands.substituted(|_| Bit::FALSE).into_constraint(), Some(Constraint::IMPOSSIBLE));
}
