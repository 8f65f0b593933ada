//! An outside solver's command line. It is run on a temporary file, and never through a shell.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::{Command, ExitStatus, Stdio},
};

use itertools::Itertools;

use super::process;
use crate::{
    error::{Error, ErrorKind, Halt, Run, Stop},
    export::{Answer, Claim, ExportFormat, figures},
    limits,
    run::{Control, platform},
};

const FORMULA: &str = "{}";
const RESULT: &str = "{out}";
const SEED: &str = "{seed}";

/// These print no solution unless they are given a result file, after these words.
const RESULT_OPTIONS: [(&str, &[&str]); 4] =
    [("minisat", &[]), ("cbc", &["solve", "solution"]), ("glpsol", &["-w"]), ("highs", &["--solution_file"])];

/// By convention 10 is satisfiable and 20 is not; clasp and MaxSAT solvers have 30 for an optimum.
const ANSWERED: [i32; 4] = [0, 10, 20, 30];
/// Beside an `UNKNOWN`, these mean that the solver met a limit of its own: clasp has 1 for time and 33 for
/// memory, and CryptoMiniSat has 15.
const GAVE_UP: [i32; 3] = [1, 15, 33];
/// clasp met its time limit after it had found a solution.
const INTERRUPTED: i32 = 11;
/// From GNU `timeout`, whose program is given no time to say anything.
const TIMED_OUT: i32 = 124;

#[derive(Clone)]
pub struct SolverCommand {
    /// What stands before the `=` of a first word `NAME=`.
    pub name: Option<String>,
    /// The format that its placeholder asks for.
    pub format: ExportFormat,
    program: String,
    arguments: Vec<String>,
}

impl SolverCommand {
    pub fn new(command: &str) -> Result<Self, Error> {
        platform::require("processes")?;
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+.".contains(c));
        let (name, command) = command
            .trim_start()
            .split_once('=')
            .filter(|(name, _)| is_name(name))
            .map_or((None, command), |(name, rest)| (Some(name.to_owned()), rest));
        let words = words_of(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            return Err(Error::input("the solver's command is empty or has an unclosed quote")
                .help("write it as \"kissat {}\""));
        };
        let is_asked = |format: &ExportFormat| arguments.iter().any(|word| word.contains(&format!("{{{format}}}")));
        let format = ExportFormat::ALL.iter().copied().filter(is_asked).at_most_one().map_err(|mut formats| {
            Error::input(format!("the command of `{program}` asks for two formats: {}", formats.join(" and ")))
        })?;
        let format = format.unwrap_or(ExportFormat::Cnf);
        let arguments = arguments.iter().map(|word| word.replace(&format!("{{{format}}}"), FORMULA)).collect();
        let mut command = Self { name, format, program: program.clone(), arguments };
        command.add_missing_files();
        Ok(command)
    }

    fn add_missing_files(&mut self) {
        let result_option = RESULT_OPTIONS.iter().find(|(program, _)| *program == self.stem());
        let arguments = &mut self.arguments;
        let mut formulas = arguments.iter_mut().filter(|argument| argument.contains(FORMULA));
        match (formulas.next(), formulas.next()) {
            (None, _) => {
                arguments.insert(arguments.iter().take_while(|word| !word.contains(RESULT)).count(), FORMULA.into())
            }
            (Some(_), Some(second)) => *second = second.replace(FORMULA, RESULT),
            (Some(_), None) => {}
        }
        let has_result = arguments.iter().any(|word| word.contains(RESULT));
        if let Some((_, words)) = result_option.filter(|_| !has_result) {
            arguments.extend(words.iter().chain(&[RESULT]).map(|&word| word.to_owned()));
        }
    }

