//! Draws solutions uniformly and independently, however many there are, by drawing their ranks.

mod ranking;

use num_bigint::BigUint;
use num_traits::Zero;

use self::ranking::Ranking;
use super::{
    classes::{Classifier, Question},
    options::Options,
};
use crate::{error::Run, puzzle::Puzzle, run::Control, symmetry::Equivalence, verify::Verified};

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
    let mut ranking = Ranking::new(puzzle, draws.saturating_mul(equivalence.order() as u64), options, control)?;
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(control.seed), 0);
    while drawn < draws && !ranking.whole.count.is_zero() {
        control.check()?;
        let placement = ranking.solution(below(&ranking.whole.count, &mut random))?;
        let classifier = Classifier { puzzle: &ranking.pinned, equivalence: Some(&equivalence) };
        // Each class has one leader, so keeping only those is fair to all classes.
        if let Some(mut class) = classifier.class_led_by(placement, ranking.engine, control)? {
            visit(class.swap_remove(0), ranking.score, ranking.engine)?;
            drawn += 1;
        }
    }
    Ok(ranking.engine)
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
