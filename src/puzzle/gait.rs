//! All the ways in which a kind of piece attacks: plain steps, and hops.
//!
//! A [`Move`] is only ever hindered by a piece that it lands on. Code that rests on this asks a [`Gait`] for its
//! [`plain`](Gait::plain) move, and gets none from a piece that hops.

use itertools::Itertools;

use super::{Board, Move, Step, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Manner {
    /// Past one piece, every cell up to and including the next piece.
    Cannon,
    /// The cell just past the first piece.
    Grasshopper,
    /// One leap, unless a piece or a wall is on its [first step](super::Lattice::first_of_leap).
    Lame,
}

/// A step whose attack needs a piece on its way, or fails for one beside it. `xray` does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hop {
    pub manner: Manner,
    pub step: Step,
}

/// In a normal form, as a [`Move`] is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gait {
    steps: Move,
    hops: Vec<Hop>,
}

impl From<Move> for Gait {
    fn from(steps: Move) -> Self {
        Self { steps, hops: Vec::new() }
    }
}

impl Gait {
    fn new(steps: Move, hops: impl IntoIterator<Item = Hop>) -> Self {
        let can_land = |hop: &Hop| hop.step.range > u32::from(hop.manner != Manner::Lame);
        let longest_first = hops.into_iter().filter(can_land).sorted().rev();
        Self { steps, hops: longest_first.unique_by(|hop| (hop.manner, hop.step.by)).collect() }
    }

    pub fn hopping(manner: Manner, moves: &Move) -> Self {
        Self::new(Move::default(), moves.steps().iter().map(|&step| Hop { manner, step }))
    }

    pub fn sum(terms: &[Self]) -> Self {
        let steps = terms.iter().flat_map(|term| term.steps.steps()).copied();
        Self::new(Move::new(steps), terms.iter().flat_map(|term| &term.hops).copied())
    }

    /// The whole of it, unless it hops.
    pub fn plain(&self) -> Option<&Move> {
        self.hops.is_empty().then_some(&self.steps)
    }

    /// A piece attacks whatever one of the steps or one of the hops does.
    pub fn parts(&self) -> (&Move, &[Hop]) {
        (&self.steps, &self.hops)
    }

    /// The steps of both parts.
    pub fn directions(&self) -> impl Iterator<Item = Step> {
        self.steps.steps().iter().copied().chain(self.hops.iter().map(|hop| hop.step))
    }

    /// Turned half way round. For a hop, that is not the way back.
    pub fn reversed(&self) -> Self {
        self.map(Step::reversed)
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        self.map(|step| transform.apply_to_step(step))
    }

    /// As [`Move::on_board`].
    pub fn on_board(&self, board: &Board) -> Self {
        self.map(|step| step.on_board(board))
    }

    /// With no ride longer than `range`.
    pub fn limited(&self, range: u32) -> Self {
        self.map(|step| Step { range: step.range.min(range), ..step })
    }

    fn map(&self, change: impl Fn(Step) -> Step) -> Self {
        let steps = Move::new(self.steps.steps().iter().map(|&step| change(step)));
        Self::new(steps, self.hops.iter().map(|&Hop { manner, step }| Hop { manner, step: change(step) }))
    }
}
