//! An outside solver that is run once on a whole export: to solve, or to count.

use std::io::Write;

use crate::{
    backend::sat::{Reply, SolverCommand},
    encode::Size,
    error::{ErrorKind, Halt, Run, decline},
    export::{ExportFormat, figures::ModelCount},
    puzzle::Puzzle,
    run::Control,
    solve::{Options, count::Question},
    symmetry::Equivalence,
    verbs::{
        decode::{Decoded, decode},
        export::{self, ExportOptions},
    },
};

pub struct Outside<'a> {
    pub command: &'a SolverCommand,
    pub options: &'a Options,
    /// Of the file, once that is written.
    pub size: Option<Size>,
}

impl<'a> Outside<'a> {
    pub fn solve(&mut self, puzzle: &Puzzle) -> Run<Decoded> {
        let control = self.options.start()?;
        let reply = self.run(puzzle, ExportOptions::new(self.command.format), &control)?;
        decode(puzzle, reply.answer()?, None, self.shuffling_seed(), &control).map_err(|halt| match halt {
            Halt::Failed(error) if error.kind() == ErrorKind::Input => reply.unusable(&error).into(),
            other => other,
        })
    }

    /// Counts the solutions of a puzzle with no objective, or its `classes`. `None` if it answers as a SAT solver.
    pub fn count(&mut self, puzzle: &Puzzle, classes: bool) -> Run<Option<ModelCount>> {
        let (format, control) = (self.command.format, self.options.start()?);
        if !matches!(format, ExportFormat::Cnf | ExportFormat::Fzn) {
            return decline(format!("a solver of {format} does not count"));
        }
        let reply =
            self.run(puzzle, ExportOptions::new(format).break_symmetry(classes).projection_last(true), &control)?;
        let read = if format == ExportFormat::Fzn { ModelCount::of_listing } else { ModelCount::read };
        match reply.text().and_then(read) {
            None if format == ExportFormat::Fzn => {
                reply.answer()?;
                decline("it did not list every solution, for which most solvers need `-a`")
            }
            count => Ok(count),
        }
    }

    /// A solver that is not told the seed gets a shuffled file instead.
    fn shuffling_seed(&self) -> Option<u64> {
        Some(self.options.seed).filter(|&seed| seed != 0 && !self.command.takes_seed())
    }

    fn run(&mut self, puzzle: &Puzzle, what: ExportOptions, control: &Control) -> Run<Reply<'a>> {
        let (what, command) = (what.shuffle(self.shuffling_seed().is_some()), self.command);
        let write = |out: &mut dyn Write| {
            self.size = Some(export::write(puzzle, what, self.options, out, &control.silent())?.size);
            Ok(())
        };
        command.run(write, control)
    }
}

/// Whether the models of an export are what the question counts. For classes, it keeps one under each symmetry
/// of the puzzle, so those must be all the board's.
pub fn suits_a_counter(puzzle: &Puzzle, question: &Question) -> Run<bool> {
    let Question { up_to_symmetry, swap_colours, by_first_row, limit } = *question;
    let is_one_number = puzzle.key.is_none() && !by_first_row && limit.is_none();
    Ok(is_one_number && !swap_colours && Equivalence::new(puzzle, up_to_symmetry, false)?.batches(puzzle).is_some())
}
