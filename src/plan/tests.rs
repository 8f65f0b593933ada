//! What is planned for made-up engines, which shows that no name plays a part.

use std::time::Duration;

use itertools::Itertools;

use super::{
    Candidate, Choice, Input,
    count::{self, Forecast, Restriction},
    learning::{self, OwnBound},
    list,
    search::{self, Portfolio},
};
use crate::{
    engine::{Description, Job, Method},
    puzzle::Transform,
};

const EVERY_JOB: &[Job] = &[Job::Search, Job::Count, Job::List];
const ENGINES: [(&str, Method, Input, &[Job]); 9] = [
    ("formula", Method::Direct, Input::Facts, EVERY_JOB),
    ("builder", Method::Constructive, Input::Facts, &[Job::Search]),
    ("tailor", Method::Tailored, Input::Facts, &[Job::Search]),
    ("tree", Method::Backtracking, Input::Facts, EVERY_JOB),
    ("sweep", Method::Sweep, Input::Model, &[Job::Search, Job::Count]),
    ("walk", Method::LocalSearch, Input::Model, &[Job::Search]),
    ("sat", Method::ClauseLearning, Input::AidedModel, &[Job::Search, Job::List]),
    ("weaker-sat", Method::ClauseLearning, Input::AidedModel, &[Job::Search, Job::List]),
    ("check", Method::Reference, Input::Model, &[Job::Search, Job::List]),
];

fn choose(name: &str) -> Choice {
    let candidate = |(id, (name, method, input, jobs))| Candidate {
        id,
        about: Description { name, method, jobs, is_parallel: method == Method::Sweep },
        input,
    };
    Choice::new(name, &ENGINES.into_iter().enumerate().map(candidate).collect_vec()).unwrap()
}

fn forecast(name: &str, seconds: f64) -> Forecast {
    Forecast::new(choose(name).candidates[0], seconds, false, 1)
}

#[test]
fn auto_opens_with_the_engines_that_answer_at_once() {
    assert_eq!(search::opening(&choose("auto"), true).iter().join(", "), "formula, builder");
    assert_eq!(search::opening(&choose("special"), true).iter().join(", "), "formula, builder, tailor, tree");
}

#[test]
fn a_named_heuristic_is_patient_only_under_a_time_limit() {
    let is_patient = |name, has_time_limit| search::opening(&choose(name), has_time_limit)[0].patient;
    assert!(!is_patient("walk", false) && is_patient("walk", true) && is_patient("sweep", false));
}

#[test]
fn the_portfolio_has_a_lane_for_each_method_and_rotation() {
    let request = search::Request {
        threads: 8,
        rotations: vec![Transform::ROTATE_180],
        can_be_restated: true,
        ..Default::default()
    };
    let lanes = Portfolio::new(&choose("auto"), &request).lanes;
    let lane = |(contender, allotment): &(search::Contender, crate::run::Allotment)| {
        (contender.to_string(), contender.can_prove(), allotment.threads)
    };
    let expected = [
        ("builder", false, 1),
        ("tailor on the restated puzzle", true, 1),
        ("tree", true, 1),
        ("tree among half-turn solutions", false, 1),
        ("sweep", true, 6),
        ("walk", false, 1),
        ("sat", true, 1),
        ("sat among half-turn solutions", false, 1),
    ];
    assert_eq!(
        lanes.iter().map(lane).collect_vec(),
        expected.map(|(name, proves, threads)| (name.into(), proves, threads))
    );
}

#[test]
fn with_no_objective_search_gets_more_than_bounding() {
    let sweep_has_more_than_sat = |has_objective| {
        let lanes =
            Portfolio::new(&choose("auto"), &search::Request { threads: 2, has_objective, ..Default::default() }).lanes;
        let share = |name| lanes.iter().find(|(contender, _)| contender.engine.about.name == name).unwrap().1.share;
        share("sweep") > share("sat")
    };
    assert!(sweep_has_more_than_sat(true) && !sweep_has_more_than_sat(false));
}

#[test]
fn closing_more_of_the_gap_earns_more_time() {
    assert_eq!(learning::refund(10.0, 10.0), 0.0);
    assert!(learning::refund(10.0, 9.0) < learning::refund(10.0, 1.0) && learning::refund(10.0, 0.0) < 1.0);
}

