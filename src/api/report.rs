//! The result of one run of any verb, as JSON and as a line for people.

use std::{fmt, time::Duration};

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;

use super::{Breach, CellCount, Count, Forced, Part, Placement, Position, Puzzle, Status};
use crate::{
    error::Stop,
    run::platform::Instant,
    verbs::{compare::Trial, explain::Culprit},
};

/// The result of one run. It serialises as the command line's JSON, and displays as its line of summary.
///
/// ```
/// use peaceable::{Options, Puzzle, Selection};
///
/// let rooks = Puzzle::parse("board 3x3; use rooks; no attacks; rooks = 3")?;
/// let report = rooks.count(&Selection::new(), &Options::new())?;
/// assert!(report.to_string().starts_with("counted: 6 solutions"));
/// assert_eq!(serde_json::to_value(&report)?["count"], "6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Report {
    /// What the run came to.
    pub status: Status,
    /// The puzzle's parameters.
    pub params: Vec<(String, i64)>,
    /// The board's rows and columns.
    pub board: Option<(usize, usize)>,
    /// The board's layers, if it has three sizes.
    pub layers: Option<usize>,
    /// Of the placement, or of the counted solutions.
    pub objective: Option<i64>,
    /// No solution is better than this.
    pub bound: Option<i64>,
    /// Of solutions, or of classes.
    pub count: Option<Count>,
    /// Whether some solutions were taken as one class.
    pub counts_classes: bool,
    /// A verified solution. From `verify` it is the placement that was checked, and is left out of the JSON.
    /// So are the forced pieces that `deduce` gives, unless they are the one solution.
    pub placement: Option<Placement>,
    /// The engine that did most for the result.
    pub engine: Option<String>,
    /// How long the run took.
    pub time: Duration,
    /// The parts of a count that is split, in rising order of the key.
    pub by: Option<Vec<Part>>,
    /// Why our own run was stopped.
    pub stop: Option<Stop>,
    /// Why it is not finished, or does not apply, in words.
    pub reason: Option<String>,
    /// How much of a stopped count is done, from 0 to 1.
    pub share_done: Option<f64>,
    /// An estimate of the time that the rest of that count would take.
    pub time_left: Option<Duration>,
    /// From `verify`: the statements that the placement breaks.
    pub broken: Option<Vec<Breach>>,
    /// From `explain`: statements that cannot hold together, none of them spare.
    pub conflict: Option<Vec<Culprit>>,
    /// From `deduce`: the cells that are proved to be the same in every solution.
    pub forced: Option<Vec<Forced>>,
    /// From `deduce`, if asked for: how often each piece stands on each cell.
    pub cells: Option<Vec<CellCount>>,
    /// From `deduce`, if asked for: the numbers, holes and given pieces that can each go.
    pub spare: Option<Vec<Position>>,
    /// From `generate`: the whole text of the new puzzle.
    pub puzzle: Option<String>,
    /// From `generate`: the least depth of look-ahead that solves it, where 3 stands for 3 or more.
    pub depth: Option<u32>,
    /// From `compare`: how the engine was run.
    pub trial: Option<Trial>,
    pub(super) shard: Option<Value>,
}

impl Report {
    /// A report on `puzzle`, of a run that began at `started` and ends now.
    pub(super) fn new(status: Status, puzzle: &Puzzle, started: Instant) -> Self {
        let (params, board) = (puzzle.params().into(), Some((puzzle.rows(), puzzle.cols())));
        Self { status, params, board, layers: puzzle.layers(), time: started.elapsed(), ..Self::default() }
    }

    pub(super) fn by_engine(self, engine: &str) -> Self {
        Self { engine: Some(engine.into()), ..self }
    }

    pub(super) fn stopped(self, stop: Stop) -> Self {
        Self { stop: Some(stop), reason: Some(stop.to_string()), ..self }
    }

    /// The value of a parameter, by its name in any case.
    pub fn param(&self, name: &str) -> Option<i64> {
        value_of(&self.params, name)
    }

    /// The result in a word or two, for a caption or a matrix. An open optimum is the range that it lies in.
    pub(super) fn in_brief(&self) -> String {
        match (self.status, &self.count, self.objective, self.bound) {
            (Status::Counted, Some(count), ..) => count.to_string(),
            (Status::AtLeast, Some(count), ..) => format!("at least {count}"),
            (Status::Optimal, _, Some(objective), _) => objective.to_string(),
            (Status::Feasible, _, Some(best), Some(bound)) => format!("{}..{}", best.min(bound), best.max(bound)),
            (Status::Feasible, _, Some(best), None) => format!("{best} (not proved)"),
            (status, ..) => status.to_string(),
        }
    }

    /// The time as JSON has it, to a microsecond.
    pub fn seconds(&self) -> f64 {
        self.time.as_micros() as f64 / 1e6
    }

    /// The time as the summary has it: `0.2 ms` or `1.50 s`.
    pub fn shown_time(&self) -> String {
        let seconds = self.seconds();
        if seconds < 1.0 { format!("{:.1} ms", 1e3 * seconds) } else { format!("{seconds:.2} s") }
    }

