//! What the unit tests share: puzzles from text, brute force, and the comparison of the two.

mod random;

use std::collections::BTreeSet;

use itertools::Itertools;
pub use random::random_puzzle;

use crate::{
    analysis::Facts,
    compile::{Aids, compile},
    error::Halt,
    model::Model,
    puzzle::{Placement, Puzzle},
    run::Control,
    solve::{
        Options,
        count::{Counted, Question, count},
        list, search,
    },
    source::Source,
    store::Storage,
    syntax::Recipe,
    verify::{self, Verified},
};

pub fn puzzle(text: &str) -> Puzzle {
    Recipe::new(Source::new("test", text)).parse().unwrap_or_else(|error| panic!("{error}\nin\n{text}")).puzzle
}

/// The puzzle with the key that `--by` would give it.
pub fn keyed_puzzle(text: &str, key: &str) -> Puzzle {
    let recipe = Recipe { key: Some(Source::new("--by", key)), ..Recipe::new(Source::new("test", text)) };
    recipe.parse().unwrap_or_else(|error| panic!("{error}\nin\n{text}")).puzzle
}

pub fn shape(text: &str) -> Facts {
    Facts::of(&puzzle(text)).unwrap()
}

pub fn model(text: &str) -> Model {
    compile(&puzzle(text), Aids::NONE, &Control::default()).unwrap()
}

/// Every placement with at most one piece on each cell.
pub fn placements(puzzle: &Puzzle) -> impl Iterator<Item = Placement> {
    let choices = |pos| (0..=puzzle.kinds.len()).map(move |choice| choice.checked_sub(1).map(|kind| (pos, kind)));
    puzzle
        .board
        .cells()
        .map(choices)
        .multi_cartesian_product()
        .map(|pieces| Placement::new(pieces.into_iter().flatten().collect()))
}

/// Every solution, whatever its score, by trying every placement on the verifier.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Verified> {
    let control = Control::default();
    placements(puzzle).filter_map(|placement| verify::solution(puzzle, placement, &control).unwrap()).collect()
}

/// Which of the three jobs an engine took on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Applied {
    pub search: bool,
    /// Whether its search came to a proof.
    pub settled: bool,
    pub count: bool,
    pub list: bool,
}

/// Checks all that the named engine says about a tiny puzzle against brute force.
pub fn assert_engine_agrees(engine: &str, text: &str) -> Applied {
    let puzzle = puzzle(text);
    assert_agrees(&puzzle, &brute_force(&puzzle), &Options::new().engine(engine).threads(1), text)
}

pub fn assert_agrees(puzzle: &Puzzle, solutions: &[Verified], options: &Options, text: &str) -> Applied {
    let (control, context) = (options.start().unwrap(), format!("{options:?}\n{:?}\n{text}", options.encodings));
    let best = solutions.iter().map(Verified::score).max();
    let applies = |error: crate::Error| assert_eq!(error.kind(), crate::ErrorKind::Engine, "{error}\n{context}");

    let searched = search(puzzle, options, &control).map_err(applies).map(|found| {
        let score = found.best.as_ref().map(Verified::score);
        assert!(found.stop.is_some() || score == best, "found {score:?}, not {best:?}: {context}");
        assert!(
            found.bound.is_none_or(|bound| Some(bound) >= best),
            "bound {:?} is below {best:?}: {context}",
            found.bound
        );
        found.stop.is_none()
    });

    let counted = count(puzzle, &Question::default(), &Storage::default(), options, &control).map_err(applies).map(
        |(counted, _)| {
            let Counted::Exact(census) = counted else { return false };
            assert_eq!(
                census.count,
                solutions.iter().filter(|solution| Some(solution.score()) == best).count().into(),
                "{context}"
            );
            assert_eq!(census.objective, best.and_then(|score| puzzle.objective_of(score)), "{context}");
            true
        },
    );

    let (any, mut listed) = (Puzzle { objective: None, ..puzzle.clone() }, Vec::new());
    let mut visit = |solution: Verified, _, _| {
        listed.push(solution.into_placement());
        Ok(())
    };
    let ended = list::solutions(&any, &Question::default(), options, &mut visit, &control);
    if !matches!(ended, Err(Halt::Declined(_))) {
        assert!(ended.is_ok(), "{ended:?}\n{context}");
        assert_eq!(listed.len(), solutions.len(), "{context}");
        assert_eq!(
            listed.iter().collect::<BTreeSet<_>>(),
            solutions.iter().map(Verified::placement).collect(),
            "{context}"
        );
    }
    Applied { search: searched.is_ok(), settled: searched == Ok(true), count: counted == Ok(true), list: ended.is_ok() }
}
