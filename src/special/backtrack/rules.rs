//! A puzzle's facts as conflicts between pieces and quotas on them. A *piece* is a kind on a cell.

use itertools::{Itertools, iproduct};

use super::quota::{Quota, UNBOUNDED};
use crate::{
    analysis::{Fact, Facts, ForbiddenAttacks, OneKind, Weights},
    bits::Bits,
    error::{Run, decline},
    puzzle::{Focus, Grouping, KindId, KindSet, Move, Pos, Puzzle, Symmetry},
    run::{Control, Pace},
};

pub type Piece = (Pos, KindId);
pub type Pieces = Bits<64>;

/// Times the most pieces, this is still below [`UNBOUNDED`].
const HEAVIEST_WEIGHT: u64 = 1 << 40;
const MOST_POSITIONS: u64 = 1 << 14;
/// How many positions the groups of one rule may have in all.
const MOST_GROUP_MEMBERS: u64 = 1 << 20;

pub struct PieceRules<'a> {
    pub facts: &'a Facts,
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

impl<'a> PieceRules<'a> {
    /// The rules, and apart from them the quotas on the whole board.
    pub fn of(facts: &'a Facts, control: &Control) -> Run<(Self, Vec<Quota>)> {
        let forbidden = ForbiddenAttacks::of(&facts.puzzle, &facts.facts);
        check_applies(facts, &forbidden)?;
        let mut rules = Self::unconstrained(facts);
        for (kind, targets) in forbidden.iter() {
            rules.keep_apart(KindSet::only(kind), facts.moves(kind), targets, control)?;
        }
        let mut totals = Vec::new();
        for fact in &facts.facts {
            control.check()?;
            rules.read(fact, &mut totals, control)?;
        }
        Ok((rules, totals))
    }

    fn unconstrained(facts: &'a Facts) -> Self {
        let puzzle = &facts.puzzle;
        let mut banned = vec![false; puzzle.board.area() as usize * puzzle.kinds.len()];
        for fact in &facts.facts {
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
            Self { facts, pieces, numbers, score, conflicts: Vec::new(), quotas: Vec::new(), symmetries: Vec::new() };
        let all = puzzle.all_kinds();
        rules.conflicts = rules.pieces.iter().map(|&(pos, _)| rules.pieces_on(&[pos], all).collect()).collect();
        rules.score.terms = rules.weigh(facts.score.as_ref());
        rules
    }

    /// Quotas on the whole board go to `totals`.
    fn read(&mut self, fact: &'a Fact, totals: &mut Vec<Quota>, control: &Control) -> Run<()> {
        match fact {
            Fact::Banned { .. } | Fact::NoAttacks { .. } => {}
            Fact::Covered { by: _, total } => self.cover(*total, control)?,
            Fact::OnePartner { .. } | Fact::NoRectangles { .. } => return decline(UNKNOWN_RULE),
            Fact::DistinctPairs { .. } | Fact::DistinctLines(_) => return decline(UNKNOWN_RULE),
            // The first release left these to the sweep, and its shards must still merge.
            Fact::Margins { .. } => return decline(UNKNOWN_RULE),
            Fact::EachCopy { copies, kinds, range } => {
                for copy in copies.under(Focus::Board, &self.facts.puzzle.board) {
                    control.check()?;
                    self.count_on(&copy, *kinds, *range.start(), *range.end());
                }
            }
            Fact::Apart { kinds, moves } => self.keep_apart(*kinds, moves, *kinds, control)?,
            Fact::Symmetric(symmetry) => self.symmetries.push(symmetry),
            Fact::Given { kind, cells } => {
                cells.iter().for_each(|&cell| self.count_on(&[cell], KindSet::only(*kind), 1, 1));
            }
            Fact::InArea { positions, kinds, range } => self.count_on(positions, *kinds, *range.start(), *range.end()),
            Fact::EachGroup { grouping, kinds, range } => {
                let board = &self.facts.puzzle.board;
                for group in grouping.groups(board)? {
                    control.check()?;
                    self.count_on(&group.positions(board), *kinds, *range.start(), *range.end());
                }
            }
            Fact::Total { per_kind, range } => {
                let sum = Quota::new(self.terms(|kind| per_kind[kind]), *range.start(), *range.end());
                if sum.only_grows() {
                    totals.push(sum);
                } else {
                    let opposite = Quota::new(self.terms(|kind| -per_kind[kind]), -sum.most, -sum.least);
                    totals.extend([sum, opposite].map(|side| Quota { most: UNBOUNDED, ..side }));
                }
            }
        }
        Ok(())
    }

    fn keep_apart(&mut self, from: KindSet, moves: &Move, to: KindSet, control: &Control) -> Run<()> {
        let pace = Pace::new(control);
        for piece in 0..self.pieces.len() {
            let (pos, kind) = self.pieces[piece];
            if from.contains(kind) {
                let reached = moves.reach(&self.facts.puzzle.board, pos);
                pace.tick(moves.steps().len() + 4 * reached.len())?;
                for other in self.pieces_on(&reached, to).collect_vec() {
                    self.conflicts[piece].insert(other);
                    self.conflicts[other].insert(piece);
                }
            }
        }
        Ok(())
    }

    /// With one kind, blocking never matters: a piece in the way attacks the same cell from nearer.
    fn cover(&mut self, total: bool, control: &Control) -> Run<()> {
        let (board, back) = (&self.facts.puzzle.board, self.facts.moves(0).reversed());
        for cell in board.cells() {
            control.check()?;
            let coverers = back.reach(board, cell).into_iter().chain((!total).then_some(cell)).collect_vec();
            self.count_on(&coverers, KindSet::only(0), 1, UNBOUNDED);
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
        self.numbers[self.facts.puzzle.variable(kind, pos)]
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
                let image = symmetry.piece(&self.facts.puzzle.board, source);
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

/// Covers by pieces that may crowd are too many to go through.
fn keeps_one_kind_apart(facts: &Facts) -> bool {
    OneKind::of(facts).is_ok_and(|one_kind| one_kind.conflicts.steps().iter().any(|step| step.is_endless()))
}

fn check_applies(facts: &Facts, forbidden: &ForbiddenAttacks) -> Run<()> {
    let Puzzle { board, kinds, .. } = &facts.puzzle;
    if board.area() > MOST_POSITIONS || board.cell_count() * kinds.len() as u64 > Pieces::CAPACITY as u64 {
        return decline(format!("its bitboards hold at most {} pairs of a cell and a kind", Pieces::CAPACITY));
    }
    let mut weights = facts.score.iter().chain(&facts.key).map(|weights| &weights.per_kind).collect_vec();
    for fact in &facts.facts {
        let groups_on_a_position = match fact {
            Fact::Covered { by, .. } if !by.is_empty() && keeps_one_kind_apart(facts) => 0,
            Fact::Covered { .. } | Fact::OnePartner { .. } | Fact::NoRectangles { .. } => return decline(UNKNOWN_RULE),
            Fact::EachGroup { grouping: Grouping::Straights, .. } => board.area(),
            Fact::EachGroup { grouping: Grouping::Windows { rows, cols }, .. } => u64::from(*rows) * u64::from(*cols),
            Fact::EachCopy { copies, .. } => copies.size() / board.area(),
            Fact::Total { per_kind, .. } => {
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
    if forbidden.blocking_matters(&facts.puzzle) {
        return decline("one piece may shield another from an attack");
    }
    Ok(())
}
