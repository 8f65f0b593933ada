//! Waits for an outside program within the limits of a run, and ends it with its children at a stop.

use std::{
    process::{Child, ExitStatus},
    thread,
    time::Duration,
};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{
    error::{Error, Run},
    run::{Control, platform::Instant},
};

const SHORTEST_NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(10);
const MEMORY_PERIOD: Duration = Duration::from_millis(100);
/// A signal to the whole group may end the program before it reaches the cancel token.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// `check` is polled, and ends the program if it fails.
pub fn wait(mut child: Child, check: &dyn Fn() -> Result<(), Error>, control: &Control) -> Run<ExitStatus> {
    let status = watch(&mut child, check, control);
    if status.is_err() && matches!(child.try_wait(), Ok(None)) {
        for_family(&child, &mut |process| _ = process.kill());
        // These fail only if it has ended already.
        _ = child.kill();
        _ = child.wait();
    }
    status
}

fn watch(child: &mut Child, check: &dyn Fn() -> Result<(), Error>, control: &Control) -> Run<ExitStatus> {
    let started = Instant::now();
    let mut next_reading = MEMORY_PERIOD;
    loop {
        let status = child.try_wait().map_err(|cause| Error::io("wait for the solver", &cause))?;
        if status.is_some_and(is_by_signal) {
            thread::sleep(SIGNAL_DELAY);
        }
        control.check()?;
        check()?;
        if let Some(status) = status {
            return Ok(status);
        }
        if started.elapsed() >= next_reading {
            let mut bytes = 0;
            for_family(child, &mut |process| bytes += process.memory());
            control.reserve(bytes)?;
            next_reading = started.elapsed() + MEMORY_PERIOD;
        }
        thread::sleep((started.elapsed() / 8).clamp(SHORTEST_NAP, LONGEST_NAP));
    }
}

/// A shell reports its child's signal as 128 plus its number.
fn is_by_signal(status: ExitStatus) -> bool {
    status.code().is_none_or(|code| code > 128)
}

/// Visits the child and its descendants, parents first: a solver is often started by a script.
fn for_family(child: &Child, visit: &mut dyn FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let mut family: Vec<&Process> = system.process(Pid::from_u32(child.id())).into_iter().collect();
    while let Some(parent) = family.pop() {
        family.extend(system.processes().values().filter(|process| process.parent() == Some(parent.pid())));
        visit(parent);
    }
}
