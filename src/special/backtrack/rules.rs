//! A puzzle's facts as conflicts between pieces and quotas on them. A *piece* is a kind on a cell.

use itertools::{Itertools, iproduct};

use super::{attacks, bounds};
use crate::{
    analysis::{Fact, Facts, Weights},
    error::{Run, decline},
    puzzle::{Grouping, KindId, KindSet, Move, Pos, Puzzle, Symmetry},
    run::Control,
    special::bitboard::Bits,
};

pub type Piece = (Pos, KindId);
pub type Pieces = Bits<64>;

/// Beyond every sum, yet far from overflow.
pub const UNBOUNDED: i64 = 1 << 56;
const HEAVIEST_WEIGHT: u64 = 1 << 40;
const MOST_POSITIONS: u64 = 1 << 14;
/// How many positions the groups of one rule may have in all.
const MOST_GROUP_MEMBERS: u64 = 1 << 20;

/// Bounds on a weighted sum of pieces.
#[derive(Clone)]
pub struct Quota {
    /// Pieces in order, with weights that are not 0.
    pub terms: Vec<(usize, i64)>,
    pub least: i64,
    /// [`UNBOUNDED`] if a weight is negative, so that a sum that is too great never recovers.
    pub most: i64,
    pub covers: Vec<bounds::Cover>,
}

impl Quota {
    pub fn new(terms: Vec<(usize, i64)>, least: i64, most: i64) -> Self {
        let clamp = |bound: i64| bound.clamp(-UNBOUNDED, UNBOUNDED);
        Self { terms, least: clamp(least), most: clamp(most), covers: Vec::new() }
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().map(|&(piece, _)| piece)
    }

    pub fn only_grows(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight > 0)
    }

    pub fn is_unweighted(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight == 1)
    }
}

pub struct Rules<'a> {
    pub shape: &'a Facts,
    /// Those that are not banned, in order.
    pub pieces: Vec<Piece>,
    /// For each piece, those that cannot stand with it, and itself.
    pub conflicts: Vec<Pieces>,
    pub quotas: Vec<Quota>,
    /// The score less its offset. It demands nothing, and no solution goes past its `most`.
    pub score: Quota,
    /// The index in `pieces` of each of the puzzle's variables.
    numbers: Vec<Option<usize>>,
    symmetries: Vec<&'a Symmetry>,
}

impl<'a> Rules<'a> {
    pub fn of(shape: &'a Facts, control: &Control) -> Run<Self> {
        let forbidden = attacks::forbidden_targets(shape);
        check_applies(shape, &forbidden)?;
        let mut rules = Self::unconstrained(shape);
        for (kind, &targets) in forbidden.iter().enumerate().filter(|(_, targets)| !targets.is_empty()) {
            rules.keep_apart(KindSet::only(kind), &shape.puzzle.kinds[kind].moves, targets, control)?;
        }
        let mut totals = Vec::new();
        for fact in &shape.facts {
            control.check()?;
            rules.read(fact, &mut totals, control)?;
        }
        bounds::add_totals(&mut rules, totals, control)?;
        Ok(rules)
    }

    fn unconstrained(shape: &'a Facts) -> Self {
        let puzzle = &shape.puzzle;
        let mut banned = vec![false; puzzle.board.area() as usize * puzzle.kinds.len()];
        for fact in &shape.facts {
            if let Fact::Banned { kinds, positions } = fact {
                iproduct!(kinds.iter(), positions).for_each(|(kind, &pos)| banned[puzzle.variable(kind, pos)] = true);
            }
        }
        let pieces = iproduct!(puzzle.board.cells(), 0..puzzle.kinds.len());
        let pieces = pieces.filter(|&(pos, kind)| !banned[puzzle.variable(kind, pos)]).collect_vec();
        let mut numbers = vec![None; banned.len()];
        for (number, &(pos, kind)) in pieces.iter().enumerate() {
            numbers[puzzle.variable(kind, pos)] = Some(number);
        }
        let score = Quota::new(Vec::new(), -UNBOUNDED, UNBOUNDED);
        let mut rules =
            Self { shape, pieces, numbers, score, conflicts: Vec::new(), quotas: Vec::new(), symmetries: Vec::new() };
        let all = puzzle.all_kinds();
        rules.conflicts = rules.pieces.iter().map(|&(pos, _)| rules.pieces_on(&[pos], all).collect()).collect();
        rules.score.terms = rules.weigh(shape.score.as_ref());
        rules
    }

    /// Quotas on the whole board go to `totals`.
    fn read(&mut self, fact: &'a Fact, totals: &mut Vec<Quota>, control: &Control) -> Run<()> {
        match fact {
            Fact::Banned { .. } | Fact::NoAttacks { .. } => {}
            Fact::Covered { .. } | Fact::NoRectangles { .. } => return decline(UNKNOWN_RULE),
            Fact::Apart { kinds, moves } => self.keep_apart(*kinds, moves, *kinds, control)?,
            Fact::Symmetric(symmetry) => self.symmetries.push(symmetry),
            Fact::Given { kind, cells } => {
                cells.iter().for_each(|&cell| self.count_on(&[cell], KindSet::only(*kind), 1, 1));
            }
            Fact::InArea { positions, kinds, range } => self.count_on(positions, *kinds, *range.start(), *range.end()),
            Fact::EachGroup { grouping, kinds, range } => {
                let board = &self.shape.puzzle.board;
                for group in grouping.groups(board)? {
                    control.check()?;
                    self.count_on(&group.positions(board), *kinds, *range.start(), *range.end());
                }
            }
            Fact::Total { kinds, range } => {
                totals.push(Quota::new(self.terms(|kind| kinds.contains(kind).into()), *range.start(), *range.end()));
            }
            Fact::Balance { per_kind, range } => {
                let sum = Quota::new(self.terms(|kind| per_kind[kind]), *range.start(), *range.end());
                let opposite = Quota::new(self.terms(|kind| -per_kind[kind]), -sum.most, -sum.least);
                match (sum.only_grows(), opposite.only_grows()) {
                    (true, _) => totals.push(sum),
                    (_, true) => totals.push(opposite),
                    _ => totals.extend([sum, opposite].map(|side| Quota { most: UNBOUNDED, ..side })),
                }
            }
        }
        Ok(())
    }