    /// The program's name, with no folder or extension.
    pub fn stem(&self) -> &str {
        Path::new(&self.program).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&self.program)
    }

    pub fn takes_seed(&self) -> bool {
        self.arguments.iter().any(|word| word.contains(SEED))
    }

    /// Runs the program in full on what `write` writes.
    pub fn run(&self, write: impl FnOnce(&mut dyn Write) -> Run<()>, control: &Control) -> Run<Reply<'_>> {
        let failed = |cause| Error::io("use a temporary folder for the solver", &cause);
        let folder = tempfile::tempdir().map_err(failed)?;
        // Solvers tell the format by the extension.
        let name = format!("formula.{}", self.format.to_string().trim_end_matches("-old"));
        let [formula, result, output, errors] =
            [&name, "result", "output", "errors"].map(|name| folder.path().join(name));
        let mut file = BufWriter::new(File::create(&formula).map_err(failed)?);
        write(&mut file)?;
        file.flush().map_err(failed)?;
        let fill = |word: &String| {
            let word = word.replace(SEED, &control.seed.to_string());
            word.replace(FORMULA, &formula.to_string_lossy()).replace(RESULT, &result.to_string_lossy())
        };
        let log = |path| File::options().create(true).append(true).open(path).map_err(failed);
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(fill)).stdin(Stdio::null()).stdout(log(&output)?).stderr(log(&errors)?);
        let child = command.spawn().map_err(|cause| self.fault(&format!("cannot be started: {cause}")))?;
        let written = || [&result, &output, &errors].iter().flat_map(fs::metadata).map(|file| file.len()).sum::<u64>();
        let not_flooding = || limits::FILE_BYTES.check(written()).map_err(|_| self.fault("prints without end"));
        let status = process::wait(child, &not_flooding, control)?;
        // A solver may have removed its files. That is its fault, and shows as no answer.
        let [output, errors] = [output, errors].map(|path| fs::read(path).unwrap_or_default());
        let log = String::from_utf8_lossy(&output);
        figures::conflicts(&log).inspect(|&conflicts| control.effort.conflicts.add(conflicts));
        figures::nodes(&log).inspect(|&nodes| control.effort.nodes.add(nodes));
        Ok(Reply { command: self, status, text: fs::read(&result).unwrap_or(output), errors })
    }

    pub fn fault(&self, what: &str) -> Error {
        Error::new(ErrorKind::Engine, format!("the solver `{}` {what}", self.program))
    }

    pub fn lie(&self, what: &str) -> Error {
        Error::new(ErrorKind::Rejected, self.fault(what).message())
    }
}

/// How a run of the program ended.
pub struct Reply<'a> {
    command: &'a SolverCommand,
    status: ExitStatus,
    /// Its result file, or else its output.
    text: Vec<u8>,
    errors: Vec<u8>,
}

impl Reply<'_> {
    /// What it wrote, if it ended as a solver does that has an answer.
    pub fn text(&self) -> Option<&str> {
        str::from_utf8(&self.text).ok().filter(|_| self.status.code().is_some_and(|code| ANSWERED.contains(&code)))
    }

    pub fn answer(&self) -> Run<Answer> {
        let answer = Answer::read(&self.text);
        let claim = answer.as_ref().ok().map(|answer| answer.claim);
        let is_expected = |code| match claim {
            _ if ANSWERED.contains(&code) => true,
            Some(Claim::Unknown) => GAVE_UP.contains(&code),
            Some(Claim::Feasible) => code == INTERRUPTED,
            _ => false,
        };
        match self.status.code() {
            Some(TIMED_OUT) => Err(Halt::Stopped(Stop::Exhausted)),
            Some(code) if is_expected(code) => Ok(answer.map_err(|error| self.unusable(&error))?),
            _ => Err(self.crash().into()),
        }
    }

    pub fn unusable(&self, cause: &Error) -> Error {
        self.command.fault(&format!("gave no usable answer: {}", cause.message()))
    }

    fn crash(&self) -> Error {
        let errors = String::from_utf8_lossy(&self.errors);
        let last_words = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let last_words: String = last_words.chars().filter(|c| !c.is_control()).take(200).collect();
        let separator = if last_words.is_empty() { "" } else { ": " };
        self.command.fault(&format!("failed ({}){separator}{last_words}", self.status))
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
