//! The runs that a puzzle's ranges make, each read within its limits.

use std::{
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{
    console::{Console, Exit},
    input::Input,
    report::{Report, Status},
    running::LimitArguments,
};
use crate::{
    error::{Error, ErrorKind, Halt, Run},
    run::threads,
    syntax::{Parsed, Recipe},
};

/// Reading is given up no sooner, so that on an ordinary puzzle it is an engine that meets the limit.
const GRACE: Duration = Duration::from_millis(200);
const POLL_PERIOD: Duration = Duration::from_millis(5);

pub struct Runs<'a> {
    pub input: &'a Input,
    pub limits: &'a LimitArguments,
    pub json: bool,
}

impl Runs<'_> {
    /// Calls `run` for every combination of values. One run's error does not keep the others from running.
    pub fn for_each(
        &self,
        console: &mut Console,
        mut run: impl FnMut(&mut Console, Parsed) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        let mut worst = Exit::Done;
        for params in self.input.combinations() {
            if console.is_interrupted() {
                return Ok(worst.max(Exit::Stopped));
            }
            let started = Instant::now();
            let ended = match self.read(Recipe { params: params.clone(), ..self.input.recipe.clone() }, console) {
                Ok(parsed) => {
                    console.reading_time = started.elapsed();
                    console.warn_of(&parsed.warnings);
                    run(console, parsed)
                }
                // The parser is still at work, and would count against the later runs' limits.
                Err(Halt::Stopped(stop)) => {
                    if self.json {
                        console.json(&Report::bare(Status::Unknown, &params, started.elapsed()).stopped(stop))?;
                    }
                    let given = params.iter().map(|(name, value)| format!(" with {name}={value}")).join(",");
                    console.note(format!("unknown: {stop} while the puzzle was read{given}"));
                    return Ok(worst.max(Exit::Stopped));
                }
                Err(halt) => Err(halt.into()),
            };
            worst = worst.max(match ended {
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                ended => ended.unwrap_or_else(|error| console.fail(&error)),
            });
            console.flush()?;
        }
        Ok(worst)
    }

    /// The parser cannot be stopped, so where it may be slow it runs on a thread that can be left behind.
    fn read(&self, recipe: Recipe, console: &Console) -> Run<Parsed> {
        let is_limited = self.limits.time_limit.is_some() || self.limits.memory_limit.is_some();
        if !is_limited && console.reading_time < POLL_PERIOD {
            return Ok(recipe.parse()?);
        }
        let control = self.limits.options(console.cancel_token()).start()?;
        let (working, finished) = mpsc::channel::<()>();
        let parser = threads::spawn_detached(move || {
            let _until_done = working;
            recipe.parse()
        })?;
        let mut wait = GRACE;
        while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            control.check()?;
            wait = POLL_PERIOD;
        }
        Ok(parser.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?)
    }
}
