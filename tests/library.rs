//! The public API, beyond its documented examples.

mod common;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use serde_json::Value;

use peaceable::{
    CancelToken, Counted, Error, ErrorKind, Lineup, Options, Outcome, Placement, Progress, Puzzle, Report, Selection,
    Solutions, Status, Stop, Text, Verdict,
};

fn queens(n: i64) -> Puzzle {
    Puzzle::builder(include_str!("../models/queens.puzzle")).param("n", n).build().unwrap()
}

#[test]
fn what_callers_hold_can_move_between_threads() {
    fn moved<T: Send + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    let (puzzle, options) = (moved(queens(4)), moved(Options::new()));
    let solutions: Solutions = moved(peaceable::solutions(&puzzle, &moved(Selection::new()), &options).unwrap());
    let all: Result<Vec<Placement>, Error> = moved(solutions.collect());
    assert_eq!(all.unwrap().len(), 2);
}

#[test]
fn a_cancelled_run_claims_nothing() {
    let token = CancelToken::new();
    let options = Options::new().cancel_token(token.clone());
    let counting = std::thread::spawn(move || peaceable::count(&queens(24), &Selection::new(), &options));
    token.cancel();
    assert_eq!(counting.join().unwrap().unwrap(), Counted::Unknown(Stop::Cancelled));
}

#[test]
fn a_list_that_is_cut_short_ends_with_an_error() {
    let options = Options::new().time_limit(Duration::from_millis(50));
    let last = peaceable::solutions(&queens(24), &Selection::new(), &options).unwrap().last().unwrap();
    assert!(matches!(last.unwrap_err().kind(), ErrorKind::Stopped));
}

#[test]
fn a_list_may_be_dropped_early() {
    let solutions = peaceable::solutions(&queens(18), &Selection::new(), &Options::new()).unwrap();
    assert_eq!(solutions.take(3).map(|found| found.unwrap().pieces().count()).collect::<Vec<_>>(), [18; 3]);
}

#[test]
fn a_solution_is_judged_by_another_puzzles_rules() {
    let Outcome::Solved(placement) = peaceable::solve(&queens(5), &Options::new()).unwrap() else { panic!() };
    assert!(matches!(peaceable::verify(&queens(5), &placement), Ok(Verdict::Valid { .. })));
    assert!(matches!(peaceable::verify(&queens(6), &placement), Ok(Verdict::Invalid(_))));
    assert_eq!(peaceable::verify(&queens(4), &placement).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn an_engine_that_does_not_apply_is_an_error() {
    let error = peaceable::solve(&queens(8), &Options::new().engine("knights")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Engine);
}

#[test]
fn reports_serialise_as_the_command_line_prints_them() {
    let (puzzle, options) = (queens(4), Options::new().threads(1));
    let (answer, mut listed) = ("s UNSATISFIABLE", Vec::new());
    let whole = puzzle.list(&Selection::new(), &options, |report| {
        listed.push(report);
        Ok(())
    });
    assert_eq!(whole.unwrap().status, Status::Counted);
    let one = |report: Result<Report, Error>| vec![report.unwrap()];
    let lineup = Lineup::new().engines(["varisat", "knights"]);
    for (arguments, input, reports) in [
        ("solve", "", one(puzzle.solve(&options))),
        ("explain", "", one(puzzle.explain(&options))),
        ("count --by first-row", "", one(puzzle.count(&Selection::new().by("first-row"), &options))),
        ("count --shard 1/2", "", one(puzzle.count(&Selection::new().shard("1/2".parse().unwrap()), &options))),
        ("decode --answer -", answer, one(puzzle.decode(&Text::new("answer", answer), None, &options))),
        ("verify --placement -", "2 4 1 3", one(puzzle.verify(&puzzle.parse_placement("2 4 1 3").unwrap(), &options))),
        ("compare --engines varisat,knights", "", puzzle.compare(&lineup, None, &options).unwrap().reports),
        ("list", "", listed),
    ] {
        let timeless = |mut object: Value| {
            let fields = object.as_object_mut().unwrap();
            fields.remove("seconds").unwrap();
            fields.remove("par2");
            object
        };
        let printed =
            common::Folder::new().feed(&format!("{arguments} queens n=4 --threads 1 --json"), input).objects();
        let serialised = reports.iter().map(|report| timeless(serde_json::to_value(report).unwrap()));
        assert_eq!(
            serialised.collect::<Vec<_>>(),
            printed.into_iter().map(timeless).collect::<Vec<_>>(),
            "{arguments}"
        );
    }
}

#[test]
fn a_stopped_count_says_how_far_it_came() {
    let (token, shares) = (CancelToken::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = shares.clone();
    let options = Options::new().threads(1).cancel_token(token.clone()).on_progress(move |progress| {
        if let Progress::Share(share) = progress {
            heard.lock().unwrap().push(share);
            if share > 0.25 {
                token.cancel();
            }
        }
    });
    let report = queens(13).count(&Selection::new(), &options.engine("queens")).unwrap();
    assert_eq!((report.status, report.share_done), (Status::Unknown, shares.lock().unwrap().last().copied()));
    let (json, summary) = (serde_json::to_value(&report).unwrap(), report.to_string());
    assert!((0.25..1.0).contains(&json["share_done"].as_f64().unwrap()) && json["seconds_left"].as_f64() > Some(0.0));
    assert!(summary.contains("% done, about ") && json.get("count").is_none(), "{summary}");
}

#[test]
fn a_placement_is_built_from_positions_on_the_board() {
    let puzzle = queens(4);
    let placement = puzzle.placement([(4, 3, "queen"), (1, 2, "queen"), (2, 4, "queen"), (3, 1, "queen")]).unwrap();
    assert_eq!(puzzle.verify(&placement, &Options::new()).unwrap().status, Status::Valid);
    for piece in [(0, 1, "queen"), (1, 5, "queen"), (usize::MAX, 1, "queen"), (1, 1, "king")] {
        assert_eq!(puzzle.placement([piece]).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_list_on_one_thread_runs_on_the_callers_and_ends_at_its_error() {
    let (caller, mut calls) = (std::thread::current().id(), 0);
    let ended = queens(8).list(&Selection::new(), &Options::new().threads(1), |_| {
        assert_eq!(std::thread::current().id(), caller);
        calls += 1;
        Err(Error::input("enough"))
    });
    assert_eq!((ended.unwrap_err().message(), calls), ("enough", 1));
}

#[test]
fn only_a_report_of_a_count_can_hold_a_shard() {
    let (puzzle, shard) = (queens(6), Selection::new().shard("1/2".parse().unwrap()));
    assert!(peaceable::count(&puzzle, &shard, &Options::new()).is_err());
    assert!(peaceable::solutions(&puzzle, &shard, &Options::new()).is_err());
    assert!(puzzle.count(&shard.limit(2), &Options::new()).is_err());
}