    fn counted_things(&self, count: &Count) -> String {
        let optimal = if self.objective.is_some() { "optimal " } else { "" };
        match (self.counts_classes, count.to_u128() == Some(1)) {
            (false, true) => format!("1 {optimal}solution"),
            (false, false) => format!("{count} {optimal}solutions"),
            (true, true) => format!("1 class of {optimal}solutions"),
            (true, false) => format!("{count} classes of {optimal}solutions"),
        }
    }
}

pub(super) fn value_of(params: &[(impl AsRef<str>, i64)], name: &str) -> Option<i64> {
    params.iter().find(|param| param.0.as_ref().to_lowercase() == name.to_lowercase()).map(|param| param.1)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = [
            self.count.as_ref().map(|count| self.counted_things(count)),
            self.objective.map(|objective| format!("objective {objective}")),
            self.bound.filter(|_| self.status != Status::Optimal).map(|bound| format!("bound {bound}")),
            self.forced.as_ref().filter(|_| self.status != Status::Unique).map(|cells| counted(cells, "forced cell")),
            self.spare.as_ref().map(|clues| counted(clues, "spare clue")),
            self.depth.map(|depth| format!("look-ahead of depth {depth}{}", if depth > 2 { " or more" } else { "" })),
            self.reason.clone(),
            // Rounded down, so that an unfinished count is never at 100%.
            self.share_done.map(|share| format!("{:.1}% done", (1000.0 * share).floor() / 10.0)),
            self.time_left.map(|left| format!("about {} left", roughly(left))),
        ];
        let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let separator = match self.status {
            _ if details.is_empty() => "",
            Status::AtLeast => " ",
            _ => ": ",
        };
        let engine = self.engine.as_ref().map_or(String::new(), |engine| format!("{engine}, "));
        write!(f, "{}{separator}{details} ({engine}{})", self.status.to_string().replace('_', " "), self.shown_time())
    }
}

fn counted<T>(things: &[T], name: &str) -> String {
    match things.len() {
        0 => format!("no {name}"),
        1 => format!("1 {name}"),
        count => format!("{count} {name}s"),
    }
}

/// In the largest unit of which there are two or more.
fn roughly(time: Duration) -> String {
    let units = [("years", 365 * 86_400), ("days", 86_400), ("hours", 3600), ("minutes", 60)];
    let (unit, size) = units.into_iter().find(|(_, size)| time.as_secs() >= 2 * size).unwrap_or(("s", 1));
    format!("{:.0} {unit}", (time.as_secs_f64() / size as f64).max(1.0))
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Params<'a>(&'a [(String, i64)]);
        impl Serialize for Params<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
            }
        }
        #[derive(Serialize)]
        struct BoardSize {
            #[serde(skip_serializing_if = "Option::is_none")]
            layers: Option<usize>,
            rows: usize,
            cols: usize,
        }
        fn field<M: SerializeMap>(map: &mut M, name: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
            value.map_or(Ok(()), |value| map.serialize_entry(name, &value))
        }
        let mut object = serializer.serialize_map(None)?;
        let map = &mut object;
        field(map, "status", Some(self.status))?;
        field(map, "params", Some(Params(&self.params)))?;
        field(map, "board", self.board.map(|(rows, cols)| BoardSize { layers: self.layers, rows, cols }))?;
        field(map, "objective", self.objective)?;
        field(map, "bound", self.bound)?;
        field(map, "count", self.count.as_ref())?;
        let is_solution = self.broken.is_none() && (self.forced.is_none() || self.status == Status::Unique);
        field(map, "placement", self.placement.as_ref().filter(|_| is_solution))?;
        field(map, "engine", self.engine.as_ref())?;
        field(map, "seconds", Some(self.seconds()))?;
        field(map, "by", self.by.as_ref())?;
        field(map, "reason", self.reason.as_ref())?;
        field(map, "share_done", self.share_done)?;
        field(map, "seconds_left", self.time_left.map(|left| left.as_secs_f64()))?;
        field(map, "broken", self.broken.as_ref())?;
        field(map, "conflict", self.conflict.as_ref())?;
        field(map, "forced", self.forced.as_ref())?;
        field(map, "cells", self.cells.as_ref())?;
        field(map, "spare", self.spare.as_ref())?;
        field(map, "puzzle", self.puzzle.as_ref())?;
        field(map, "depth", self.depth)?;
        field(map, "shard", self.shard.as_ref())?;
        if let Some(trial) = &self.trial {
            field(map, "amo", trial.amo.map(|amo| amo.to_string()))?;
            field(map, "cardinality", trial.cardinality.map(|cardinality| cardinality.to_string()))?;
            field(map, "clauses", trial.clauses)?;
            field(map, "plain", trial.plain)?;
            field(map, "variables", trial.variables)?;
            let range = trial.range().filter(|_| trial.runs.len() > 1);
            field(map, "label", Some(&trial.label))?;
            field(map, "conflicts", trial.conflicts())?;
            field(map, "nodes", trial.nodes())?;
            field(map, "par2", trial.runs.first().map(|_| trial.par2()))?;
            field(map, "seconds_min", range.map(|range| range.0))?;
            field(map, "seconds_max", range.map(|range| range.1))?;
            field(map, "runs", range.map(|_| &trial.runs))?;
        }
        object.end()
    }
}
