//! Starting and joining threads, where the system may refuse one.

use std::{
    io, panic,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, Scope, ScopedJoinHandle},
};

use super::platform;
use crate::error::Error;

/// Runs `work` on each input at once, the first on this thread, and gives the results in order.
///
/// An input whose thread is refused is dropped, so the workers must draw their tasks from a common store.
pub fn on_threads<I: Send, T: Send>(inputs: impl IntoIterator<Item = I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    let (mut inputs, work) = (inputs.into_iter(), &work);
    let Some(first) = inputs.next() else { return Vec::new() };
    thread::scope(|scope| {
        let others: Vec<_> = inputs.map_while(|input| spawn(scope, move || work(input)).ok()).collect();
        [work(first)].into_iter().chain(others.into_iter().map(join)).collect()
    })
}

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, Error> {
    platform::require("threads")?;
    thread::Builder::new().spawn_scoped(scope, work).map_err(refused)
}

/// For a thread that may outlive its caller.
pub fn spawn_detached<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<thread::JoinHandle<T>, Error> {
    platform::require("threads")?;
    thread::Builder::new().spawn(work).map_err(refused)
}

/// Passes a panic of the thread on.
pub fn join<T>(handle: ScopedJoinHandle<T>) -> T {
    handle.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// A panic is passed on when its thread is joined, so a poisoned lock needs no second one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refused(cause: io::Error) -> Error {
    Error::io("start a thread", &cause).help("the system's limit on processes or on memory may be too low")
}
