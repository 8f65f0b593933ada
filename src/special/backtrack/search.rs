//! Branch and bound.
//!
//! Threads share the subtrees of the split, which together make the proof. Between stretches of that
//! work they restart from the root in a random order, since an early mistake can hide every solution
//! for a long time (Gomes, Selman and Kautz, 1998).

use fastrand::Rng;

use super::{
    colouring::Colouring,
    items::Items,
    split::split,
    walker::{Children, NodeState, Walker},
};
use crate::{
    engine::Scoreboard,
    error::Run,
    puzzle::Placement,
    run::{Control, queue},
    symmetry,
};

/// How many nodes pass between two looks at the scoreboard.
const STRETCH: u64 = 256;
/// The stretches before any thread starts, and then those of proof for each one of a restart.
const FIRST_STRETCHES: u64 = 8;
const PROOF_SHARE: u64 = 3;
/// Subtrees vary widely in size, so threads need many each to end together.
const SUBTREES: usize = 512;
const SUBTREES_PER_THREAD: usize = 8;

pub fn search<const W: usize>(
    problem: &Items<W>,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    scoreboard.prove_at_most(problem.ceiling);
    let search = BranchAndBound { problem, scoreboard, control };
    search.restart(&mut search.random_walker(0), FIRST_STRETCHES)?;
    if scoreboard.is_settled() {
        return Ok(());
    }
    let group = problem.symmetries(symmetry::of_puzzle(&problem.facts.puzzle));
    if let Some(colouring) = Colouring::of(problem, scoreboard) {
        return colouring.search(&group, control).map(|()| search.conclude());
    }
    let subtrees = split(problem, &group, search.wanted_score(), SUBTREES.max(SUBTREES_PER_THREAD * control.threads));
    queue::share(&subtrees, 0..control.threads.min(subtrees.len()), |thread, mut subtrees| {
        let (mut prover, mut restarter) = (Walker::new(problem), search.random_walker(thread as u64 + 1));
        // The ruler sequence gives restarts of every length the same time.
        for stretches in (1_u64..).map(|round| 1 << round.trailing_zeros()) {
            for _ in 0..PROOF_SHARE * stretches {
                while search.is_exhausted_within(&mut prover, 1)? {
                    let Some(subtree) = subtrees.next().filter(|_| !scoreboard.is_settled()) else { return Ok(()) };
                    prover.start(&subtree.taken, subtree.free);
                }
            }
            search.restart(&mut restarter, stretches)?;
        }
        Ok(())
    })?;
    search.conclude();
    Ok(())
}

struct BranchAndBound<'a, const W: usize> {
    problem: &'a Items<'a, W>,
    scoreboard: &'a dyn Scoreboard<Placement>,
    control: &'a Control,
}

impl<'a, const W: usize> BranchAndBound<'a, W> {
    fn random_walker(&self, stream: u64) -> Walker<'a, W> {
        let mut walker = Walker::new(self.problem);
        walker.rng = Some(Rng::with_seed(self.control.seed ^ stream << 32));
        walker
    }

    fn wanted_score(&self) -> i64 {
        self.scoreboard.best().map_or(i64::MIN, |best| best + 1)
    }

    /// To be called once no better solution is left.
    fn conclude(&self) {
        self.scoreboard.prove_at_most(self.scoreboard.best().unwrap_or(i64::MIN));
    }

    fn restart(&self, walker: &mut Walker<W>, stretches: u64) -> Run<()> {
        walker.start(&[], self.problem.free);
        if self.is_exhausted_within(walker, stretches)? {
            self.conclude();
        }
        Ok(())
    }

    /// Walks on, and returns whether the walker's tree is sure to hold no better solution.
    fn is_exhausted_within(&self, walker: &mut Walker<W>, stretches: u64) -> Run<bool> {
        for _ in 0..stretches {
            if self.scoreboard.is_settled() || self.stretch(walker)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Offers only the last of the solutions that it meets, since each is verified.
    fn stretch(&self, walker: &mut Walker<W>) -> Run<bool> {
        walker.demand_score(self.wanted_score());
        let (mut best, mut exhausted) = (None, false);
        for _ in 0..STRETCH {
            let Some(free) = walker.advance(self.control)? else {
                exhausted = true;
                break;
            };
            match walker.examine(&free) {
                NodeState::Dead => {}
                NodeState::Open(branch) => walker.descend(free, branch),
                NodeState::Solved => {
                    best = Some(walker.placement());
                    walker.demand_score(walker.score() + 1);
                    walker.descend(free, Children::one_of(free));
                }
            }
        }
        best.map_or(Ok(()), |best| self.scoreboard.offer(&best))?;
        Ok(exhausted)
    }
}
