//! The choice of the entering variable: the bound-flipping ratio test (Fourer), with Harris's tolerance.
//!
//! A variable that cannot mend the leaving row even by crossing to its other bound does just that, and the
//! search goes on. So one step does the work of many.

const COST_TOLERANCE: f64 = 1e-10;
/// A row that is left with less than this to mend needs no further flip.
const SLOPE_TOLERANCE: f64 = 1e-7;
/// After this many flips, sorting the breakpoints is cheaper than scanning them for each.
const SCANS_BEFORE_SORTING: usize = 8;

/// A variable whose move would mend the leaving row.
#[derive(Clone, Copy)]
pub struct Breakpoint {
    pub var: usize,
    /// How fast it mends the row, and how fast it raises the cost.
    pub rate: f64,
    pub cost: f64,
    /// How much of the row it can mend.
    pub reach: f64,
}

pub enum Ratio {
    /// The breakpoint at this place enters, and those before it flip.
    Enters(usize),
    /// Even with all flipped, this much of the row is not mended.
    Unbounded(f64),
}

/// Reorders the breakpoints. `slope` is how far the leaving variable is out of its bounds.
pub fn test(breakpoints: &mut [Breakpoint], mut slope: f64) -> Ratio {
    let (mut flipped, mut scans) = (0, 0);
    while flipped < breakpoints.len() {
        let rest = &mut breakpoints[flipped..];
        if scans == SCANS_BEFORE_SORTING {
            rest.sort_unstable_by(|a, b| (a.cost / a.rate).total_cmp(&(b.cost / b.rate)));
        }
        let ties = if scans < SCANS_BEFORE_SORTING { gather_ties(rest) } else { count_ties(rest) };
        let reach: f64 = rest[..ties].iter().map(|breakpoint| breakpoint.reach).sum();
        if slope - reach <= SLOPE_TOLERANCE {
            let steadiest = (0..ties).max_by(|&a, &b| rest[a].rate.total_cmp(&rest[b].rate));
            rest.swap(0, steadiest.unwrap_or(0));
            return Ratio::Enters(flipped);
        }
        (slope, flipped, scans) = (slope - reach, flipped + ties, scans + 1);
    }
    Ratio::Unbounded(slope)
}

fn longest_step(breakpoint: &Breakpoint) -> f64 {
    (breakpoint.cost + COST_TOLERANCE) / breakpoint.rate
}

/// Moves the breakpoints with nearly the least ratio to the front, and counts them.
fn gather_ties(breakpoints: &mut [Breakpoint]) -> usize {
    let step = breakpoints.iter().map(longest_step).fold(f64::INFINITY, |a, b| if b < a { b } else { a });
    let mut ties = 0;
    for place in 0..breakpoints.len() {
        if breakpoints[place].cost <= step * breakpoints[place].rate {
            breakpoints.swap(ties, place);
            ties += 1;
        }
    }
    ties.max(1)
}

fn count_ties(sorted: &[Breakpoint]) -> usize {
    let step = longest_step(&sorted[0]);
    sorted.iter().take_while(|breakpoint| breakpoint.cost <= step * breakpoint.rate).count().max(1)
}
