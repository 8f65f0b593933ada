//! The tables of `compare`.

use itertools::Itertools;
use peaceable::{Compared, Report};

/// Columns that a table for people has only where some engine fills them.
const OPTIONAL: [&str; 4] = ["min", "max", "conflicts", "nodes"];

pub struct Layout {
    pub is_csv: bool,
    pub counts: bool,
    /// The parameters that get a column.
    pub params: Vec<String>,
}

impl Layout {
    /// The headers, and a row for each report.
    pub fn lines<'a>(&self, reports: impl Iterator<Item = &'a Report>) -> Vec<Vec<String>> {
        let rows = reports.map(|report| self.cells(report)).collect_vec();
        let is_shown = |at: &usize| {
            self.is_csv
                || *at < self.params.len()
                || !OPTIONAL.contains(&rows[0][*at].0)
                || rows.iter().any(|row| !row[*at].1.is_empty())
        };
        let shown = (0..rows.first().map_or(0, Vec::len)).filter(is_shown).collect_vec();
        let headers = shown.iter().map(|&at| rows[0][at].0.to_owned()).collect();
        [headers]
            .into_iter()
            .chain(rows.iter().map(|row| shown.iter().map(|&at| row[at].1.clone()).collect()))
            .collect()
    }

    /// Each with its header.
    fn cells(&self, report: &Report) -> Vec<(&str, String)> {
        let trial = report.trial.clone().unwrap_or_default();
        let (fastest, slowest) = trial.range().filter(|_| self.is_csv || trial.runs.len() > 1).unzip();
        let mut cells = self.params.iter().map(|name| (name.as_str(), text(report.param(name)))).collect_vec();
        cells.extend([("engine", trial.label.clone()), ("status", report.status.to_string())]);
        cells.push(if self.counts {
            ("count", text(report.count.as_ref()))
        } else {
            ("objective", text(report.objective))
        });
        let sizes = [("variables", text(trial.variables)), ("clauses", text(trial.clauses))];
        let effort = [("conflicts", text(trial.conflicts())), ("nodes", text(trial.nodes()))];
        let note = ("note", text(report.reason.as_ref()));
        if self.is_csv {
            let range = [("seconds_min", text(fastest)), ("seconds_max", text(slowest))];
            cells.push(("seconds", report.seconds().to_string()));
            cells.extend(sizes.into_iter().chain([note]).chain(range).chain(effort));
            cells.push(("par2", trial.par2().to_string()));
        } else {
            cells.extend([
                ("time", report.shown_time()),
                ("min", text(fastest.map(time))),
                ("max", text(slowest.map(time))),
            ]);
            cells.extend(sizes.into_iter().chain(effort).chain([note]));
        }
        cells
    }
}

/// The headers, and a row for each engine over all sizes.
pub fn scores(sizes: &[(i64, Compared)]) -> Vec<Vec<String>> {
    let rows = Compared::scores(sizes).into_iter();
    let rows = rows.map(|score| vec![score.label, score.solved.to_string(), score.runs.to_string(), time(score.par2)]);
    [["engine", "solved", "runs", "PAR-2"].map(String::from).to_vec()].into_iter().chain(rows).collect()
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// As a report shows its own.
fn time(seconds: f64) -> String {
    let mut report = Report::default();
    report.time = std::time::Duration::try_from_secs_f64(seconds).unwrap_or(std::time::Duration::MAX);
    report.shown_time()
}