    fn keep_apart(&mut self, from: KindSet, moves: &Move, to: KindSet, control: &Control) -> Run<()> {
        for piece in 0..self.pieces.len() {
            let (pos, kind) = self.pieces[piece];
            if from.contains(kind) {
                control.check()?;
                for other in self.pieces_on(&moves.reach(&self.shape.puzzle.board, pos), to).collect_vec() {
                    self.conflicts[piece].insert(other);
                    self.conflicts[other].insert(piece);
                }
            }
        }
        Ok(())
    }

    fn count_on(&mut self, positions: &[Pos], kinds: KindSet, least: i64, most: i64) {
        if least > 0 || most < positions.len() as i64 {
            let terms = self.pieces_on(positions, kinds).sorted_unstable().map(|piece| (piece, 1)).collect();
            self.add(Quota::new(terms, least, most));
        }
    }

    /// "At most one" becomes conflicts, which cost the search nothing.
    pub fn add(&mut self, quota: Quota) {
        let exclusive = quota.most == 1 && quota.is_unweighted();
        if exclusive {
            let members: Pieces = quota.members().collect();
            quota.members().for_each(|piece| self.conflicts[piece] |= members);
        }
        let always_met = quota.least <= 0 && quota.only_grows() && (exclusive || quota.most == UNBOUNDED);
        if !always_met {
            self.quotas.push(quota);
        }
    }

    fn number(&self, (pos, kind): Piece) -> Option<usize> {
        self.numbers[self.shape.puzzle.variable(kind, pos)]
    }

    fn pieces_on(&self, positions: &[Pos], kinds: KindSet) -> impl Iterator<Item = usize> {
        positions.iter().flat_map(move |&pos| kinds.iter().filter_map(move |kind| self.number((pos, kind))))
    }

    pub fn terms(&self, weight: impl Fn(KindId) -> i64) -> Vec<(usize, i64)> {
        self.pieces.iter().map(|&(_, kind)| weight(kind)).enumerate().filter(|&(_, weight)| weight != 0).collect()
    }

    /// The terms of a score or a key, less its offset.
    pub fn weigh(&self, weights: Option<&Weights>) -> Vec<(usize, i64)> {
        weights.map_or_else(Vec::new, |weights| self.terms(|kind| weights.per_kind[kind]))
    }

    /// The sets of pieces that `symmetric` rules place all together, less those that cannot stand.
    pub fn orbits(&self) -> Vec<Vec<usize>> {
        let mut seen = Pieces::EMPTY;
        let mut orbits = Vec::new();
        for first in 0..self.pieces.len() {
            if seen.contains(first) {
                continue;
            }
            let images = self.images(self.pieces[first]);
            let orbit = images.iter().filter_map(|&image| self.number(image)).collect_vec();
            orbit.iter().for_each(|&piece| seen.insert(piece));
            let clash =
                |&piece: &usize| orbit.iter().any(|&other| other != piece && self.conflicts[piece].contains(other));
            if orbit.len() == images.len() && !orbit.iter().any(clash) {
                orbits.push(orbit);
            }
        }
        orbits
    }

    fn images(&self, piece: Piece) -> Vec<Piece> {
        let mut images = vec![piece];
        let mut done = 0;
        while let Some(&source) = images.get(done) {
            for symmetry in &self.symmetries {
                let image = symmetry.piece(&self.shape.puzzle.board, source);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }
}

const UNKNOWN_RULE: &str = "it knows only rules that forbid pairs of pieces or bound their numbers";

fn check_applies(shape: &Facts, forbidden: &[KindSet]) -> Run<()> {
    let Puzzle { board, kinds, .. } = &shape.puzzle;
    if board.area() > MOST_POSITIONS || board.cell_count() * kinds.len() as u64 > Pieces::CAPACITY as u64 {
        return decline(format!("its bitboards hold at most {} pairs of a cell and a kind", Pieces::CAPACITY));
    }
    let mut weights = shape.score.iter().chain(&shape.key).map(|weights| &weights.per_kind).collect_vec();
    for fact in &shape.facts {
        let groups_on_a_position = match fact {
            Fact::Covered { .. } | Fact::NoRectangles { .. } => return decline(UNKNOWN_RULE),
            Fact::EachGroup { grouping: Grouping::Straights, .. } => board.area(),
            Fact::EachGroup { grouping: Grouping::Windows { rows, cols }, .. } => u64::from(*rows) * u64::from(*cols),
            Fact::Balance { per_kind, .. } => {
                weights.push(per_kind);
                0
            }
            _ => 0,
        };
        if groups_on_a_position * board.area() > MOST_GROUP_MEMBERS {
            return decline("a rule has too many groups for it");
        }
    }
    if weights.into_iter().flatten().any(|weight| weight.unsigned_abs() > HEAVIEST_WEIGHT) {
        return decline("a weight is too large for it");
    }
    if attacks::blocking_matters(&shape.puzzle, forbidden) {
        return decline("one piece may shield another from an attack");
    }
    Ok(())
}
