//! Reads a puzzle's facts as a grid. A line is any set of cells whose pieces a rule counts, or along which they attack.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::grid::{Cover, Crossing, Grid, GridLine, Quota};
use crate::{
    analysis::{Fact, Facts, OneKind, segments},
    error::{Run, decline},
    puzzle::{Grouping, Move, Pos, Step},
    run::Pace,
    special::by_pieces::ByPieces,
};

/// It goes through every cell several times.
const MOST_POSITIONS: u64 = 1 << 21;
const ANY_NUMBER: RangeInclusive<i64> = 0..=i64::MAX;
const NOT_LINES: &str = "its rules must all be about two families of lines";

struct CellSet {
    cells: Vec<Pos>,
    pieces: RangeInclusive<i64>,
    /// Whether its pieces cover its cells.
    is_ridden: bool,
}

struct Reader<'a> {
    rules: &'a OneKind<'a>,
    sets: Vec<CellSet>,
    numbers: FxHashMap<Vec<Pos>, usize>,
    cover: Cover,
    pace: &'a Pace<'a>,
}

pub fn read(facts: &Facts, pace: &Pace) -> Run<(Grid, ByPieces)> {
    let rules = OneKind::of(facts)?;
    if rules.board.area() > MOST_POSITIONS {
        return decline("the board is too large for it");
    }
    let mut reader =
        Reader { rules: &rules, sets: Vec::new(), numbers: FxHashMap::default(), cover: Cover::None, pace };
    reader.add_rides(&rules.conflicts, 0..=1, false)?;
    rules.others.iter().try_for_each(|fact| reader.add_fact(fact))?;
    let (sets, cover) = (reader.binding_sets()?, reader.cover);

    let cells = lines_of_cells(&rules, &sets, pace)?;
    let is_open = |pos| rules.allows(pos) && !rules.is_given(pos);
    let mut pieces = ByPieces::new(facts, &rules, cells.iter().filter(|&&(pos, _)| is_open(pos)).count());
    let mut quotas = Vec::new();
    for CellSet { cells, pieces: range, .. } in &sets {
        let given = cells.iter().filter(|&&pos| rules.is_given(pos)).count() as i64;
        let open = cells.iter().filter(|&&pos| is_open(pos)).count() as i64;
        let (need, room) = ((range.start() - given).max(0), range.end().saturating_sub(given).min(open));
        if need > room {
            pieces.rule_out();
        }
        let [need, room] = [need, room].map(|number| number.clamp(0, open) as u32);
        quotas.push(Quota { need, room, held: cover.enough().min(given as u32) });
    }
    // A cell on fewer than two lines is a line by itself.
    let mut crossings = Vec::new();
    for (pos, mut lines) in cells {
        while lines.len() < 2 {
            lines.push(quotas.len());
            quotas.push(Quota { need: 0, room: 1, held: cover.enough().min(rules.is_given(pos).into()) });
        }
        crossings.push(Crossing { lines: [lines[0], lines[1]], open: is_open(pos).into() });
    }
    Ok((grid(&quotas, crossings, cover, pace)?, pieces))
}

