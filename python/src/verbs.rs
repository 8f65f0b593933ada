//! One function for each verb. It takes its own keywords, and starts a job that takes the rest.

use std::path::PathBuf;

use itertools::Itertools;
use peaceable::{Attachment, Error, ErrorKind, ExportFormat, Family, Options, ProofFolder, PuzzleBuilder, Status};
use pyo3::prelude::*;

use crate::{
    arguments::{Word, named},
    errors::Raising,
    job::Job,
    keywords::Keywords,
    values::{Named, Placement, Puzzle, Report, text},
};

/// Clauses become lists in batches of this many, so that Ctrl-C is heard between them.
const CLAUSES_AT_ONCE: usize = 1 << 10;

/// A text with its parameters, and with the texts that are attached to it, each under its keyword.
type Recipe<'py> = (Named, Vec<(String, Bound<'py, PyAny>)>, Vec<(String, Named)>);

fn builder((source, params, attached): Recipe<'_>) -> Raising<PuzzleBuilder> {
    let mut builder = peaceable::Puzzle::from_text(text(&source));
    for (name, value) in params {
        builder = builder.param(&name, named(&name, &value)?);
    }
    for (keyword, source) in &attached {
        let what = match keyword.as_str() {
            "board" => Attachment::Board,
            "regions" => Attachment::Regions,
            "numbers" => Attachment::Numbers,
            _ => Attachment::Statement,
        };
        builder = builder.attach(what, text(source));
    }
    Ok(builder)
}

#[pyfunction]
pub fn build(recipe: Recipe<'_>, keywords: Keywords<'_>) -> Raising<Job> {
    let builder = builder(recipe)?;
    // One thread is named, since asking the system for the number of cores costs more than most puzzles do.
    Job::of(keywords, |options| builder.build_within(&options.clone().threads(1)).map(Puzzle))
}

#[pyfunction]
pub fn solve(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let proof = keywords.take("proof")?.map(|path: PathBuf| ProofFolder::new(&path)).transpose()?;
    Job::of(keywords, move |options| {
        let report = puzzle.0.solve(options)?;
        proof.map(|folder| puzzle.0.prove(&report, &folder, options)).transpose()?;
        Ok(Report::from(report))
    })
}

/// Like `solve`, but it builds no board if a formula gives the optimum.
#[pyfunction]
pub fn optimum(puzzle: Puzzle, keywords: Keywords<'_>) -> Raising<Job> {
    Job::of(keywords, move |options| {
        puzzle.0.solve_by_formula(options)?.map_or_else(|| puzzle.0.solve(options), Ok).map(Report::from)
    })
}

#[pyfunction]
pub fn count(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let selection = keywords.selection_to_count()?;
    Job::of(keywords, move |options| puzzle.0.count(&selection, options).map(Report::from))
}

/// Gives each placement, and then the report on the whole list.
#[pyfunction]
pub fn solutions(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let selection = keywords.selection_to_list()?;
    Job::streaming(keywords, move |options, outlet| {
        let whole = puzzle.0.list(&selection, options, |solution| outlet.send(solution.placement.map(Placement)))?;
        outlet.send(Report::from(whole))
    })
}

#[pyfunction]
pub fn verify(puzzle: Puzzle, placement: Placement, keywords: Keywords<'_>) -> Raising<Job> {
    Job::of(keywords, move |options| puzzle.0.verify(&placement.0, options).map(Report::from))
}

#[pyfunction]
pub fn explain(puzzle: Puzzle, keywords: Keywords<'_>) -> Raising<Job> {
    Job::of(keywords, move |options| puzzle.0.explain(options).map(Report::from))
}

#[pyfunction]
pub fn deduce(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let wanted = keywords.deduce_options()?;
    Job::of(keywords, move |options| puzzle.0.deduce(&wanted, options).map(Report::from))
}

#[pyfunction]
pub fn generate(recipe: Recipe<'_>, mut keywords: Keywords<'_>) -> Raising<Job> {
    let (builder, wanted) = (builder(recipe)?, keywords.generate_options()?);
    Job::of(keywords, move |options| builder.generate(&wanted, options).map(Report::from))
}

