//! The runs that a puzzle's ranges make, each read within its limits.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use itertools::Itertools;
use peaceable::{Error, ErrorKind, Puzzle, PuzzleBuilder, Report};

use super::{
    console::{Console, Exit},
    input::PuzzleInput,
    running::LimitArguments,
};

/// If the last puzzle of a range took this long to read, the next is read so that a signal can stop it.
const SLOW_READING: Duration = Duration::from_millis(5);

impl PuzzleInput {
    /// Calls `run` for every combination of values. One run's error does not keep the others from running.
    pub fn for_each(
        &self,
        limits: &LimitArguments,
        json: bool,
        console: &mut Console,
        mut run: impl FnMut(&mut Console, &Puzzle) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        self.until_break(limits, json, console, |console, _, puzzle| run(console, &puzzle?).map(ControlFlow::Continue))
    }

    /// Like [`for_each`](Self::for_each), but `run` also hears of a puzzle that cannot be read, and can end the range.
    pub fn until_break(
        &self,
        limits: &LimitArguments,
        json: bool,
        console: &mut Console,
        mut run: impl FnMut(&mut Console, &[(String, i64)], Result<Puzzle, Error>) -> Result<ControlFlow<Exit, Exit>, Error>,
    ) -> Result<Exit, Error> {
        let mut worst = Exit::Done;
        for params in self.batch.runs() {
            if console.cancel.is_cancelled() {
                return Ok(worst.max(Exit::Stopped));
            }
            let started = Instant::now();
            let ended = match build(self.builder_with(&params), limits, console) {
                Ok(puzzle) => {
                    console.time_spent = started.elapsed();
                    puzzle.warnings().for_each(|warning| console.note(warning));
                    console.catch_signals();
                    run(console, &params, Ok(puzzle))
                }
                // The parser is still at work, and would count against the later runs' limits.
                Err(error) if error.kind() == ErrorKind::Stopped => {
                    let given = params.iter().map(|(name, value)| format!(" with {name}={value}")).join(",");
                    if json {
                        let mut unknown = Report::default();
                        (unknown.params, unknown.time) = (params, started.elapsed());
                        unknown.reason = Some(error.message().into());
                        console.json(&unknown)?;
                    }
                    console.note(format!("unknown: {} while the puzzle was read{given}", error.message()));
                    return Ok(worst.max(Exit::Stopped));
                }
                Err(error) => run(console, &params, Err(error)),
            };
            let flow = match ended {
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                ended => ended.unwrap_or_else(|error| ControlFlow::Continue(console.fail(&error))),
            };
            console.flush()?;
            let (ControlFlow::Continue(exit) | ControlFlow::Break(exit)) = flow;
            worst = worst.max(exit);
            if flow.is_break() || self.stops_at_limit && exit == Exit::Stopped {
                break;
            }
        }
        Ok(worst)
    }
}

fn build(builder: PuzzleBuilder, limits: &LimitArguments, console: &Console) -> Result<Puzzle, Error> {
    if limits.time_limit.is_some() || limits.memory_limit.is_some() || console.time_spent >= SLOW_READING {
        builder.build_within(&limits.alone(Duration::ZERO, console))
    } else {
        builder.build()
    }
}
