//! Comparisons on several puzzles, summed up: scores and plots.

use itertools::Itertools;

use super::{
    Compared, Report,
    comparing::{FINISHED, STOPPED, label},
};
use crate::{
    error::Stop,
    render::{self, Series},
    verbs::compare::Trial,
};

/// How one engine did on several puzzles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// That of its [`Trial`]s.
    pub label: String,
    /// The runs that came to an answer which nothing refutes.
    pub solved: usize,
    /// One for each puzzle and seed, even where the engine does not apply.
    pub runs: usize,
    /// The mean of their seconds, where each that is not solved counts as twice the time limit.
    pub par2: f64,
}

/// Comparisons, each with the size of its puzzle.
type Sizes = [(i64, Compared)];
/// A report of an engine that applies, with its size and its trial.
type Row<'a> = (i64, &'a Report, &'a Trial);

impl Compared {
    /// For each engine that applies to any of the puzzles, the best first.
    pub fn scores(sizes: &[(i64, Self)]) -> Vec<Score> {
        let seeds = reports(sizes).map(|(_, _, trial)| trial.runs.len()).max().unwrap_or(0);
        let score = |(name, own): (&str, Vec<Row>)| {
            let missed = (sizes.len() - own.len()) as f64 * 2.0 * time_limit(sizes);
            Score {
                label: name.into(),
                solved: own.iter().flat_map(|(_, _, trial)| &trial.runs).filter(|run| run.finished).count(),
                runs: sizes.len() * seeds,
                par2: (missed + own.iter().map(|(_, _, trial)| trial.par2()).sum::<f64>()) / sizes.len() as f64,
            }
        };
        by_engine(sizes).map(score).sorted_by(|a, b| a.par2.total_cmp(&b.par2)).collect()
    }

    /// Plots time against size, as an SVG file, with a mark for each time-out. `axis` says what the sizes are.
    pub fn plot(title: &str, axis: &str, sizes: &[(i64, Self)]) -> String {
        let series = |(name, own): (&str, Vec<Row>)| {
            let finished = own.iter().filter(|(_, report, _)| FINISHED.contains(&report.status));
            let is_late = |report: &Report| STOPPED.contains(&report.status) && report.stop == Some(Stop::TimeLimit);
            Series {
                name: name.into(),
                points: finished.map(|(size, report, _)| (*size, report.seconds())).collect(),
                timeouts: own.iter().filter(|(_, report, _)| is_late(report)).map(|(size, ..)| *size).collect(),
            }
        };
        render::plot(title, axis, &by_engine(sizes).map(series).collect_vec(), time_limit(sizes))
    }

    /// Plots how many runs each engine solves within each time, as an SVG file.
    pub fn cactus(title: &str, sizes: &[(i64, Self)]) -> String {
        let times = |(name, own): (&str, Vec<Row>)| {
            let solved = own.iter().flat_map(|(_, _, trial)| &trial.runs).filter(|run| run.finished);
            (name.to_owned(), solved.map(|run| run.time.as_secs_f64()).collect())
        };
        let runs = Self::scores(sizes).first().map_or(0, |score| score.runs);
        render::cactus(title, &by_engine(sizes).map(times).collect_vec(), runs, time_limit(sizes))
    }
}

fn reports(sizes: &Sizes) -> impl Iterator<Item = Row<'_>> {
    let all = sizes.iter().flat_map(|(size, compared)| compared.reports.iter().map(move |report| (*size, report)));
    all.filter_map(|(size, report)| Some((size, report, report.trial.as_ref().filter(|trial| !trial.runs.is_empty())?)))
}

fn by_engine(sizes: &Sizes) -> impl Iterator<Item = (&str, Vec<Row<'_>>)> {
    let names = reports(sizes).map(|(_, report, _)| label(report)).unique();
    names.map(|name| (name, reports(sizes).filter(|(_, report, _)| label(report) == name).collect()))
}

fn time_limit(sizes: &Sizes) -> f64 {
    reports(sizes).map(|(_, _, trial)| trial.time_limit).max().unwrap_or_default().as_secs_f64()
}
