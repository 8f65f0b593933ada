//! The central test: on random tiny puzzles over the whole language, everything that any engine says
//! is what brute force with the verifier says.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use itertools::{Itertools, iproduct};

use super::{
    Options,
    count::{Counted, Question, count},
    engines, list,
};
use crate::{
    encode::{AmoEncoding, CardinalityEncoding},
    puzzle::{Placement, Puzzle},
    store::{ExactCount, KeyCount, Shard, Storage, merge},
    symmetry::Equivalence,
    testing::{assert_agrees, brute_force, keyed_puzzle, puzzle, random_puzzle},
    verify::Verified,
};

/// `PEACEABLE_FIRST_SEED` moves the seeds, for a longer hunt than the tests have time for.
fn seeds(seeds: Range<u64>) -> Range<u64> {
    let first = std::env::var("PEACEABLE_FIRST_SEED").map_or(0, |first| first.parse().unwrap());
    first + seeds.start..first + seeds.end
}

fn for_random_puzzles(range: Range<u64>, mut check: impl FnMut(u64, &str, &Puzzle, &[Verified])) {
    for seed in seeds(range) {
        let text = random_puzzle(seed);
        let puzzle = puzzle(&text);
        check(seed, &text, &puzzle, &brute_force(&puzzle));
    }
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let names = engines::all(&Options::new()).iter().map(|solver| solver.describe().name).collect_vec();
    let mut applied = BTreeSet::new();
    for_random_puzzles(0..900, |seed, text, puzzle, solutions| {
        // Each solution costs `ilp` a search of its own.
        for &name in names.iter().filter(|&&name| name != "ilp" || solutions.len() <= 24) {
            let options = Options::new().engine(name).threads(1).seed(seed % 3);
            let jobs = assert_agrees(puzzle, solutions, &options, text);
            applied.extend(jobs.search.then_some(name));
            if matches!(name, "cadical" | "varisat" | "ilp") {
                assert!(jobs.search && jobs.count && jobs.list, "{name} takes every puzzle: {text}");
            }
        }
    });
    // The narrower engines meet random puzzles of their own kind in their own tests.
    for name in ["backtrack", "few", "flow", "parity", "frontier", "local", "branch", "varisat", "ilp"] {
        assert!(applied.contains(name), "{name} never applied");
    }
}

#[test]
fn every_engine_that_takes_a_plain_model_agrees_with_brute_force() {
    let names = engines::all(&Options::new()).iter().map(|solver| solver.describe().name).collect_vec();
    for_random_puzzles(5000..5150, |_, text, puzzle, solutions| {
        for &name in names.iter().filter(|&&name| name != "ilp" || solutions.len() <= 24) {
            assert_agrees(puzzle, solutions, &Options::new().engine(name).threads(1).plain(true), text);
        }
        let jobs = assert_agrees(puzzle, solutions, &Options::new().threads(1).plain(true), text);
        assert!(jobs.settled && jobs.count && jobs.list, "{text}");
    });
}

#[test]
fn auto_answers_every_puzzle_on_any_number_of_threads() {
    for_random_puzzles(1000..2500, |seed, text, puzzle, solutions| {
        let options = Options::new().threads(1 + seed as usize % 4);
        let jobs = assert_agrees(puzzle, solutions, &options, text);
        assert!(jobs.settled && jobs.count && jobs.list, "{text}");
    });
}

#[test]
fn every_encoding_agrees_with_brute_force_with_and_without_aids() {
    let choices = iproduct!(AmoEncoding::ALL, CardinalityEncoding::ALL, [false, true]).collect_vec();
    for_random_puzzles(3000..4200, |seed, text, puzzle, solutions| {
        let (&amo, &cardinality, plain) = choices[seed as usize % choices.len()];
        let options = Options::new()
            .engine(if cfg!(cadical) { "cadical" } else { "varisat" })
            .amo(amo)
            .cardinality(cardinality)
            .threads(1);
        assert!(assert_agrees(puzzle, solutions, &Options { plain, ..options }, text).settled);
    });
}

/// The answer to `question`, from the definition of a class.
fn census(puzzle: &Puzzle, question: &Question, solutions: &[Verified]) -> ExactCount {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours).unwrap();
    let best = solutions.iter().map(Verified::score).max();
    let key = |solution: &Verified| match solution.placement().pieces().first() {
        _ if !question.by_first_row => solution.key(),
        Some((pos, _)) if pos.row == 0 => i64::from(pos.col) + 1,
        _ => 0,
    };
    let classes = solutions
        .iter()
        .filter(|solution| Some(solution.score()) == best)
        .into_group_map_by(|solution| equivalence.class_of(puzzle, solution.placement()).into_iter().min());
    let mut by = BTreeMap::<i64, (usize, usize)>::new();
    for class in classes.values() {
        let entry = by.entry(class.iter().copied().map(key).min().unwrap()).or_default();
        *entry = (entry.0 + 1, entry.1 + class.len());
    }
    let of_classes = question.up_to_symmetry || question.swap_colours;
    let part = |(value, (count, solutions)): (i64, (usize, usize))| KeyCount {
        value,
        count: count.into(),
        solutions: of_classes.then(|| solutions.into()),
    };
    ExactCount {
        count: classes.len().into(),
        objective: best.and_then(|score| puzzle.objective_of(score)),
        by: (question.by_first_row || puzzle.key.is_some()).then(|| by.into_iter().map(part).collect()),
    }
}

