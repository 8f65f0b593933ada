use super::*;

/// Finds one solution, and then pauses some times, if it may, before it knows that there is no other.
struct Slow {
    calls: usize,
}

impl Finder for Slow {
    fn require(&mut self, _: &[Lit]) -> Run<()> {
        Ok(())
    }

    fn find(&mut self, may_pause: bool, _: &Control) -> Run<Found> {
        self.calls += 1;
        Ok(match self.calls {
            1 => Found::Solution(vec![false; 4]),
            ..10 if may_pause => Found::NoneYet,
            _ => Found::NoMore,
        })
    }
}

#[test]
fn one_solver_proves_a_solution_unique() {
    let (opened, mut visited) = (AtomicUsize::new(0), 0);
    let open = || {
        opened.fetch_add(1, Relaxed);
        Ok(Slow { calls: 0 })
    };
    let mut visit = |_: &[bool]| {
        visited += 1;
        Ok(())
    };
    enumerate(&Model::free(4), open, 256, &mut visit, &Control::new(3, None)).unwrap();
    assert_eq!((opened.into_inner(), visited), (1, 1));
}
