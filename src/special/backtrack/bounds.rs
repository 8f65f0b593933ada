//! Upper bounds on sums over the whole board, and the quotas that they imply.
//!
//! A *cover* cuts the pieces into parts that each add a known amount at most: a clique of the conflict
//! graph holds one piece. When the parts only just reach a total, as n rows do for n queens, each
//! of them must be filled.

use itertools::Itertools;

use super::{
    quota::{CoverPart, Partition, PieceTerms, Quota, UNBOUNDED},
    rules::{PieceRules, Pieces},
};
use crate::{
    analysis::{Fact, Facts},
    error::Run,
    puzzle::{Edges, Grouping, Line},
    run::Control,
};

/// A cover is kept if its worth exceeds the least by no more than one part in so many.
const SLACK_DIVISOR: i64 = 4;

fn worth(cover: &Partition) -> i64 {
    cover.iter().map(|part| part.worth).sum()
}

/// The rules with all that their totals imply, and with a bound on the score.
pub fn tightened_rules<'a>(facts: &'a Facts, control: &Control) -> Run<PieceRules<'a>> {
    let (mut rules, totals) = PieceRules::of(facts, control)?;
    add_totals(&mut rules, totals, control)?;
    Ok(rules)
}

fn add_totals(rules: &mut PieceRules, totals: Vec<Quota>, control: &Control) -> Run<()> {
    let stated = totals.iter().filter(|total| total.terms == rules.score.terms).map(|total| total.most).min();
    let covers = covers(rules, &rules.score.terms, control)?;
    rules.score.most = ceiling(rules, &rules.score.terms, &covers).min(stated.unwrap_or(UNBOUNDED));
    rules.score.covers = covers;
    for mut total in implied_totals(rules) {
        fill_parts(rules, &mut total, control)?;
    }
    for mut total in totals {
        let only_grows = total.only_grows();
        let replaced = (total.least > 0 && fill_parts(rules, &mut total, control)?) && only_grows;
        if !replaced || total.most < total.least {
            rules.add(total);
        }
    }
    Ok(())
}

/// One piece in each row makes a total, which may then fill every column.
fn implied_totals(rules: &PieceRules) -> Vec<Quota> {
    let implied = rules.facts.facts.iter().filter_map(|fact| match fact {
        Fact::EachGroup { grouping: Grouping::Lines(line), kinds, range } if *range.start() > 0 => {
            let least = range.start().saturating_mul(line.count(&rules.facts.puzzle.board).into());
            Some(Quota::new(rules.terms(|kind| kinds.contains(kind).into()), least, UNBOUNDED))
        }
        _ => None,
    });
    implied.collect()
}

/// Demands of each part what the others cannot supply. Returns whether that fixes the positive
/// terms' sum at `total.least`.
fn fill_parts(rules: &mut PieceRules, total: &mut Quota, control: &Control) -> Run<bool> {
    total.covers = covers(rules, &total.terms, control)?;
    if ceiling(rules, &total.terms, &total.covers) < total.least {
        rules.add(Quota::new(Vec::new(), 1, UNBOUNDED));
        return Ok(false);
    }
    for cover in &total.covers {
        let slack = worth(cover) - total.least;
        for part in cover.iter().filter(|part| part.worth > slack) {
            rules.add(Quota::new(part.terms.clone(), part.worth - slack, part.worth));
        }
    }
    Ok(total.covers.iter().any(|cover| worth(cover) == total.least))
}

fn ceiling(rules: &PieceRules, terms: &[(usize, i64)], covers: &[Partition]) -> i64 {
    let on_torus = most_toroidal_queens(rules, terms).map(|queens| queens * heaviest(terms));
    covers.iter().map(worth).chain(on_torus).min().unwrap_or(0)
}

fn heaviest(terms: &[(usize, i64)]) -> i64 {
    terms.iter().map(|&(_, weight)| weight).fold(0, i64::max)
}

/// A bound on the pieces of an n x n torus, if no two may share a row, a column or a diagonal.
///
/// There are fewer than n if 2 or 3 divides n (Pólya, 1918), and fewer than n - 1 if 3 or 4 does
/// (Monsky, solution to problem E3162, American Mathematical Monthly, 1989).
fn most_toroidal_queens(rules: &PieceRules, terms: &[(usize, i64)]) -> Option<i64> {
    let board = rules.facts.puzzle.board.rectangle()?;
    let exclusive = |&line: &Line| along(rules, terms, line).iter().all(|terms| cliques(rules, terms).len() <= 1);
    let n = i64::from(board.rows);
    let missing = if n % 3 == 0 || n % 4 == 0 { 2 } else { i64::from(n % 2 == 0) };
    (board.edges == Edges::Torus && board.is_square() && Line::OF_SQUARES.iter().all(exclusive)).then_some(n - missing)
}

/// The best few among the covers along each direction and a greedy one.
fn covers(rules: &PieceRules, terms: &[(usize, i64)], control: &Control) -> Run<Vec<Partition>> {
    let positive = terms.iter().copied().filter(|&(_, weight)| weight > 0).collect_vec();
    if positive.is_empty() {
        return Ok(Vec::new());
    }
    let mut covers = vec![cliques(rules, &positive)];
    for &line in rules.facts.puzzle.board.lines() {
        let mut cover = Partition::new();
        for terms in along(rules, &positive, line) {
            control.check()?;
            cover.extend(cover_line(rules, terms));
        }
        covers.push(cover);
    }
    let best = covers.iter().map(worth).min().unwrap_or(0);
    covers.retain(|cover| worth(cover) <= best + best / SLACK_DIVISOR);
    covers.iter_mut().for_each(|cover| cover.sort());
    Ok(covers.into_iter().sorted().dedup().collect())
}

/// The terms on each line of one direction.
fn along(rules: &PieceRules, terms: &[(usize, i64)], line: Line) -> Vec<PieceTerms> {
    let board = &rules.facts.puzzle.board;
    let mut lines = vec![PieceTerms::new(); line.count(board) as usize];
    for &term in terms {
        lines[line.through(board, rules.pieces[term.0].0) as usize].push(term);
    }
    lines
}

/// Cliques, or the line as one part if a quota bounds it better.
fn cover_line(rules: &PieceRules, terms: PieceTerms) -> Partition {
    let cliques = cliques(rules, &terms);
    let bounds_line = |quota: &&Quota| {
        (0..cliques.len() as i64).contains(&quota.most)
            && terms.iter().all(|(piece, _)| quota.terms.binary_search_by_key(piece, |term| term.0).is_ok())
    };
    match rules.quotas.iter().filter(bounds_line).map(|quota| quota.most).min() {
        Some(most) => vec![CoverPart { worth: most * heaviest(&terms), terms }],
        None => cliques,
    }
}

/// Puts each term into the first clique that takes it.
fn cliques(rules: &PieceRules, terms: &[(usize, i64)]) -> Partition {
    let mut cliques: Vec<(PieceTerms, Pieces)> = Vec::new();
    for &(piece, weight) in terms {
        match cliques.iter_mut().find(|(_, joiners)| joiners.contains(piece)) {
            Some((terms, joiners)) => {
                terms.push((piece, weight));
                *joiners &= rules.conflicts[piece];
            }
            None => cliques.push((vec![(piece, weight)], rules.conflicts[piece])),
        }
    }
    cliques.into_iter().map(|(terms, _)| CoverPart { worth: heaviest(&terms), terms }).collect()
}
