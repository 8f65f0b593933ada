//! What the tests of the engines that count by pieces share.

use fastrand::Rng;

use super::*;
use crate::{
    engine::Engine,
    error::{Halt, Run},
    puzzle::Placement,
    run::Control,
    testing::{brute_force, keyed_puzzle, puzzle, shape},
};

/// Statements about the board, single cells, the total and the objective, for a piece named `man`.
pub fn random_extras(rng: &mut Rng, rows: u32, cols: u32) -> String {
    let mut cells = itertools::iproduct!(1..=rows, 1..=cols).collect::<Vec<_>>();
    rng.shuffle(&mut cells);
    let about_cells = ["holes", "walls", "place man on", "place man on", "no pieces on"].iter().zip(&cells[1..]);
    let about_cells = about_cells.map(|(statement, cell)| format!("{statement} {cell:?}"));
    let edges = rng.choice(["torus", "cylinder"]).unwrap();
    let objective = rng.choice(["maximize pieces", "minimize pieces"]).unwrap();
    let others = [edges, objective, "pieces >= 2", "pieces <= 3"].map(String::from);
    about_cells.chain(others).filter(|_| rng.usize(..6) == 0).map(|statement| format!("; {statement}")).collect()
}

/// Checks the count with and without a key. False if `count` declines.
pub fn agrees_with_brute_force(text: &str, count: impl Fn(&Facts, &Control) -> Run<Tally>) -> bool {
    let keyed = keyed_puzzle(text, "pieces");
    let solutions = brute_force(&keyed);
    [(puzzle(text), 0), (keyed, 1)].iter().all(|(puzzle, key_weight)| {
        let mut expected = Tally::default();
        solutions.iter().for_each(|found| expected.add(found.score(), key_weight * found.key(), 1_u8.into()));
        match Facts::of(puzzle).and_then(|facts| count(&facts, &Control::default())) {
            Err(Halt::Declined(_)) => return false,
            tally => assert_eq!(tally.unwrap(), expected, "{text}"),
        }
        true
    })
}

pub fn count(engine: &dyn Engine<Facts, Placement>, text: &str) -> String {
    let (facts, control) = (shape(text), Control::default());
    engine.counter(&facts, &control).unwrap().whole(&control).unwrap().total().to_string()
}