fn for_random_questions(range: Range<u64>, mut check: impl FnMut(&Puzzle, &Question, &Options, ExactCount, &str)) {
    for seed in seeds(range) {
        let (text, mut rng) = (random_puzzle(seed), fastrand::Rng::with_seed(!seed));
        let key = rng.choice([None, None, Some("pieces"), Some("2 * empty - 1"), Some("pieces in row 1")]).unwrap();
        let puzzle = key.map_or_else(|| puzzle(&text), |key| keyed_puzzle(&text, key));
        let question = Question {
            up_to_symmetry: rng.u8(..4) > 0,
            swap_colours: rng.bool() && puzzle.kinds.iter().all(|kind| kind.colour.is_some()),
            by_first_row: key.is_none() && rng.bool(),
            limit: None,
        };
        let options = Options::new().engine(rng.choice(["auto", "auto", "frontier", "varisat"]).unwrap());
        let options = options.threads(rng.usize(1..3));
        let expected = census(&puzzle, &question, &brute_force(&puzzle));
        check(&puzzle, &question, &options, expected, &format!("{question:?} by {key:?} {options:?}\n{text}"));
    }
}

fn counted(puzzle: &Puzzle, question: &Question, shard: Option<Shard>, options: &Options) -> Option<Counted> {
    match count(puzzle, question, &Storage { shard, ..Storage::default() }, options, &options.start().unwrap()) {
        Ok((counted, _)) => Some(counted),
        // It does not list, and that is the only way to classes of a lopsided puzzle.
        Err(error) if options.engine.as_deref() == Some("frontier") && error.kind() == crate::ErrorKind::Engine => None,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn classes_and_keys_agree_with_their_definition() {
    for_random_questions(5000..6500, |puzzle, question, options, expected, context| {
        match counted(puzzle, question, None, options) {
            Some(Counted::Exact(census)) => assert_eq!(census, expected, "{context}"),
            other => assert!(other.is_none(), "{context}"),
        }
    });
}

#[test]
fn shards_merge_to_the_whole() {
    for_random_questions(7000..7400, |puzzle, question, options, expected, context| {
        let of = 1 + context.len() as u64 % 5;
        let result = |index| match counted(puzzle, question, Some(Shard { index, of }), options)? {
            Counted::Partial(result) => Some((String::new(), *result)),
            _ => panic!("a shard is partial: {context}"),
        };
        if let Some(results) = (1..=of).map(result).collect::<Option<Vec<_>>>() {
            assert_eq!(merge(&results).unwrap(), expected, "{of} shards of {context}");
        }
    });
}

#[test]
fn a_limit_gives_at_least_exactly_when_it_is_reached() {
    for_random_questions(8000..8300, |puzzle, question, options, expected, context| {
        let total = u64::try_from(&expected.count).unwrap();
        for limit in [total.max(1), total + 1] {
            match counted(puzzle, &Question { limit: Some(limit), ..question.clone() }, None, options) {
                Some(Counted::AtLeast { count, .. }) => assert_eq!((count, limit), (total, total), "{context}"),
                Some(Counted::Exact(census)) => assert!(limit > total && census == expected, "{context}"),
                other => assert!(other.is_none(), "{context}"),
            }
        }
    });
}

#[test]
fn a_list_has_one_solution_of_each_class() {
    for_random_questions(9000..9400, |puzzle, question, options, expected, context| {
        let (options, mut listed) = (options.clone().engine("auto"), Vec::<Placement>::new());
        let mut visit = |solution: Verified, _, _| {
            listed.push(solution.into_placement());
            Ok(())
        };
        list::solutions(puzzle, question, &options, &mut visit, &options.start().unwrap()).unwrap();
        let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours).unwrap();
        assert!(listed.iter().map(|found| equivalence.class_of(puzzle, found).into_iter().min()).all_unique());
        assert_eq!(expected.count, listed.len().into(), "{context}");
    });
}

#[test]
fn the_random_puzzles_use_every_statement() {
    let all = (0..900).map(random_puzzle).join("\n");
    let words = "holes|walls|cylinder|torus|regions|numbers|xray|place|no attacks among|between|from|no rectangles|\
        no squares|tilted|rotate90|rotate180|mirror|flip|symmetric diagonal|symmetric antidiagonal|maximize|minimize|\
        each row|each column|each diagonal|each antidiagonal|each region|each window|each line|each clues|near|all |\
        this row|this region|border|corners|light|dark|region A|rank|[|{|..|%|attackers|targets|count(|sum(|not|if |\
        and|or|!=|leaper|rider|step|ride|black|cannon|grasshopper|horse|range|fixed|scaled|similar|tromino|\
        numbered row|numbers random|in random|distinct rows|distinct differences|distinct distances|distinct numbers|\
        connected|islands of|each island| by ";
    words.split('|').for_each(|word| assert!(all.contains(word), "no puzzle has `{word}`"));
}
