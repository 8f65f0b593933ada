//! The rounds of a priced sweep, and what each of them tells the scoreboard.

use itertools::Itertools;

use super::{super::diagram::StepOrder, Widths, beam::Beam, pricing::Pricer, relaxation::Relaxation};
use crate::{
    engine::Scoreboard,
    error::Run,
    model::Model,
    run::{Control, Pace},
};

/// Each round has this many times the widths of the last.
const GROWTH: usize = 4;
/// Bundles may be this much wider than the first strips, since splitting one spoils the shape of all later strips.
const BUNDLE_ALLOWANCE: usize = 4;
/// The temperature halves from stage to stage. The first stages are too warm to judge the progress by.
const STAGES: std::ops::RangeInclusive<usize> = 3..=12;
/// Cooling ends with a stage that closes less than this share of the gap. All later ones would close as much again.
const LEAST_PROGRESS: f64 = 0.05;
/// New strips are priced from this many times the last temperature.
const REHEATING: f64 = 8.0;
/// A sweep this narrow costs less than a stage of pricing.
const QUICK_BEAM: usize = 16;

pub struct Rounds<'a> {
    model: &'a Model,
    order: &'a StepOrder,
    relaxation: Relaxation,
    widths: Widths,
    scoreboard: &'a dyn Scoreboard<[bool]>,
    control: &'a Control,
    pace: Pace<'a>,
    /// That of the latest stage of pricing.
    temperature: f64,
    /// The number of layers then. It falls with every merge, and every variable that is fixed.
    priced_layers: usize,
}

impl<'a> Rounds<'a> {
    pub fn new(
        model: &'a Model,
        order: &'a StepOrder,
        relaxation: Relaxation,
        widths: Widths,
        scoreboard: &'a dyn Scoreboard<[bool]>,
        control: &'a Control,
    ) -> Self {
        let (temperature, pace) = (relaxation.gains.warm, Pace::new(control));
        Self { model, order, relaxation, widths, scoreboard, control, pace, temperature, priced_layers: usize::MAX }
    }

    pub fn run(mut self) -> Run<()> {
        let Widths { mut strip_width, mut beam_width, many_layers, .. } = self.widths;
        if self.relaxation.layers() > many_layers && self.price_and_sweep(beam_width.min(QUICK_BEAM))? {
            return Ok(());
        }
        let bundle_width = BUNDLE_ALLOWANCE * strip_width;
        let mut best = self.scoreboard.best();
        let mut is_open = self.relaxation.bundle(&self.order.lanes, best, bundle_width, &self.pace)?;
        while is_open {
            best = self.scoreboard.best();
            is_open =
                self.relaxation.filter(best, &self.pace)? && self.relaxation.merge(best, strip_width, self.control)?;
            if is_open && self.price_and_sweep(beam_width)? {
                return Ok(());
            }
            (strip_width, beam_width) = (GROWTH * strip_width, GROWTH * beam_width);
        }
        self.scoreboard.prove_at_most(best.unwrap_or(i64::MIN));
        Ok(())
    }

    /// Returns whether the search is over.
    fn price_and_sweep(&mut self, width: usize) -> Run<bool> {
        if self.relaxation.layers() < self.priced_layers {
            self.price()?;
        }
        if !self.scoreboard.is_settled() {
            self.sweep(width)?;
        }
        self.control.explain(|| {
            let (diagrams, nodes, order) = (self.relaxation.diagrams.len(), self.relaxation.nodes(), self.order.name);
            format!("frontier: sweeping {order}, {width} states wide, through {diagrams} diagrams of {nodes} nodes")
        });
        Ok(self.scoreboard.is_settled())
    }

    fn price(&mut self) -> Run<()> {
        let mut pricer = Pricer::new(&self.relaxation, self.control)?;
        self.priced_layers = self.relaxation.layers();
        self.temperature = self.relaxation.gains.warm.min(REHEATING * self.temperature);
        for stage in 1.. {
            let before = self.relaxation.ceiling();
            pricer.settle(&mut self.relaxation, self.temperature, &self.pace)?;
            self.prove_loss(0);
            if stage == *STAGES.start() && self.scoreboard.best().is_none() {
                // The gap is the measure of progress, and it takes a solution.
                self.sweep(self.widths.beam_width.min(QUICK_BEAM))?;
            }
            let best = self.scoreboard.best();
            let Some(slack) = self.relaxation.slack(best) else { break };
            let gap = best.map_or(0.0, |_| slack as f64) + self.relaxation.gains.scale as f64;
            let has_stalled = ((before - self.relaxation.ceiling()) as f64) < LEAST_PROGRESS * gap;
            if stage == *STAGES.end() || STAGES.contains(&stage) && (has_stalled || self.model.score.is_none()) {
                break;
            }
            // With nothing to gain, every temperature is alike.
            self.temperature /= if self.model.score.is_some() { 2.0 } else { 1.0 };
        }
        Ok(())
    }

    fn sweep(&self, width: usize) -> Run<()> {
        let (ceiling, gains) = (self.relaxation.ceiling(), self.relaxation.gains);
        let beam = Beam { relaxation: &self.relaxation, width, bucket_states: self.widths.bucket_states };
        let swept = beam.sweep(|| gains.slack(ceiling, self.scoreboard.best()), self.control)?;
        if let Some(path) = swept.path {
            self.scoreboard
                .offer(&(0..self.model.primaries).map(|var| path[self.order.step(var) as usize]).collect_vec())?;
        }
        self.prove_loss(swept.least_loss);
        Ok(())
    }

    /// Reports that whatever beats the incumbent loses `loss` or more.
    fn prove_loss(&self, loss: u64) {
        let (best, relaxation) = (self.scoreboard.best(), &self.relaxation);
        self.scoreboard.prove_at_most(match relaxation.slack(best) {
            Some(slack) if loss <= slack => relaxation.gains.score_within(relaxation.ceiling() - i128::from(loss)),
            _ => best.unwrap_or(i64::MIN),
        });
    }
}
