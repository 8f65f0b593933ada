//! What a command writes never costs the user a file, and a signal never costs them the result.
#![cfg(unix)]

mod common;

use std::{
    fs,
    os::unix::fs::symlink,
    process::{Child, Command, Stdio},
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Duration,
};

use common::{BINARY, Folder, Ran, finish};
use signal_hook::{
    consts::{SIGHUP, SIGTERM},
    flag::register_conditional_default,
};

const PUZZLE: &str = "use kings; no attacks; kings = 1";
/// It would run for ever, so a refusal shows that the check came first.
const ENDLESS: &str = "peaceable-queens n=40";

/// Starts a line of `sh`, in which `$P` is the binary.
fn start(folder: &Folder, line: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("P", BINARY).env("TMPDIR", folder.path("")).current_dir(folder.path(""));
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn shell(folder: &Folder, line: &str) -> Ran {
    finish(start(folder, line))
}

#[test]
fn no_output_replaces_any_input() {
    let inputs = [
        ("puzzle", PUZZLE),
        ("board", "..\n.."),
        ("regions", "ab\nab"),
        ("numbers", "1 2\n3 4"),
        ("placement", "a1"),
        ("answer", "SAT\n1 -2 -3 -4 0\n"),
    ];
    let folder = Folder::new();
    for (name, text) in inputs {
        folder.write(name, text);
        symlink(name, folder.path(&format!("{name}.soft"))).unwrap();
        fs::hard_link(folder.path(name), folder.path(&format!("{name}.hard"))).unwrap();
    }
    let of_puzzle = ["puzzle", "board", "regions", "numbers"];
    let verbs = [
        "solve --svg",
        "list --svg",
        "draw --svg",
        "explain --svg",
        "compare --svg",
        "export --to lp -o",
        "count --checkpoint",
    ];
    let pairs = verbs.into_iter().flat_map(|verb| of_puzzle.map(|input| (verb, input)));
    let others = [("verify --placement placement --svg", "placement"), ("decode --answer answer --svg", "answer")];
    for (verb, input) in pairs.chain(others) {
        for path in [format!("./{input}"), format!("{input}.soft"), format!("{input}.hard")] {
            let ran = folder.run(&format!("{verb} {path} puzzle --board board --regions regions --numbers numbers"));
            ran.assert_refused(&["would replace", &path]);
        }
    }
    shell(&folder, "$P solve - --board board --svg puzzle < puzzle").assert_refused(&["would replace"]);
    assert!(inputs.iter().all(|(name, text)| folder.read(name) == *text));
}

#[test]
fn a_stream_is_added_to() {
    for (line, written) in [
        ("solve queens --svg /dev/stdout >> log", "</svg>"),
        ("solve queens --svg /dev/stderr 2>> log", "</svg>"),
        ("draw queens --svg /dev/fd/3 3>> log", "</svg>"),
        ("list queens n=4 --svg log >> log", "</svg>"),
        ("export queens --to cnf -o /dev/stdout >> log", "p cnf"),
    ] {
        let folder = Folder::new();
        assert_eq!(shell(folder.write("log", "earlier\n"), &format!("$P {line}")).code, 0, "{line}");
        assert!(folder.read("log").starts_with("earlier\n") && folder.read("log").contains(written), "{line}");
    }
}

#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
    symlink("picture", folder.path("link")).unwrap();
    assert_eq!(folder.run("draw queens --svg link").code, 0);
    assert!(folder.path("link").is_symlink() && folder.read("picture").starts_with("<svg"));
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_search() {
    let folder = Folder::new();
    folder.write("file", "");
    for verb in ["solve", "list", "compare --time-limit 1000000"] {
        for path in ["missing/a.svg", ".", "file/a.svg", "missing/"] {
            folder.run(&format!("{verb} {ENDLESS} --svg {path}")).assert_refused(&["cannot write", path]);
        }
    }
    for path in ["file", "file/deeper"] {
        folder.run(&format!("solve {ENDLESS} --proof {path}")).assert_refused(&["cannot write", path]);
    }
    folder.run(&format!("count {ENDLESS} --checkpoint missing/saved")).assert_refused(&["cannot write"]);
}

#[test]
fn a_checkpoint_and_a_proof_are_no_streams() {
    let folder = Folder::new();
    for line in ["count queens --checkpoint -", "count queens --checkpoint /dev/stdout", "solve queens n=3 --proof -"] {
        folder.run(line).assert_refused(&["needs a f"]);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    shell(&folder, "$P count queens --shard 1/2 --checkpoint both > both").assert_refused(&["needs a file"]);
}

#[test]
fn a_proof_replaces_only_an_older_proof() {
    for name in ["README.txt", "formula.cnf", "proof.drat"] {
        let folder = Folder::new();
        folder.write(name, "mine").run(&format!("solve {ENDLESS} --proof .")).assert_refused(&[name]);
        assert_eq!(folder.read(name), "mine");
    }
    let folder = Folder::new();
    assert_eq!(folder.run("solve queens n=3 --proof proof").code, 1);
    assert_eq!(folder.run("solve zarankiewicz rows=3 --proof proof --svg proof/best.svg").code, 0);
    assert!(folder.read("proof/README.txt").contains("better than 6") && folder.path("proof/best.svg").exists());
    folder.run("solve knights --proof new --svg ./new/README.txt").assert_refused(&["both write"]);
}

/// Finds one king, and then writes its process's number and sleeps.
const SLEEPER: &str = "if [ -e asked ]; then echo $$ > draft; mv draft pid; exec sleep 1000; fi\n\
                       touch asked; echo s SATISFIABLE; echo v 1 -2 -3 0";
const KINGS: &str =
    "solve -e 'board 1x3; use kings; no attacks; maximize kings' --plain --json --solver-cmd 'sh solver.sh {}'";

fn wait_for_the_sleeper(folder: &Folder, child: &mut Child) {
    while !folder.path("pid").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_signal_gives_the_best_board_and_leaves_nothing_behind() {
    // The tests may run under `nohup`. A child inherits a signal that is ignored, but not one that is handled.
    for signal in [SIGHUP, SIGTERM] {
        register_conditional_default(signal, Arc::new(AtomicBool::new(true))).unwrap();
    }
    // The last is how GNU `timeout` ends a command.
    for signals in ["kill -INT $pid", "kill -TERM $pid", "kill -HUP $pid", "kill -TERM $pid; kill -TERM $pid"] {
        let folder = Folder::new();
        let mut child = start(folder.write("solver.sh", SLEEPER), &format!("exec $P {KINGS}"));
        wait_for_the_sleeper(&folder, &mut child);
        shell(&folder, &format!("pid={}; {signals}", child.id()));
        let ran = finish(child);
        assert_eq!((ran.code, ran.field("status").as_str(), ran.field("objective").as_str()), (3, "feasible", "1"));
        assert_ne!(shell(&folder, "kill -0 $(cat pid)").code, 0, "the solver still runs");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "a temporary folder is left");
    }
}

#[test]
fn a_signal_that_is_inherited_as_ignored_stays_so() {
    let folder = Folder::new();
    // Its parent is our binary.
    folder.write("solver.sh", "kill -HUP $PPID; kill -TERM $PPID; echo s UNSATISFIABLE");
    let ran = shell(&folder, &format!("trap '' HUP TERM; exec $P {KINGS}"));
    assert_eq!((ran.code, ran.field("status").as_str()), (1, "infeasible"));
}
