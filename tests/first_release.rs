//! A program written against release 0.1.0 that uses all of its API. It must never need a change.

use std::{collections::HashSet, error, fmt::Debug, hash::Hash, iter::FusedIterator, path::Path, time::Duration};

use peaceable::{
    AmoEncoding, Breach, CancelToken, CardinalityEncoding, Census, Count, Counted, Error, ErrorKind, ExportFormat,
    ExportOptions, Options, Outcome, Part, Placement, Position, Puzzle, PuzzleBuilder, Selection, Solutions, Stop,
    Verdict,
};

const QUEENS: &str = "param n = 8; board n x n; use queens; no attacks; queens = n";

fn queens(n: i64) -> Puzzle {
    Puzzle::builder(QUEENS).param("n", n).build().unwrap()
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync>() {}
    fn key<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
    fn ordered<T: Clone + Debug + Ord + Hash>() {}
    fn copied<T: Copy + Debug>() {}
    fn stream<T: FusedIterator<Item = Result<Placement, Error>> + Debug + Send>() {}
    let _ = [shared::<Puzzle>, shared::<PuzzleBuilder>, shared::<Options>, shared::<Selection>, shared::<Outcome>];
    let _ = [compared::<Counted>, compared::<Census>, compared::<Part>, compared::<Verdict>, compared::<Breach>];
    let _ = [key::<Placement>, key::<AmoEncoding>, key::<CardinalityEncoding>, key::<ExportFormat>];
    let _ = [ordered::<Count>, ordered::<Position>, stream::<Solutions>, shared::<Error>, shared::<CancelToken>];
    let _ = [copied::<ExportOptions>, copied::<Position>, copied::<Stop>, copied::<ErrorKind>];
    let error: Box<dyn error::Error + Send + Sync> = Puzzle::parse("").unwrap_err().into();
    assert!(error.to_string().starts_with("error"));
}

#[test]
fn puzzles_are_built_and_errors_have_places() {
    // A `&String` is taken wherever a `&str` is.
    let text = String::from("use rooks; no attacks; maximize sum(rook: number)");
    let grids = ["..\n..", "ab\nab", "1 4\n5 9"].map(String::from);
    let builder = Puzzle::builder(&text).board(&grids[0]).regions(&grids[1]).numbers(&grids[2]);
    let puzzle = builder.clone().with("each region: rooks = 1").build().unwrap();
    assert_eq!((puzzle.rows(), puzzle.cols(), puzzle.warnings().count()), (2_usize, 2_usize, 0));
    assert!(builder.build().unwrap().warnings().any(|warning: &str| warning.contains("region")));
    assert!(matches!(peaceable::solve(&puzzle, &Options::default()), Ok(Outcome::Optimal { objective: 10, .. })));

    let error = "board 8x8; use qeens".parse::<Puzzle>().unwrap_err();
    assert_eq!((error.kind(), error.line(), error.column()), (ErrorKind::Input, Some(1), Some(16)));
    assert!(error.message().contains("qeens"));
}

#[test]
fn every_outcome_can_be_matched() {
    let describe = |outcome: Outcome| match outcome {
        Outcome::Solved(placement) => format!("solved {}", placement.pieces().count()),
        Outcome::Optimal { placement: _, objective, .. } => format!("optimal {objective}"),
        Outcome::Feasible { placement: _, objective, bound, stop, .. } => format!("{objective} {bound:?} {stop}"),
        Outcome::Infeasible => "infeasible".into(),
        Outcome::Unknown(stop) => format!("unknown {stop:?}"),
        _ => unreachable!(),
    };
    let options =
        Options::new().engine("varisat").amo(AmoEncoding::Product).cardinality(CardinalityEncoding::Totalizer);
    let options = options.threads(1).seed(3).time_limit(Duration::MAX).memory_limit(u64::MAX);
    assert_eq!(describe(peaceable::solve(&queens(5), &options).unwrap()), "solved 5");
    assert_eq!(describe(peaceable::solve(&queens(3), &options).unwrap()), "infeasible");
    let token = CancelToken::new();
    token.cancel();
    assert!(token.is_cancelled());
    assert_eq!(describe(peaceable::solve(&queens(9), &options.cancel_token(token)).unwrap()), "unknown Cancelled");
}

#[test]
fn counts_and_lists_agree() {
    let count = |selection: Selection| peaceable::count(&queens(6), &selection, &Options::new()).unwrap();
    assert_eq!(count(Selection::default().all().swap_colours()).exact().and_then(Count::to_u128), Some(4));
    assert_eq!(count(Selection::new().limit(3)), Counted::AtLeast(3));
    let Counted::Exact(Census { count, objective: None, by, .. }) =
        count(Selection::new().up_to_symmetry().by("first-row"))
    else {
        panic!("the count is finished")
    };
    let [Part { value: 2, count: classes, solutions: Some(solutions), .. }] = &by[..] else { panic!("{by:?}") };
    assert_eq!(format!("{count} {classes} {solutions}"), "1 1 4");

    let listed = peaceable::solutions(&queens(6), &Selection::new(), &Options::new()).unwrap();
    assert_eq!(listed.collect::<Result<HashSet<Placement>, Error>>().unwrap().len(), 4);
}

#[test]
fn placements_are_read_drawn_and_judged() {
    let puzzle = queens(4);
    let solved = peaceable::solve(&puzzle, &Options::new()).unwrap();
    assert!(matches!(
        peaceable::verify(&puzzle, solved.placement().unwrap()),
        Ok(Verdict::Valid { objective: None, .. })
    ));
    let placement = puzzle.parse_placement("a4 b4").unwrap();
    let pieces: Vec<(usize, usize, &str)> = placement.pieces().map(|(at, name)| (at.row(), at.col(), name)).collect();
    assert_eq!((pieces, placement.to_string().matches('Q').count()), (vec![(1, 1, "queen"), (1, 2, "queen")], 2));
    let Ok(Verdict::Invalid(breaches)) = peaceable::verify(&puzzle, &placement) else { panic!("they share a row") };
    let Breach { statement, reasons, positions, .. } = &breaches[0];
    assert_eq!((statement.as_deref(), reasons.is_empty(), positions.len()), (Some("no attacks"), false, 2));
}

#[test]
fn every_format_is_exported() {
    let knights = Puzzle::parse("board 3x3; use knights; no attacks; maximize knights").unwrap();
    for &format in ExportFormat::ALL {
        let (what, mut bytes) = (ExportOptions::new(format).bound(4).break_symmetry(true), Vec::new());
        peaceable::export(&knights, &what, &Options::new(), &mut bytes).unwrap();
        assert!(!bytes.is_empty() && format.to_string().parse::<ExportFormat>().unwrap() == format);
    }
    assert_eq!(ExportFormat::of_path(Path::new("a.lp")), Some(ExportFormat::Lp));
    assert_eq!("pairwise".parse::<AmoEncoding>().unwrap(), AmoEncoding::ALL[1]);
    assert_eq!(CardinalityEncoding::default().to_string(), CardinalityEncoding::ALL[0].to_string());
}
