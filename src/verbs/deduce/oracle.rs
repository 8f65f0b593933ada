//! One incremental SAT solver that holds a puzzle, and answers with verified placements.

use itertools::Itertools;

use crate::{
    backend::sat::{self, Sat, Satisfiability, Session},
    compile::compile_asking,
    engine::Engine,
    error::{Error, Run},
    model::{Bit, Lit, Sum, Term},
    puzzle::{Cond, KindId, Placement, Pos, Puzzle},
    run::Control,
    solve::{Options, engines::Engines},
    verify::{self, Verified},
};

/// What every step of a deduction runs with.
pub struct Context<'a> {
    pub options: &'a Options,
    pub control: &'a Control,
    /// `None` if the engine that is named is no SAT solver.
    pub sat: Option<Sat>,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a Options, control: &'a Control) -> Result<Self, Error> {
        let allowed = Engines::new(options)?.choice.candidates;
        let solvers = [
            #[cfg(cadical)]
            sat::Solver::Cadical,
            sat::Solver::Varisat,
        ];
        let solvers = solvers.into_iter().chain(options.solver_command.clone().map(sat::Solver::Command));
        let mut engines = solvers.map(|solver| Sat { solver, encodings: options.encodings });
        let sat = engines.find(|sat| allowed.iter().any(|engine| engine.about == sat.describe()));
        Ok(Self { options, control, sat })
    }
}

pub enum Answer {
    Found(Verified),
    Impossible,
    /// The conflicts were used up.
    Unknown,
}

pub struct Oracle<'a> {
    /// It has no objective.
    pub puzzle: Puzzle,
    pub engine: &'static str,
    /// For each of the questions that it was opened with, whether that holds.
    pub switches: Vec<Bit>,
    session: Session<'a>,
    control: &'a Control,
}

impl<'a> Oracle<'a> {
    /// The context must have a SAT solver.
    pub fn new(puzzle: Puzzle, questions: &[(Pos, Cond)], context: &Context<'a>) -> Run<Self> {
        let (sat, control) = (context.sat.as_ref().expect("the caller has checked"), context.control);
        let (model, switches) = compile_asking(&puzzle, questions, !context.options.plain, control)?;
        let terms = switches.iter().filter_map(|switch| switch.lit()).map(Term::unit).collect_vec();
        // A switch may be set either way, so its gates are needed in both directions.
        let [off, on] = [Term::negated(&terms), terms].map(|terms| Sum { offset: 0, terms });
        let session = sat.incremental(&model, &[&off, &on], control)?;
        Ok(Self { puzzle, engine: sat.describe().name, switches, session, control })
    }

    /// Looks for a solution in which all of `assumed` hold.
    pub fn ask(&mut self, assumed: impl IntoIterator<Item = Bit>, conflicts: Option<u32>) -> Run<Answer> {
        let assumed = assumed.into_iter().collect_vec();
        if assumed.contains(&Bit::Known(false)) {
            return Ok(Answer::Impossible);
        }
        let assumptions = assumed.iter().filter_map(|bit| bit.lit()).unique().collect_vec();
        Ok(match self.session.solve(&assumptions, conflicts, self.control)? {
            Satisfiability::Satisfiable(values) => {
                let placement = self.puzzle.placement_of(&values);
                Answer::Found(verify::accept(&self.puzzle, placement, self.engine, self.control)?)
            }
            Satisfiability::Unsatisfiable => Answer::Impossible,
            Satisfiability::Unknown => Answer::Unknown,
        })
    }

    /// Like [`ask`](Self::ask), with no budget.
    pub fn find(&mut self, assumed: impl IntoIterator<Item = Bit>) -> Run<Option<Verified>> {
        Ok(if let Answer::Found(solution) = self.ask(assumed, None)? { Some(solution) } else { None })
    }

    /// What says that `pos` holds this kind of piece, or none.
    pub fn holding(&self, pos: Pos, content: Option<KindId>) -> Vec<Bit> {
        let piece = |kind| Bit::Lit(Lit::positive(self.puzzle.variable(kind, pos)));
        match content {
            Some(kind) => vec![piece(kind)],
            None => (0..self.puzzle.kinds.len()).map(|kind| !piece(kind)).collect(),
        }
    }

    /// From now on, every solution differs from `placement` on one of the cells.
    pub fn require_change(&mut self, placement: &Placement, cells: impl IntoIterator<Item = Pos>) -> Run<()> {
        let same = cells.into_iter().flat_map(|pos| self.holding(pos, placement.at(pos)));
        self.session.encoder.clause(&same.filter_map(|bit| (!bit).lit()).collect_vec())
    }
}
