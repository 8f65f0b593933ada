use super::{backtrack::Backtrack, queens::Queens};
use crate::{
    analysis::Facts,
    engine::{Counter, Engine, UnitPart},
    puzzle::Placement,
    run::Control,
    tally::Tally,
    testing::puzzle,
};

pub fn assert_parts_add_up(counter: &dyn Counter) {
    let (mut count, control) = (counter.part_worker(), Control::default());
    for of in [2, 16] {
        let (mut tally, mut fruitful) = (Tally::default(), Vec::new());
        for (unit, index) in itertools::iproduct!(0..counter.units(), 0..of) {
            let part = count(unit, UnitPart { index, of }, &control).unwrap();
            fruitful.extend(part.best.map(|_| index));
            tally.merge(part);
        }
        assert_eq!(tally, counter.whole(&control).unwrap());
        assert!(counter.is_divisible() && fruitful.iter().any(|&index| index > 0));
    }
}

/// The number of units, and a checksum of what they count.
fn units(engine: &dyn Engine<Facts, Placement>, text: &str) -> (u64, u32) {
    let facts = Facts::of(&puzzle(text)).unwrap();
    let counter = engine.counter(&facts, &Control::default()).unwrap();
    let mix = |sum: u32, number: u64| sum.wrapping_mul(31).wrapping_add(number as u32 ^ (number >> 32) as u32);
    (counter.units(), counter.signature().into_iter().fold(0, mix))
}

/// Checkpoints and shards store the numbers of units. These are the first release's.
#[test]
fn stored_units_keep_their_meaning_in_every_wording() {
    let armies = "board 6x6; use white queens, black queens; no attacks between white and black";
    for (text, expected) in [
        ("board 12x12; use queens; no attacks; queens = 12", (35, 978049398)),
        ("board 12x12; use thing = R11 + B11; no attacks; 12 <= things", (35, 978049398)),
        (
            "board 13x13; use queens; no attacks; maximize queens; place queen on c2; no queens on corners",
            (112, 821403078),
        ),
        ("board 2x2; use kings; no attacks; kings = 2", (1, 96)),
    ] {
        assert_eq!(units(&Queens, text), expected, "{text}");
    }
    for (text, expected) in [
        ("board 11x11; use queens; no attacks; 2 * queens = 22", (91, 567019352)),
        ("board 11x11; use queens; no attacks; empty = 110; 11 >= 4", (91, 567019352)),
        ("board 10x10; use queens; each queen: attackers < 1; 3 < queens < 8", (122, 3795977226)),
        ("board 10x10; use queens; no attacks; no queens on a1; queens on j1 < 1", (171, 498884333)),
        ("board 11x11; use queens; torus; no attacks; minimize empty", (89, 532803735)),
        ("board 7x7; use stones; each row: 2 = stones; each column: stones <= 2", (163, 2952338428)),
        (
            "board 8x8; use long = R7, short = R6 as T; no attacks among long; no attacks from pieces to long; pieces = 4",
            (163, 2229902754),
        ),
        ("board 7x7; use queens, pawns; no attacks among queens; queens = 8; pawns = 2", (609, 247728088)),
        (&format!("{armies}; white = black; maximize white"), (95, 2328620745)),
        (&format!("{armies}; black - white = 0; maximize white"), (107, 792161640)),
        (&format!("{armies}; -1 <= white - black <= 1; pieces >= 8"), (134, 182066656)),
    ] {
        assert_eq!(units(&Backtrack, text), expected, "{text}");
    }
}
