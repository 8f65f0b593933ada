//! `export`: the model for another solver, or a family of them.

use std::{
    ops::ControlFlow::{Break, Continue},
    path::{Path, PathBuf},
    time::Duration,
};

use itertools::Itertools;
use peaceable::{Error, ExportFormat, ExportOptions, Family, Member, Options};

use super::{
    console::{Console, Exit},
    input::{PuzzleArguments, PuzzleInput},
    origin::origin,
    progress::Spinner,
    running::{EncodingLists, LimitArguments, parsed},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable export rooks n=12 k=3 -o rooks.cnf
  peaceable export knights --bound 33 --plain --break-symmetry --to cnf | cadical
  peaceable export zarankiewicz rows=6 --annotate -o z6.lp
  peaceable export queens n=20..30 --amo all -o 'q{n}-{amo}.cnf.xz' --json
  peaceable export zarankiewicz rows=4..9 --bound 'optimum + 1' -o 'z{rows}.cnf'")]
pub struct Arguments {
    /// cnf, wcnf, wcnf-old, opb, lp, mps or fzn [default: the extension of FILE; cnf on standard output]
    #[arg(long, value_name = "FORMAT", value_parser = parsed::<ExportFormat>)]
    to: Option<ExportFormat>,
    /// Parameters, amo, cardinality, bound and seed are filled in, in braces; .gz and .xz compress [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only solutions whose objective is E or better, as in 33 or 'optimum + 1'; CNF needs this if there is an objective; repeatable
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    bound: Vec<String>,
    #[command(flatten)]
    form: FormArguments,
    /// Put a CNF's projection on one line after the clauses, as Ganak needs it
    #[arg(long)]
    projection_last: bool,
    /// Print a manifest: each file's name, parameters, sizes and checksum
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encodings: EncodingLists,
    /// The engine that finds the optimum for --bound
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    limits: LimitArguments,
}

/// The form of an export. `decode` takes the same arguments.
#[derive(clap::Args)]
pub struct FormArguments {
    /// Only one solution of each class under the rotations and reflections that keep the puzzle
    #[arg(long)]
    pub break_symmetry: bool,
    /// The formula that the SAT engine is given, with its implied constraints and symmetry breaking
    #[arg(long, conflicts_with_all = ["break_symmetry", "plain"])]
    pub as_solved: bool,
    /// Comments that tie clauses and rows to their statements, and say what each variable means
    #[arg(long)]
    pub annotate: bool,
    /// Variables and clauses in an order that --seed picks
    #[arg(long)]
    pub shuffle: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let path = self.output.as_deref().filter(|&path| path != "-");
        let (format, input) = (self.format(path)?, self.puzzle.read()?);
        self.warn_of_idle(format, console)?;
        let (amo, cardinality) = self.encodings.get()?;
        let is_family = input.batch.runs().len().max(self.bound.len()).max(amo.len()).max(cardinality.len()) > 1;
        match path {
            None if is_family || self.json => {
                let message =
                    if is_family { "a range or a list needs a file for each run" } else { "`--json` needs a file" };
                return Err(Error::input(message).help("name them as in `-o 'q{n}-{amo}.cnf'`"));
            }
            Some(path) if !path.to_string_lossy().contains('{') => drop(input.paths.destination("--output", path)?),
            _ => {}
        }
        let FormArguments { break_symmetry, as_solved, annotate, shuffle } = self.form;
        let what = ExportOptions::new(format).break_symmetry(break_symmetry).projection_last(self.projection_last);
        let what = what.as_solved(as_solved).annotate(annotate).shuffle(shuffle);
        let mut family = Family::new(path.unwrap_or(Path::new("-")), what).bounds(&self.bound);
        family = family.amo(&amo).cardinality(&cardinality);
        let (members, mut exit) = self.plan(&mut family, &input, console)?;
        for member in &members {
            // The puzzle of a single file has been read on the same clock.
            console.time_spent = if is_family { Duration::ZERO } else { console.time_spent };
            let origin = origin("export", &self.puzzle, &input, &member.puzzle, self.options_as_words(format, member));
            let options = self.options(console).origin(origin);
            let written = match path {
                None => family.write_to(member, &options, &mut console.out),
                Some(_) => {
                    family.write(member, &options).and_then(|file| if self.json { console.json(&file) } else { Ok(()) })
                }
            };
            exit = exit.max(written.map_or_else(|error| console.fail(&error), |()| Exit::Done));
            if console.cancel.is_cancelled() || input.stops_at_limit && exit == Exit::Stopped {
                break;
            }
        }
        Ok(exit)
    }

    /// Every file is named before any is written, so that a clash of names costs none.
    fn plan(
        &self,
        family: &mut Family,
        input: &PuzzleInput,
        console: &mut Console,
    ) -> Result<(Vec<Member>, Exit), Error> {
        let (mut members, mut claimed) = (Vec::new(), Ok(()));
        let exit = input.until_break(&self.limits, false, console, |console, _, puzzle| {
            let (puzzle, options) = (puzzle?, self.options(console));
            let own = Spinner::during(self.limits.verbose, options, |options| family.members(&puzzle, &options))?;
            claimed = own.iter().try_for_each(|member| {
                input.paths.refuse_input("--output", &member.file).and_then(|()| family.claim(member))
            });
            members.extend(own);
            Ok(if claimed.is_ok() { Continue(Exit::Done) } else { Break(Exit::BadInput) })
        })?;
        claimed.map(|()| (members, exit))
    }

    fn options(&self, console: &Console) -> Options {
        self.engine.iter().fold(self.limits.options(console), Options::engine)
    }

    fn warn_of_idle(&self, format: ExportFormat, console: &mut Console) -> Result<(), Error> {
        self.limits.check_one_solver()?;
        self.options(console).ignored()?;
        if !self.bound.iter().any(|bound| bound.to_lowercase().contains("optimum")) {
            let used: &[_] = if self.form.shuffle { &["--plain", "--seed"] } else { &["--plain"] };
            self.limits.warn_of_no_engine("export", self.engine.is_some(), used, console);
        }
        if !format.has_clauses() {
            let EncodingLists { amo, cardinality } = &self.encodings;
            let given = [("--amo", !amo.is_empty()), ("--cardinality", !cardinality.is_empty())];
            console.warn_of_idle(&format!("{format} has no clauses"), &given);
        }
        let is_idle = self.projection_last && format != ExportFormat::Cnf;
        console.warn_of_idle("only CNF has a projection", &[("--projection-last", is_idle)]);
        Ok(())
    }

    fn format(&self, path: Option<&Path>) -> Result<ExportFormat, Error> {
        match (self.to, path) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(ExportFormat::Cnf),
            (None, Some(path)) => ExportFormat::of_path(path).ok_or_else(|| {
                let help = format!("add `--to FORMAT`, with one of {}", ExportFormat::ALL.iter().join(", "));
                Error::input(format!("the name {} does not tell the format", path.display())).help(help)
            }),
        }
    }

    /// The options that the bytes depend on. The file's name is not among them.
    fn options_as_words(&self, format: ExportFormat, member: &Member) -> impl Iterator<Item = String> {
        let flag = |name: &str, is_given: bool| is_given.then(|| name.to_owned());
        let options = [
            Some(format!("--to {format}")),
            member.bound.map(|bound| format!("--bound {bound}")),
            flag("--plain", self.limits.plain),
            flag("--as-solved", self.form.as_solved),
            flag("--break-symmetry", self.form.break_symmetry),
            flag("--projection-last", self.projection_last),
            flag("--annotate", self.form.annotate),
            self.form.shuffle.then(|| format!("--shuffle --seed {}", self.limits.seed.unwrap_or(0))),
            self.encodings.amo.first().map(|_| format!("--amo {}", member.amo)),
            self.encodings.cardinality.first().map(|_| format!("--cardinality {}", member.cardinality)),
        ];
        options.into_iter().flatten()
    }
}