#[pyfunction]
pub fn compare(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let (lineup, counts) = (keywords.lineup()?, keywords.take("count")? == Some(true));
    let counted = counts.then(|| keywords.selection()).transpose()?;
    Job::of(keywords, move |options| {
        let compared = puzzle.0.compare(&lineup, counted.as_ref(), options)?;
        let is_blamed = compared.reports.iter().any(|report| report.status == Status::Rejected);
        match compared.verdict {
            Err(disagreement) if disagreement.kind() == ErrorKind::Rejected && !is_blamed => Err(disagreement),
            _ => Ok(compared.reports.into_iter().map(Report::from).collect_vec()),
        }
    })
}

#[pyfunction]
pub fn export(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let format = keywords.take("to")?.map_or(ExportFormat::Cnf, |Word(format)| format);
    let family = keywords.family(PathBuf::new(), format)?;
    Job::of(keywords, move |options| only_text(&family, &puzzle, options))
}

fn only_text(family: &Family, puzzle: &Puzzle, options: &Options) -> Result<String, Error> {
    let [member] = &family.members(&puzzle.0, options)?[..] else {
        return Err(Error::input("a list needs a file for each run").help("give a path such as `q-{amo}.cnf`"));
    };
    let mut bytes = Vec::new();
    family.write_to(member, options, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Gives the manifest, as JSON.
#[pyfunction]
pub fn export_files(puzzles: Vec<Puzzle>, pattern: PathBuf, mut keywords: Keywords<'_>) -> Raising<Job> {
    let format =
        keywords.take("to")?.map(|Word(format)| format).or(ExportFormat::of_path(&pattern)).ok_or_else(|| {
            let help = format!("give `to`, as one of {}", ExportFormat::ALL.iter().join(", "));
            Error::input(format!("the name {} does not tell the format", pattern.display())).help(help)
        })?;
    let mut family = keywords.family(pattern, format)?;
    Job::of(keywords, move |options| {
        let members: Vec<_> =
            puzzles.iter().map(|puzzle| family.members(&puzzle.0, options)).flatten_ok().try_collect()?;
        members.iter().try_for_each(|member| family.claim(member))?;
        let manifest: Vec<_> = members.iter().map(|member| family.write(member, options)).try_collect()?;
        serde_json::to_string(&manifest).map_err(|error| Error::io("write the manifest", &error.into()))
    })
}

/// Gives the clauses of the CNF export, in batches.
#[pyfunction]
pub fn clauses(puzzle: Puzzle, mut keywords: Keywords<'_>) -> Raising<Job> {
    let family = keywords.family(PathBuf::new(), ExportFormat::Cnf)?;
    Job::streaming(keywords, move |options, outlet| {
        let dimacs = only_text(&family, &puzzle, options)?;
        let literals = dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])).map(|line| {
            let numbers = line.split_ascii_whitespace().map(|word| word.parse::<i32>().expect("it is a literal"));
            numbers.take_while(|&literal| literal != 0).collect_vec()
        });
        literals.chunks(CLAUSES_AT_ONCE).into_iter().try_for_each(|batch| outlet.send(batch.collect_vec()))
    })
}

#[pyfunction]
pub fn decode(puzzle: Puzzle, answer: Named, mut keywords: Keywords<'_>) -> Raising<Job> {
    let bound = keywords.take::<Bound<'_, PyAny>>("bound")?.map(|bound| bound.to_string());
    let is_shuffled = keywords.take("shuffle")? == Some(true);
    Job::of(keywords, move |options| {
        let bound = bound.map(|bound| puzzle.0.bound(&bound, options)).transpose()?;
        let decode = if is_shuffled { peaceable::Puzzle::decode_shuffled } else { peaceable::Puzzle::decode };
        decode(&puzzle.0, &text(&answer), bound, options).map(Report::from)
    })
}

#[pyfunction]
pub fn merge(py: Python<'_>, results: Vec<Named>) -> Raising<Report> {
    Ok(py.detach(|| peaceable::merge(&results.iter().map(text).collect_vec()))?.into())
}
