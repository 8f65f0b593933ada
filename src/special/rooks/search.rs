//! One run of the solver: its best placement, and the ways to get a better one.

use fastrand::Rng;

use super::{
    cut::Cut,
    dimensions::Dimensions,
    fit,
    grid::PieceGrid,
    plane::ProjectivePlane,
    walk::{OrbitWalk, Shift},
};
use crate::{
    analysis::OneKind,
    engine::Scoreboard,
    error::{Run, decline},
    limits,
    puzzle::{Placement, Pos},
    run::Control,
};

/// Of an attempt's work, one part in so many goes to choosing the plane's cut, or to the symmetric walk.
/// The rest is needed to improve what they give.
const CUT_DIVISOR: u64 = 8;
const WALK_DIVISOR: u64 = 3;
/// Boards up to this much larger are searched too, since their best symmetric placements crop well.
const MOST_EXTRA_LINES: usize = 3;
/// One attempt in so many is sure to search the board itself.
const OWN_BOARD_PERIOD: u8 = 4;
/// Most symmetries give less than this share of the best placement, and are not worth more work.
const PROMISING: f64 = 0.97;
const PIECES_BETWEEN_CHECKS: usize = 1 << 14;
/// For a piece here, in the scoreboard's copy and in the verifier.
const BYTES_PER_PIECE: u64 = 48;

pub struct RookSearch<'a> {
    pub rules: OneKind<'a>,
    pub dimensions: Dimensions,
    scoreboard: &'a dyn Scoreboard<Placement>,
    control: &'a Control,
    rng: Rng,
    /// It keeps every rule, but may have too few pieces.
    best: Vec<Pos>,
}

impl<'a> RookSearch<'a> {
    pub fn new(
        mut rules: OneKind<'a>,
        dimensions: Dimensions,
        scoreboard: &'a dyn Scoreboard<Placement>,
        control: &'a Control,
    ) -> Self {
        rules.limit(0..=(rules.board.cell_count() as usize - rules.banned.len()) as i64);
        Self { rules, dimensions, scoreboard, control, rng: Rng::with_seed(control.seed), best: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.scoreboard.is_settled()
    }

    pub fn prove_at_most(&mut self, pieces: u64) {
        self.rules.limit(0..=pieces as i64);
        match self.rules.pieces.is_empty() {
            true => self.scoreboard.prove_infeasible(),
            false => self.scoreboard.prove_at_most(self.rules.score(self.rules.best_number())),
        }
    }

    /// Starts from the given pieces alone, or proves that they break a rule.
    pub fn place_given(&mut self) -> Run<()> {
        self.best = self.rules.given.clone();
        if !self.best.is_empty() {
            let mut grid = PieceGrid::new(self.dimensions);
            for &pos in &self.best {
                self.control.check()?;
                match grid.obstacle(pos, &mut self.rng) {
                    None if self.rules.allows(pos) => grid.toggle(pos),
                    Some(obstacle) if obstacle == pos => return decline("the given pieces are too hard to check"),
                    _ => {
                        self.scoreboard.prove_infeasible();
                        return Ok(());
                    }
                }
            }
        }
        self.offer_best()
    }

    /// Takes only as many pieces of a construction as are wanted, so its size does not matter.
    pub fn construct(&mut self, pieces: impl Iterator<Item = Pos>) -> Run<()> {
        let mut taken = Vec::new();
        for pos in pieces.filter(|&pos| self.rules.allows(pos)).take(self.rules.best_number()) {
            if (taken.len() + 1).is_multiple_of(PIECES_BETWEEN_CHECKS) {
                self.control.check()?;
                self.control.reserve(taken.len() as u64 * BYTES_PER_PIECE)?;
                limits::PIECES.check(taken.len())?;
            }
            taken.push(pos);
        }
        if !self.rules.given.is_empty() {
            taken = self.load(taken)?.pieces();
        }
        self.record(taken)
    }

    pub fn cut_plane(&mut self, plane: &ProjectivePlane, work: u64) -> Run<()> {
        let mut cut = Cut::new(plane, self.dimensions, &mut self.rng, self.control)?;
        if cut.incidences() < self.rules.best_number() {
            cut.anneal(work / CUT_DIVISOR, &mut self.rng, self.control)?;
        }
        self.adapt(cut.pieces(), work)
    }

    /// Searches with a random symmetry, on this board or on one of nearly its size.
    pub fn impose_symmetry(&mut self, work: u64) -> Run<()> {
        let mut near = self.dimensions;
        if self.rng.u8(..OWN_BOARD_PERIOD) > 0 {
            [near.rows, near.cols] =
                [near.rows, near.cols].map(|side| self.rng.usize(side.max(2) - 1..=side + MOST_EXTRA_LINES));
        }
        let walk =
            OrbitWalk { grid: PieceGrid::new(near), shift: Shift::random(near, &mut self.rng), is_frozen: &|_| false };
        let pieces = walk.run(work / WALK_DIVISOR, near.counting_bound(), &mut self.rng, self.control)?;
        let fullness = |pieces: &[Pos], board: Dimensions| pieces.len() as f64 / board.counting_bound() as f64;
        if fullness(&pieces, near) < PROMISING * fullness(&self.best, self.dimensions) {
            return Ok(());
        }
        self.adapt(fit::crop(pieces, near, self.dimensions), work)
    }

    pub fn improve_best(&mut self, work: u64) -> Run<()> {
        self.improve(self.best.clone(), work)
    }

    /// Improves a placement that was made with no regard to closed and given cells.
    fn adapt(&mut self, mut pieces: Vec<Pos>, work: u64) -> Run<()> {
        if !self.rules.is_uniform() {
            pieces = fit::align(pieces, &self.rules, self.dimensions, &mut self.rng, self.control)?;
        }
        self.improve(pieces, work)
    }

    fn improve(&mut self, pieces: Vec<Pos>, work: u64) -> Run<()> {
        let (grid, rules) = (self.load(pieces)?, &self.rules);
        let is_frozen = &|pos| !rules.allows(pos) || rules.is_given(pos);
        let walk = OrbitWalk { grid, shift: Shift::identity(self.dimensions), is_frozen };
        let pieces = walk.run(work, rules.best_number() as u64, &mut self.rng, self.control)?;
        self.record(pieces)
    }

    /// The given pieces, and those of a placement with no rectangle that go with them.
    fn load(&mut self, pieces: Vec<Pos>) -> Run<PieceGrid> {
        let mut grid = PieceGrid::new(self.dimensions);
        self.rules.given.iter().for_each(|&pos| grid.toggle(pos));
        for pos in pieces.into_iter().filter(|&pos| self.rules.allows(pos)) {
            if !self.rules.given.is_empty() {
                self.control.check()?;
                if grid.has(pos) || grid.obstacle(pos, &mut self.rng).is_some() {
                    continue;
                }
            }
            grid.toggle(pos);
        }
        Ok(grid)
    }

    fn record(&mut self, pieces: Vec<Pos>) -> Run<()> {
        if pieces.len() <= self.best.len() {
            return Ok(());
        }
        self.best = pieces;
        self.offer_best()
    }

    fn offer_best(&self) -> Run<()> {
        let rules = &self.rules;
        if (self.best.len() as i64) < *rules.pieces.start() {
            return Ok(());
        }
        let pieces = rules.given.iter().chain(self.best.iter().filter(|&&pos| !rules.is_given(pos)));
        self.scoreboard.offer(&Placement::of_one_kind(pieces.copied().take(self.rules.best_number())))
    }
}