impl Reader<'_> {
    fn add_fact(&mut self, fact: &Fact) -> Run<()> {
        let OneKind { board, moves, given, .. } = self.rules;
        match fact {
            Fact::EachGroup { grouping: Grouping::Straights | Grouping::Windows { .. }, .. } => decline(NOT_LINES),
            Fact::EachGroup { grouping, kinds, range } if !kinds.is_empty() => {
                grouping.groups(board)?.try_for_each(|group| self.add(group.positions(board), range.clone(), false))
            }
            Fact::Margins { grouping, kinds, ranges } if !kinds.is_empty() => {
                let mut groups = grouping.groups(board)?.zip(ranges);
                groups.try_for_each(|(group, range)| self.add(group.positions(board), range.clone(), false))
            }
            Fact::InArea { positions, kinds, range } if !kinds.is_empty() => {
                self.add(positions.clone(), range.clone(), false)
            }
            Fact::Covered { by, total } if !by.is_empty() && (!total || given.is_empty()) => {
                self.cover = self.cover.max(if *total { Cover::All } else { Cover::Empty });
                self.add_rides(moves, ANY_NUMBER, true)
            }
            _ => decline(NOT_LINES),
        }
    }

    fn add_rides(&mut self, moves: &Move, pieces: RangeInclusive<i64>, is_ridden: bool) -> Run<()> {
        let steps = moves.steps().iter().filter(|&&step| step > step.reversed()).collect_vec();
        let is_line = |&&step: &&Step| step.is_endless() && self.rules.board.retraces(step);
        if steps.len() > 2 || *moves != moves.reversed() || !steps.iter().all(is_line) {
            return decline(NOT_LINES);
        }
        for &step in steps {
            let across = |pos: &Pos| step.by.down * i64::from(pos.col) - step.by.right * i64::from(pos.row);
            let mut segments = segments(self.rules.board, step, self.pace)?;
            segments.sort_by_key(|segment| segment.first().map(across));
            segments.into_iter().try_for_each(|segment| self.add(segment, pieces.clone(), is_ridden))?;
        }
        Ok(())
    }

    fn add(&mut self, mut cells: Vec<Pos>, pieces: RangeInclusive<i64>, is_ridden: bool) -> Run<()> {
        self.pace.tick(cells.len())?;
        cells.retain(|&pos| self.rules.board.is_cell(pos));
        cells.sort_unstable();
        let number = *self.numbers.entry(cells).or_insert_with_key(|cells| {
            self.sets.push(CellSet { cells: cells.clone(), pieces: ANY_NUMBER, is_ridden: false });
            self.sets.len() - 1
        });
        let set = &mut self.sets[number];
        set.pieces = *pieces.start().max(set.pieces.start())..=*pieces.end().min(set.pieces.end());
        set.is_ridden |= is_ridden;
        Ok(())
    }

    /// The sets that rule something out.
    fn binding_sets(&mut self) -> Run<Vec<CellSet>> {
        let is_binding = |CellSet { cells, pieces, is_ridden }: &CellSet| {
            *is_ridden && cells.len() > 1 || *pieces.start() > 0 || *pieces.end() < cells.len() as i64
        };
        let sets = self.sets.drain(..).filter(is_binding).collect_vec();
        // The sweep takes a piece on any line to cover that line.
        if self.cover != Cover::None && sets.iter().any(|set| !set.is_ridden) {
            return decline(NOT_LINES);
        }
        Ok(sets)
    }
}

type CellLines = SmallVec<[usize; 2]>;

fn lines_of_cells(rules: &OneKind, sets: &[CellSet], pace: &Pace) -> Run<Vec<(Pos, CellLines)>> {
    let board = rules.board;
    let mut lines = vec![CellLines::new(); board.area() as usize];
    for (number, set) in sets.iter().enumerate() {
        pace.tick(set.cells.len())?;
        for &pos in &set.cells {
            let of_cell = &mut lines[board.index(pos)];
            if of_cell.len() == 2 {
                return decline(NOT_LINES);
            }
            of_cell.push(number);
        }
    }
    Ok(board.positions().zip(lines).filter(|&(pos, _)| board.is_cell(pos)).collect())
}

/// Puts the lines on two sides, and joins the cells that lie on the same two.
fn grid(quotas: &[Quota], crossings: Vec<Crossing>, cover: Cover, pace: &Pace) -> Run<Grid> {
    const UNSEEN: usize = usize::MAX;
    let lines = quotas.iter().map(|&quota| GridLine { quota, side: 0, component: UNSEEN }).collect();
    let mut grid = Grid { lines, crossings, cover };
    let (incidence, lines) = (grid.incidence(), &mut grid.lines);
    for first in 0..lines.len() {
        let mut reached = Vec::from_iter((lines[first].component == UNSEEN).then_some((first, 0)));
        while let Some((line, side)) = reached.pop() {
            pace.tick(1)?;
            if lines[line].component == UNSEEN {
                (lines[line].component, lines[line].side) = (first, side);
                let others = incidence[line].iter().flat_map(|crossing| crossing.lines).filter(|&other| other != line);
                reached.extend(others.map(|other| (other, 1 - side)));
            } else if lines[line].side != side {
                return decline(NOT_LINES);
            }
        }
    }
    grid.crossings.iter_mut().for_each(|crossing| crossing.lines.sort_by_key(|&line| lines[line].side));
    grid.crossings.sort_by_key(|crossing| crossing.lines);
    grid.crossings.dedup_by(|next, kept| {
        kept.open += if next.lines == kept.lines { next.open } else { 0 };
        next.lines == kept.lines
    });
    let may_take_two =
        |crossing: &Crossing| crossing.open > 1 && crossing.lines.iter().all(|&line| quotas[line].room > 1);
    if grid.crossings.iter().any(may_take_two) { decline("two lines may share several pieces") } else { Ok(grid) }
}
