//! Any program that reads DIMACS, started anew for each query and never through a shell.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::{Command, ExitStatus, Stdio},
    slice,
};

use super::{
    process,
    session::{Cnf, Query, SatSolver, Satisfiability},
};
use crate::{
    encode::Sink,
    error::{Error, ErrorKind, Halt, Run, Stop},
    export::{Answer, Claim, write_dimacs_line},
    limits,
    model::Lit,
    run::{Control, platform},
};

const FORMULA: &str = "{}";
const RESULT: &str = "{out}";

/// By convention 10 is satisfiable and 20 is not; clasp has 30 for a search that is complete.
const ANSWERED: [i32; 4] = [0, 10, 20, 30];
/// Beside an `UNKNOWN`, these mean that the solver met a limit of its own: clasp has 1 for time and 33 for
/// memory, and CryptoMiniSat has 15.
const GAVE_UP: [i32; 3] = [1, 15, 33];
/// From GNU `timeout`, whose program is given no time to say anything.
const TIMED_OUT: i32 = 124;

pub struct External {
    program: String,
    arguments: Vec<String>,
    formula: Cnf,
}

impl External {
    pub fn new(command: &str) -> Result<Self, Error> {
        platform::require("processes")?;
        let words = words_of(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            return Err(Error::input("the solver's command is empty or has an unclosed quote")
                .help("write it as \"kissat {}\""));
        };
        let mut arguments = arguments.to_vec();
        let mut formulas = arguments.iter_mut().filter(|argument| argument.contains(FORMULA));
        match (formulas.next(), formulas.next()) {
            (None, _) => {
                arguments.insert(arguments.iter().take_while(|word| !word.contains(RESULT)).count(), FORMULA.into())
            }
            (Some(_), Some(second)) => *second = second.replace(FORMULA, RESULT),
            (Some(_), None) => {}
        }
        // minisat prints no solution unless it is given a result file.
        let is_minisat = Path::new(program).file_stem().is_some_and(|name| name == "minisat");
        if is_minisat && arguments.last().is_some_and(|last| last == FORMULA) {
            arguments.push(RESULT.into());
        }
        Ok(Self { program: program.clone(), arguments, formula: Cnf::default() })
    }

    /// The stored clauses, then the assumptions as units.
    fn clauses<'a>(&'a self, query: &'a Query) -> impl Iterator<Item = &'a [Lit]> {
        self.formula.clauses(0).chain(query.assumptions.iter().map(slice::from_ref))
    }

    fn write_formula(&self, path: &Path, query: &Query, control: &Control) -> Run<()> {
        let failed = |cause| Error::io("write the formula for the solver", &cause);
        let mut out = BufWriter::new(File::create(path).map_err(failed)?);
        let clauses = self.formula.clause_count() + query.assumptions.len();
        writeln!(out, "p cnf {} {clauses}", self.formula.variables).map_err(failed)?;
        for clause in self.clauses(query) {
            control.check()?;
            write_dimacs_line(&mut out, "", clause.iter().map(|lit| lit.dimacs())).map_err(failed)?;
        }
        Ok(out.flush().map_err(failed)?)
    }

    /// Runs the program in full, and reads its result file or else its output.
    fn run(&self, query: &Query, control: &Control) -> Run<Answer> {
        let failed = |cause| Error::io("use a temporary folder for the solver", &cause);
        let folder = tempfile::tempdir().map_err(failed)?;
        let [formula, result, output, errors] =
            ["formula.cnf", "result", "output", "errors"].map(|name| folder.path().join(name));
        self.write_formula(&formula, query, control)?;
        let fill = |word: &String| {
            word.replace(FORMULA, &formula.to_string_lossy()).replace(RESULT, &result.to_string_lossy())
        };
        let log = |path| File::options().create(true).append(true).open(path).map_err(failed);
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(fill)).stdin(Stdio::null()).stdout(log(&output)?).stderr(log(&errors)?);
        let child = command.spawn().map_err(|cause| self.fault(&format!("cannot be started: {cause}")))?;
        let written = || [&result, &output, &errors].iter().flat_map(fs::metadata).map(|file| file.len()).sum::<u64>();
        let not_flooding = || limits::FILE_BYTES.check(written()).map_err(|_| self.fault("prints without end"));
        let status = process::wait(child, &not_flooding, control)?;
        let answer = Answer::read(&fs::read(&result).or_else(|_| fs::read(&output)).map_err(failed)?);
        let is_unknown = answer.as_ref().is_ok_and(|answer| answer.claim == Claim::Unknown);
        match status.code() {
            Some(TIMED_OUT) => Err(Halt::Stopped(Stop::Exhausted)),
            Some(code) if ANSWERED.contains(&code) || is_unknown && GAVE_UP.contains(&code) => {
                Ok(answer.map_err(|error| self.fault(&format!("gave no usable answer: {}", error.message())))?)
            }
            _ => Err(self.crash(status, &fs::read(&errors).map_err(failed)?).into()),
        }
    }

    fn crash(&self, status: ExitStatus, errors: &[u8]) -> Error {
        let errors = String::from_utf8_lossy(errors);
        let last_words = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let last_words: String = last_words.chars().filter(|c| !c.is_control()).take(200).collect();
        let separator = if last_words.is_empty() { "" } else { ": " };
        self.fault(&format!("failed ({status}){separator}{last_words}"))
    }

    fn fault(&self, what: &str) -> Error {
        Error::new(ErrorKind::Engine, format!("the solver `{}` {what}", self.program))
    }
}

/// Splits as a shell does, except that a backslash is mostly part of a path. On Windows it always is.
fn words_of(command: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so one stands in for each backslash that `shlex` is not to see.
    let escapes = |rest: &str| !cfg!(windows) && rest.starts_with([' ', '\'', '"', '$']);
    let hidden: String = command
        .char_indices()
        .map(|(at, character)| if character == '\\' && !escapes(&command[at + 1..]) { '\0' } else { character })
        .collect();
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl Sink for External {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        self.formula.push(clause);
        Ok(())
    }
}

impl SatSolver for External {
    fn reserve(&mut self, variables: usize) {
        self.formula.variables = variables;
    }

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability> {
        let assumed = query.assumptions.iter().map(|lit| lit.var() + 1);
        self.formula.variables = assumed.fold(self.formula.variables, usize::max);
        let answer = self.run(query, control)?;
        match answer.claim {
            Claim::Infeasible => Ok(Satisfiability::Unsatisfiable),
            Claim::Unknown => Err(Halt::Stopped(Stop::Exhausted)),
            Claim::Feasible | Claim::Optimal => {
                let values = answer.values(self.formula.variables);
                if !self.clauses(query).all(|clause| clause.iter().any(|lit| lit.holds(&values))) {
                    let message = format!("the solver `{}` gave values that do not satisfy the formula", self.program);
                    return Err(Error::new(ErrorKind::Rejected, message).into());
                }
                Ok(Satisfiability::Satisfiable(values[..query.wanted].to_vec()))
            }
        }
    }
}
