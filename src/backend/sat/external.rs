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
    session::{Formula, Query, SatSolver, Verdict},
};
use crate::{
    encode::Sink,
    error::{Error, ErrorKind, Run},
    export::{Answer, Claim, write_dimacs_line},
    limits,
    model::Lit,
    run::Control,
};

const FORMULA: &str = "{}";
const RESULT: &str = "{out}";

pub struct External {
    program: String,
    arguments: Vec<String>,
    formula: Formula,
}

impl External {
    pub fn new(command: &str) -> Result<Self, Error> {
        let words = shlex::split(command).unwrap_or_default();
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
        Ok(Self { program: program.clone(), arguments, formula: Formula::default() })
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
        self.check_exit(status, &fs::read(&errors).map_err(failed)?)?;
        let text = fs::read(&result).or_else(|_| fs::read(&output)).map_err(failed)?;
        Ok(Answer::read(&text).map_err(|error| self.fault(&format!("gave no usable answer: {}", error.message())))?)
    }

    fn check_exit(&self, status: ExitStatus, errors: &[u8]) -> Result<(), Error> {
        // By convention 10 is satisfiable and 20 is not; clasp has 30 for a search that is complete.
        if matches!(status.code(), Some(0 | 10 | 20 | 30)) {
            return Ok(());
        }
        let errors = String::from_utf8_lossy(errors);
        let last_words = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let last_words: String = last_words.chars().filter(|c| !c.is_control()).take(200).collect();
        let separator = if last_words.is_empty() { "" } else { ": " };
        Err(self.fault(&format!("failed ({status}){separator}{last_words}")))
    }

    fn fault(&self, what: &str) -> Error {
        Error::new(ErrorKind::Engine, format!("the solver `{}` {what}", self.program))
    }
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

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Verdict> {
        let assumed = query.assumptions.iter().map(|lit| lit.var() + 1);
        self.formula.variables = assumed.fold(self.formula.variables, usize::max);
        let answer = self.run(query, control)?;
        match answer.claim {
            Claim::Infeasible => Ok(Verdict::Unsatisfiable),
            Claim::Unknown => Err(self.fault("gave up without an answer").into()),
            Claim::Feasible | Claim::Optimal => {
                let values = answer.values(self.formula.variables);
                if !self.clauses(query).all(|clause| clause.iter().any(|lit| lit.holds(&values))) {
                    let message = format!("the solver `{}` gave values that do not satisfy the formula", self.program);
                    return Err(Error::new(ErrorKind::Rejected, message).into());
                }
                Ok(Verdict::Satisfiable(values[..query.wanted].to_vec()))
            }
        }
    }
}
