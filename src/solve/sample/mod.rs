//! Draws solutions uniformly and independently, however many there are, by drawing their ranks.

mod ranking;
mod swept;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{
    classes::{Classifier, Question},
    options::Options,
};
use crate::{
    error::{Halt, Run, Stop},
    puzzle::{Placement, Puzzle},
    run::{Control, Shelf},
    symmetry::Equivalence,
    verify::Verified,
};

/// The best solutions, in some order.
struct Ranked<'a> {
    /// It has no objective, and its solutions are the ones that are ranked.
    pinned: Puzzle,
    /// The score of them all.
    score: i64,
    count: BigUint,
    engine: &'static str,
    /// Finds the solution of a rank below the count.
    solution: Box<dyn FnMut(BigUint) -> Run<Placement> + 'a>,
}

/// Visits `draws` of the best solutions, or the leaders of so many classes, with their score and the engine that
/// counted them. Gives the engine's name.
pub fn solutions(
    puzzle: &Puzzle,
    question: &Question,
    draws: u64,
    options: &Options,
    visit: &mut (dyn FnMut(Verified, i64, &'static str) -> Run<()> + Send),
    control: &Control,
) -> Run<&'static str> {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours)?;
    // What earlier runs have left would change the forecasts, and so perhaps the order.
    let (ranks, control) = (draws.saturating_mul(equivalence.order() as u64), &control.with_shelf(Shelf::default()));
    let unkeyed = Puzzle { key: None, ..puzzle.clone() };
    unkeyed.board.check_walkable()?;
    let Ranked { pinned, score, count, engine, mut solution } = match swept::ranked(&unkeyed, ranks, options, control) {
        Err(Halt::Declined(_) | Halt::Stopped(Stop::MemoryLimit)) => ranking::ranked(&unkeyed, ranks, options, control),
        ranked => ranked,
    }?;
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(control.seed), 0);
    while drawn < draws && !count.is_zero() {
        control.check()?;
        let classifier = Classifier { puzzle: &pinned, equivalence: Some(&equivalence) };
        // Each class has one leader, so keeping only those is fair to all classes.
        if let Some(mut class) = classifier.class_led_by(solution(below(&count, &mut random))?, engine, control)? {
            visit(class.swap_remove(0), score, engine)?;
            drawn += 1;
        }
    }
    Ok(engine)
}

/// Uniformly, by drawing bits until they fit.
fn below(end: &BigUint, random: &mut fastrand::Rng) -> BigUint {
    let words = end.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..words).map(|_| random.u32(..)).collect()) >> (32 * words - end.bits());
        if drawn < *end {
            return drawn;
        }
    }
}