#[test]
fn time_moves_from_a_lane_that_is_behind_to_the_leader() {
    let portfolio =
        Portfolio::new(&choose("auto"), &search::Request { threads: 2, has_objective: true, ..Default::default() });
    // For builder, tailor, tree, sweep, walk and sat, against an incumbent of 10.
    let changes = |proved: [&[i64]; 6]| {
        let bounds = proved.map(|bounds| {
            let mut own = OwnBound::default();
            assert!(bounds.iter().all(|&bound| own.tighten(bound)));
            own
        });
        let shares = learning::shares(&portfolio, &bounds, Some(10));
        let change = |(share, (_, start)): (&f64, &(_, crate::run::Allotment))| share.total_cmp(&start.share) as i8;
        shares.iter().zip(&portfolio.lanes).map(change).collect_vec()
    };
    assert_eq!(changes([&[], &[99, 90], &[], &[50, 12], &[], &[99, 90]]), [0, -1, 0, 1, 0, 0]);
    assert_eq!(changes([&[], &[99, 12], &[], &[50, 14], &[], &[]]), [0, 1, 0, -1, 0, 0]);
    assert_eq!(changes([&[], &[99, 20], &[], &[50, 21], &[], &[]]), [0, 1, 0, 1, 0, 0]);
    assert_eq!(changes([&[], &[99], &[], &[50, 12], &[], &[]]), [0, 0, 0, 1, 0, 0]);
}

#[test]
fn listing_gives_the_hand_written_solvers_a_head_start() {
    let plan = list::Plan::new(&choose("auto"));
    assert_eq!(plan.to_string(), "list by formula or tree, beside sat");
    assert!(plan.lanes[0].1.delay < plan.lanes[1].1.delay);
    assert_eq!(list::Plan::new(&choose("check")).to_string(), "list by check");
}

#[test]
fn only_the_counters_that_meet_the_demand_are_asked() {
    let asked =
        |restriction| count::counters(&choose("auto"), restriction).iter().map(|engine| engine.about.name).join(" ");
    let restrictions = [Restriction::Any, Restriction::NoSweep, Restriction::Engine("tree"), Restriction::Cubes];
    assert_eq!(restrictions.map(asked), ["formula tree sweep", "formula tree", "tree", "sweep"]);
}

#[test]
fn a_hopeless_forecast_is_taken_only_on_demand() {
    let (hopeless, auto) = (forecast("sweep", 1e20), choose("auto"));
    assert!(!hopeless.is_acceptable(&auto, Restriction::Any));
    assert!(
        hopeless.is_acceptable(&auto, Restriction::Cubes) && hopeless.is_acceptable(&choose("sweep"), Restriction::Any)
    );
}

#[test]
fn the_runner_up_counts_too_unless_it_is_far_behind_or_the_units_are_stored() {
    let (sweep, tree) = (forecast("sweep", 0.05), forecast("tree", 50.0));
    assert_eq!(count::runner_up(&[sweep, tree]), Some(1));
    assert_eq!(count::runner_up(&[sweep, forecast("sweep", 10.0), tree]), Some(2));
    assert_eq!(count::runner_up(&[forecast("tree", 0.05), forecast("sweep", 50.0)]), None);
    assert_eq!(count::runner_up(&[forecast("formula", 40.0), tree]), None);
    let lanes = |runs_alone| {
        count::Plan::new(vec![sweep], vec![tree], count::Request { threads: 2, runs_alone, ..Default::default() }).lanes
    };
    let [(_, favourite), (role, runner_up), _] = lanes(false)[..] else { panic!("{:?}", lanes(false)) };
    assert!(matches!(role, count::Role::RunnerUp { .. }));
    assert!((1.0..3.0).contains(&(favourite.share / runner_up.share)));
    assert_eq!(lanes(true).len(), 1);
}

#[test]
fn a_listing_runs_beside_a_count_whose_forecast_may_mislead() {
    let request = count::Request { threads: 2, ..Default::default() };
    let delay = |name, seconds, request| {
        let forecasts = vec![forecast(name, seconds)];
        count::Plan::new(forecasts.clone(), forecasts, request).lanes.get(1).map(|(_, allotment)| allotment.delay)
    };
    assert_eq!(delay("formula", 100.0, request), None);
    assert_eq!(delay("tree", 0.5, request), None);
    assert_eq!(delay("tree", 100.0, request), Some(Duration::ZERO));
    assert!(delay("sweep", 0.5, request) > Some(Duration::from_secs(1)));
    assert_eq!(delay("formula", 100.0, count::Request { limit: Some(10_000), ..request }), Some(Duration::ZERO));
    assert_eq!(delay("sweep", 100.0, count::Request { runs_alone: true, ..request }), None);
}
