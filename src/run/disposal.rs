//! Frees large structures on other threads, since a stopped run must not wait seconds for that.

use std::{sync::Mutex, thread::JoinHandle};

use super::threads;

static UNDER_WAY: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// If no thread is to be had, `value` is dropped here.
pub fn dispose(value: impl Send + 'static) {
    let thread = threads::spawn_detached(move || drop(value));
    let mut under_way = threads::lock(&UNDER_WAY);
    under_way.retain(|thread| !thread.is_finished());
    under_way.extend(thread);
}

/// Waits until all is freed.
pub(super) fn wait() {
    // The lock is held meanwhile, so that a second caller waits too.
    threads::lock(&UNDER_WAY).drain(..).for_each(|thread| drop(thread.join()));
}
