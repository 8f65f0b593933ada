//! Simulated annealing over the colours of the lines, for a good placement to start from.
//!
//! A move gives one line, or all lines through one cell, to one army.

use fastrand::Rng;

use super::{
    battlefield::Battlefield,
    goal::{Needs, Sizes},
};
use crate::{engine::Scoreboard, error::Run, puzzle::Placement, run::Control};

/// What the shortfall of the army that lacks less counts for, beside the other's.
const LESSER_SHORTFALL: f32 = 0.7;
/// A surplus counts up to this share of the board's side. Without a limit one army would take the whole board.
const GREATEST_SURPLUS: f32 = 0.5;
/// The first temperature, as a share of the side of the board. The last is an eighth of it or so.
const WARMTH: f32 = 0.04;
const STAGES: usize = 16;

struct Colouring<'a> {
    field: &'a Battlefield<'a>,
    lines_through: Vec<Vec<usize>>,
    owners: Vec<usize>,
    /// For each cell and army, the other army's lines through it, and one more if it is not open.
    obstacles: Vec<[u8; 2]>,
    /// For each army, its cells with no obstacle.
    room: Sizes,
}

impl<'a> Colouring<'a> {
    fn all_white(field: &'a Battlefield) -> Self {
        let mut lines_through = vec![Vec::new(); field.positions()];
        for (index, line) in field.lines.iter().enumerate() {
            line.cells.iter().for_each(|&cell| lines_through[cell].push(index));
        }
        let obstacles_at = |cell: usize| {
            [u8::from(!field.open[0][cell]), u8::from(!field.open[1][cell]) + lines_through[cell].len() as u8]
        };
        let obstacles: Vec<_> = (0..field.positions()).map(obstacles_at).collect();
        let room = [0, 1].map(|army| obstacles.iter().filter(|counts| counts[army] == 0).count());
        Self { field, lines_through, owners: vec![0; field.lines.len()], obstacles, room }
    }

    fn flip(&mut self, line: usize) {
        let (loser, winner) = (self.owners[line], 1 - self.owners[line]);
        let (mut lost, mut won) = (0, 0);
        for &cell in &self.field.lines[line].cells {
            let obstacles = &mut self.obstacles[cell];
            lost += usize::from(obstacles[loser] == 0);
            obstacles[loser] += 1;
            obstacles[winner] -= 1;
            won += usize::from(obstacles[winner] == 0);
        }
        self.owners[line] = winner;
        self.room[loser] -= lost;
        self.room[winner] += won;
    }

    /// Replaces `lines` by those that a random move flips.
    fn pick_move(&self, lines: &mut Vec<usize>, rng: &mut Rng) {
        lines.clear();
        let (cell, army) = (rng.usize(..self.obstacles.len()), rng.usize(..2));
        lines.extend(self.lines_through[cell].iter().filter(|&&line| self.owners[line] != army));
        if lines.len() > 2 || lines.is_empty() {
            lines.clear();
            lines.push(rng.usize(..self.owners.len()));
        }
    }

    /// How far the room is from `target`.
    fn shortfall(&self, target: Sizes) -> f32 {
        let [white, black] = [0, 1].map(|army| target[army] as f32 - self.room[army] as f32);
        white.max(black) + LESSER_SHORTFALL * white.min(black).max(-GREATEST_SURPLUS * self.field.side())
    }

    fn camps(&self) -> [Vec<usize>; 2] {
        [0, 1].map(|army| (0..self.obstacles.len()).filter(|&cell| self.obstacles[cell][army] == 0).collect())
    }

    /// Tries `moves` moves, and returns the best camps on the way that meet the needs.
    fn wander(&mut self, moves: usize, temperature: f32, needs: &Needs, rng: &mut Rng) -> Option<[Vec<usize>; 2]> {
        let target = needs.options[rng.usize(..needs.options.len())];
        let (mut best, mut least_shortfall, mut flipped) = (None, f32::INFINITY, Vec::new());
        for _ in 0..moves {
            let before = self.shortfall(target);
            self.pick_move(&mut flipped, rng);
            flipped.iter().for_each(|&line| self.flip(line));
            let after = self.shortfall(target);
            if after > before && after - before > -temperature * rng.f32().ln() {
                flipped.iter().for_each(|&line| self.flip(line));
            } else if after < least_shortfall && needs.are_met_by(self.room) {
                (best, least_shortfall) = (Some(self.camps()), after);
            }
        }
        best
    }
}

/// Cools down `rounds` times, and offers what beats the scoreboard.
pub fn improve(
    field: &Battlefield,
    rounds: usize,
    scoreboard: &dyn Scoreboard<Placement>,
    control: &Control,
) -> Run<()> {
    let (mut colouring, mut rng) = (Colouring::all_white(field), Rng::with_seed(control.seed));
    let warmest = WARMTH * field.side();
    let moves = field.lines.len() * field.side() as usize / 2;
    let (mut best, mut needs) = (None, field.goal.needs(None));
    for stage in (0..rounds).flat_map(|_| (0..STAGES).rev()) {
        control.check()?;
        if scoreboard.best() != best {
            best = scoreboard.best();
            needs = field.goal.needs(best);
        }
        let Some(needs) = needs.as_ref().filter(|_| !scoreboard.is_settled()) else { break };
        let temperature = warmest * (stage + 2) as f32 / STAGES as f32;
        if let Some(camps) = colouring.wander(moves, temperature, needs, &mut rng) {
            scoreboard.offer(&field.best_placement(camps))?;
        }
    }
    Ok(())
}
