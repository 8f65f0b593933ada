//! Hands a solver to another thread to be freed.
//!
//! The condition: the solver has no callback, since those are not `Send`. CaDiCaL itself keeps nothing per thread.
#![allow(unsafe_code)]

use cadical_sys::CaDiCal;

use super::{Cadical, MANY_CLAUSES};
use crate::run::dispose;

struct Orphan(#[expect(dead_code, reason = "it is only dropped")] CaDiCal);

// SAFETY: the one place that builds an `Orphan` leaves no callback in it, so it owns all that it points to.
unsafe impl Send for Orphan {}

impl Drop for Cadical {
    fn drop(&mut self) {
        // The terminator is the only other callback that `Cadical` connects.
        if self.clauses > MANY_CLAUSES && !self.has_lasting_callback {
            self.solver.disconnect_terminator();
            dispose(Orphan(std::mem::replace(&mut self.solver, CaDiCal::new())));
        }
    }
}
