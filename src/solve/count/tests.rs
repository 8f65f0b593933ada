use super::{Counted, Question, count};
use crate::{
    solve::Options,
    store::{Shard, Storage},
    testing::puzzle,
};

fn counted(text: &str, question: &Question, shard: Option<Shard>) -> (Counted, String) {
    let (storage, options) = (Storage { shard, ..Storage::default() }, Options::new().threads(1));
    count(&puzzle(text), question, &storage, &options, &options.start().unwrap()).unwrap()
}

fn exact(text: &str, question: &Question) -> String {
    let (Counted::Exact(census), _) = counted(text, question, None) else { panic!("no count of {text}") };
    census.count.to_string()
}

#[test]
fn shards_keep_to_the_first_counters_where_those_are_feasible() {
    let engine = |rooks: usize, shard| {
        let text = format!("board {rooks}x{rooks}; use rooks; no attacks; rooks = {rooks}");
        counted(&text, &Question::default(), shard).1
    };
    let half = Some(Shard { index: 1, of: 2 });
    assert_eq!(engine(10, None), "lines");
    assert_eq!(engine(10, half), "frontier");
    assert_eq!(engine(70, half), "lines");
}

/// The sweep has the least forecast here, and takes far longer than that.
#[test]
fn the_runner_up_finishes_what_the_favourite_cannot() {
    assert_eq!(exact("board 14x15; use queens; no attacks; queens = 14", &Question::default()), "11356408");
}

#[test]
fn the_classes_of_queens_in_couples_are_as_in_a051567() {
    let question = Question { up_to_symmetry: true, ..Question::default() };
    assert_eq!(exact("board 10x10; use queens; each queen: targets = 1; queens = 12", &question), "12897");
}

/// The diagram of the islands takes long to make, and is then too large.
#[test]
fn slow_forecasts_hold_no_listing_up() {
    assert_eq!(exact("board 14x14; use stones; connected stones; each row: stones = 1", &Question::default()), "14");
}
