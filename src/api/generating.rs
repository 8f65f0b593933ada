//! New puzzles with exactly one solution.

use super::{Placement, Puzzle, PuzzleBuilder, Report, Status, Text};
use crate::{
    error::{Error, ErrorKind, Halt, Run, Stop},
    puzzle::Form,
    run::platform::Instant,
    solve::Options,
    syntax::Draft,
    verbs::{
        deduce::oracle::Context,
        generate::{GenerateOptions, Setter, cleared, depth},
    },
    verify,
};

impl PuzzleBuilder {
    /// Draws a board on which the rules have exactly one solution, and no spare clue. The rules need no grid of what is
    /// varied. With the status `unique`, the report has the puzzle's text, and its solution as the placement.
    ///
    /// ```
    /// use peaceable::{BuiltIn, GenerateOptions, Options, Puzzle, Vary};
    ///
    /// let wanted = GenerateOptions::new([Vary::Regions]).size(6, 6);
    /// let report = BuiltIn::named("regions-queens")?.builder().generate(&wanted, &Options::new().seed(7))?;
    /// let puzzle = Puzzle::parse(&report.puzzle.expect("there are many such puzzles"))?;
    /// assert_eq!(puzzle.solve(&Options::new())?.placement, report.placement);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn generate(&self, wanted: &GenerateOptions, options: &Options) -> Result<Report, Error> {
        let (started, control) = (Instant::now(), options.start()?);
        let draft = Draft::new(&self.recipe()?, wanted.size, &wanted.replaced_statements())?;
        let (blank, context) = (draft.read(&cleared(&draft.grids, wanted)?)?, Context::new(options, &control)?);
        let mut setter = Setter::new(&blank, wanted, &context)?;
        let board = Some((blank.board.height as usize, blank.board.cols as usize));
        let failed = |status, reason| Report {
            status,
            board,
            layers: (blank.board.form == Form::Cuboid).then_some(blank.board.layers as usize),
            params: draft.params.clone(),
            reason: Some(reason),
            time: started.elapsed(),
            ..Report::default()
        };
        match set(&mut setter, &draft, &context, started) {
            Ok(Some(report)) => Ok(report),
            Ok(None) => Ok(failed(Status::Infeasible, "the rules have no solution, whatever is drawn".into())),
            Err(Halt::Stopped(stop)) => {
                let why = if stop == Stop::Exhausted { "the rules may allow none".into() } else { stop.to_string() };
                let reason = format!("no puzzle with one solution was found on {} boards; {why}", setter.boards_tried);
                Ok(Report { stop: Some(stop), ..failed(Status::Unknown, reason) })
            }
            Err(halt) => Err(halt.into()),
        }
    }
}

fn set(setter: &mut Setter, draft: &Draft, context: &Context, started: Instant) -> Run<Option<Report>> {
    if setter.is_hopeless()? {
        return Ok(None);
    }
    let (drawn, solution) = setter.next()?;
    // What is claimed is claimed of the text, so that is read and proved afresh.
    let text = draft.text(&drawn);
    let puzzle = Puzzle::from_text(Text::new("the generated puzzle", &text)).build()?;
    let score = verify::accept(&puzzle.0.inner, solution.clone(), "generate", context.control)?.score();
    let pinned = puzzle.0.inner.scoring_at_least(score);
    let mut rivals = setter.rivals(pinned.clone(), &solution)?;
    if rivals.find([])?.is_some() {
        return Err(Error::new(
            ErrorKind::Rejected,
            "as it is written out, the generated puzzle has a second solution",
        )
        .into());
    }
    let depth = match depth(&pinned, &solution, context.control) {
        Err(halt) if halt.is_fault() => return Err(halt),
        // The puzzle is worth having without it.
        depth => depth.ok(),
    };
    Ok(Some(Report {
        objective: puzzle.0.inner.objective_of(score),
        placement: Some(Placement::new(&puzzle, solution)),
        puzzle: Some(text),
        depth,
        ..Report::new(Status::Unique, &puzzle, started).by_engine(rivals.engine)
    }))
}
