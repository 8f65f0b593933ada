//! Finds a best placement, by asking for one number of pieces after another.

use std::sync::OnceLock;

use super::{
    bounds::{Bounds, QUICK_DOLLS},
    split::{self, Purpose},
    tables::Tables,
    walker::{Ending, Sizes, Subtree, Walker},
};
use crate::{
    engine::Scoreboard,
    error::{Halt, Run, Stop},
    puzzle::Placement,
    run::{CancelToken, Control, queue},
    symmetry,
};

/// Under distinct pairs, so many symmetries save more than the larger dolls do, which cannot use them.
const SYMMETRIES_WORTH_MORE: usize = 4;
/// Subtrees vary widely in size, so threads need many each to end together.
const SUBTREES_FOR_A_THREAD: usize = 128;

pub fn search<const W: usize>(
    tables: &Tables<W>,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    let (rules, mut sizes, mut bounds) = (&tables.rules.one_kind, tables.sizes(), Bounds::new(tables, control)?);
    let group = split::permutations(tables, &symmetry::of_normal_form(&tables.rules.facts.puzzle));
    if tables.root.needs.is_empty() && !tables.root.is_symmetric && sizes.least <= sizes.most {
        let enough = if rules.weight() > 0 { sizes.most } else { sizes.least };
        let prefers_symmetry = !tables.gaps.is_empty() && group.len() >= SYMMETRIES_WORTH_MORE;
        let mut offer = |cells: &[usize]| match cells.len() {
            size if size >= sizes.least => scoreboard.offer(&tables.placement(cells)),
            _ => Ok(()),
        };
        let most_nodes = if prefers_symmetry { QUICK_DOLLS } else { u64::MAX };
        sizes.most = bounds.solve_dolls(tables, enough, most_nodes, &mut offer, control)?.unwrap_or(sizes.most);
    }
    loop {
        let better = (sizes.least..=sizes.most).filter(|&size| Some(rules.score(size)) > scoreboard.best());
        let (Some(least), Some(most)) = (better.clone().min(), better.max()) else {
            scoreboard.prove_at_most(scoreboard.best().unwrap_or(i64::MIN));
            return Ok(());
        };
        scoreboard.prove_at_most(rules.score(least).max(rules.score(most)));
        if scoreboard.is_settled() {
            return Ok(());
        }
        let wanted = Sizes { least, most: if rules.weight() < 0 { least } else { most } };
        let walker = &mut Walker::new(tables, &bounds);
        let classes = split::by_symmetry(&tables.root, &group, Purpose::Search, walker, wanted);
        let subtrees = split::finer(classes, (control.threads - 1) * SUBTREES_FOR_A_THREAD, walker, wanted);
        match find(tables, &bounds, &subtrees, wanted, control)?.0 {
            Some(cells) => scoreboard.offer(&tables.placement(&cells))?,
            None => sizes.least = wanted.most + 1,
        }
    }
}

/// A solution in any of the subtrees, and the nodes that were visited.
pub fn find<const W: usize>(
    tables: &Tables<W>,
    bounds: &Bounds<W>,
    subtrees: &[Subtree<W>],
    sizes: Sizes,
    control: &Control,
) -> Run<(Option<Vec<usize>>, u64)> {
    let (solution, found) = (OnceLock::new(), CancelToken::new());
    let until_found = control.cancelled_by(&found);
    let nodes = queue::share(subtrees, 0..control.threads.min(subtrees.len()), |_, mut subtrees| {
        let mut walker = Walker::new(tables, bounds);
        let mut keep = |cells: &[usize], ending: Ending<W>, _: &mut Sizes| {
            solution.get_or_init(|| ending.solutions(cells).next());
            found.cancel();
            Err(Halt::Stopped(Stop::Cancelled))
        };
        match subtrees.try_for_each(|subtree| walker.walk(subtree, sizes, &mut keep, &until_found)) {
            Err(Halt::Stopped(_)) if found.is_cancelled() => Ok(walker.nodes),
            outcome => outcome.map(|()| walker.nodes),
        }
    })?;
    Ok((solution.into_inner().flatten(), nodes.into_iter().sum()))
}
