//! Answers as the solvers print them, whole, cut short and damaged.

use proptest::prelude::*;

use super::*;

const CBC: &str = "Optimal - objective value 3.00000000\n      1 x2          1          3\n";
const GLPSOL: &str = "Problem:    \nStatus:     INTEGER OPTIMAL\nObjective:  obj = 3 (MAXimum)\n\n     1 c1     1     1 \n\n\
    1 x1  *  0  0  1 \n 2 x2  *  1  0  1 \n 3 x3  *  0  0  1 \n\nEnd of output\n";
const GLPSOL_PLAIN: &str = "c Problem:    \nc\ns mip 1 3 o 3\ni 1 1\nj 1 0\nj 2 1\nj 3 0\ne o f\n";
const HIGHS: &str = "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 3\n# Columns 3\n\
    x1 -0\nx2 0.9999999\nx3 1e-12\n";
const HIGHS_SPARSE: &str =
    "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 3\n# Columns -1 sparse\nx2 1 1\n";
const HIGHS_TABLE: &str = "Columns\n Index Status Lower Upper Primal Dual Type Name\n 0 0 1 0 Integer x1\n\
    1 0 1 1 Integer x2\n 2 0 1 -0 Integer x3\n\nModel status: Optimal\n\nObjective value: 3\n";
const SCIP: &str = "solution status: optimal solution found\nobjective value:    3\nx2    1 \t(obj:3)\n";
const SCIP_LOG: &str = "SCIP Status  : solving was interrupted [time limit reached]\nGap : 5 %\n\n\
    objective value: 3\nx2 1 \t(obj:3)\n\nStatistics follow\n";

/// Each has x2 true, and x1 and x3 false.
const SOLVED: &[(&str, Claim, Option<Cost>)] = &[
    ("c hello\ns SATISFIABLE\nv -1 2\nv -3\nv 0\n", Claim::Feasible, None),
    ("\u{feff}v -1 2 -3 0\r\ns SATISFIABLE\r\n", Claim::Feasible, None),
    ("SAT\n-1 2 0\n", Claim::Feasible, None),
    ("s SATISFIABLE\rv -1 2 -3 0\r", Claim::Feasible, None),
    ("v 1 -2 -3 0\no 5\nv -1 2 -3 0\no 2\ns OPTIMUM FOUND\n", Claim::Optimal, Some(Cost::Lost(2))),
    ("s OPTIMUM FOUND\no 2\nv -1 2 -3\n", Claim::Optimal, Some(Cost::Lost(2))),
    ("o 5\nv 100\no 2\ns UNKNOWN\nv 010\n", Claim::Feasible, Some(Cost::Lost(2))),
    ("v x1 -x2 -x3\no -2\nv -x1 x2\nv -x3\no -3\ns OPTIMUM FOUND\n", Claim::Optimal, Some(Cost::Minimised(-3))),
    ("s SATISFIABLE\nv 2 -3 0\n", Claim::Feasible, None),
    ("s SATISFIABLE\nv -1 2 -3 \n", Claim::Feasible, None),
    ("sat\n-1 2 -3 \n", Claim::Feasible, None),
    ("-1 2 -3 0\n", Claim::Feasible, None),
    ("-1 2\n-3 0", Claim::Feasible, None),
    ("o 2\ns OPTIMUM FOUND\nv 0 1 0\n", Claim::Optimal, Some(Cost::Lost(2))),
    ("o 5\nv 10\nv 0\no 2\nv 01\nv 0\ns OPTIMUM FOUND\n", Claim::Optimal, Some(Cost::Lost(2))),
    ("s OPTIMUM FOUND\nv 0 1\nv 0\n", Claim::Optimal, None),
    (SCIP, Claim::Optimal, Some(Cost::Printed(3.0))),
    (SCIP_LOG, Claim::Feasible, Some(Cost::Printed(3.0))),
    ("objective value: 3\nx2 1 (obj:3)\n", Claim::Feasible, Some(Cost::Printed(3.0))),
    ("# Solution for model\n# Objective value = 3\nx1 0\nx2 1\nx3 -0\n", Claim::Feasible, Some(Cost::Printed(3.0))),
    (CBC, Claim::Optimal, Some(Cost::Printed(3.0))),
    ("Stopped on time - objective value 3\n 1 x2 1 3\n", Claim::Feasible, Some(Cost::Printed(3.0))),
    (GLPSOL, Claim::Optimal, Some(Cost::Printed(3.0))),
    (GLPSOL_PLAIN, Claim::Optimal, Some(Cost::Printed(3.0))),
    (HIGHS, Claim::Optimal, Some(Cost::Printed(3.0))),
    (HIGHS_SPARSE, Claim::Optimal, Some(Cost::Printed(3.0))),
    (HIGHS_TABLE, Claim::Optimal, Some(Cost::Printed(3.0))),
];

#[test]
fn every_dialect_gives_its_last_solution() {
    for &(text, claim, cost) in SOLVED {
        let answer = Answer::read(text.as_bytes()).unwrap();
        assert_eq!((answer.claim, answer.cost, answer.values(3)), (claim, cost, vec![false, true, false]), "{text}");
    }
}

#[test]
fn literals_made_of_zeros_and_ones_are_not_bits() {
    let answer = Answer::read(b"s SATISFIABLE\nv 1 10 0\n").unwrap();
    assert_eq!(answer.lits, [Lit::new(0, true), Lit::new(9, true)]);
}

#[test]
fn an_answer_may_be_utf16() {
    let bytes: Vec<u8> = "\u{feff}SAT\r\n-1 2 0\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Answer::read(&bytes).unwrap().values(2), [false, true]);
}

#[test]
fn highs_is_known_to_stop_within_a_gap() {
    let gap = |text: &str| Answer::read(text.as_bytes()).unwrap().gap;
    assert_eq!([HIGHS, HIGHS_TABLE, CBC, SCIP].map(gap), [1e-4, 1e-4, 0.0, 0.0]);
}

#[test]
fn claims_without_a_solution_are_read() {
    for (text, claim) in [
        ("s UNSATISFIABLE\n", Claim::Infeasible),
        ("UNSAT\n", Claim::Infeasible),
        ("Integer infeasible - objective value 1.5\n 1 x2 0.5 0\n", Claim::Infeasible),
        ("Model status\nInfeasible\n\n# Primal solution values\nNone\n", Claim::Infeasible),
        ("c Problem:\ns mip 1 3 n 0\nj 1 0\ne o f\n", Claim::Infeasible),
        ("s UNKNOWN\n", Claim::Unknown),
        ("unsat\n", Claim::Infeasible),
        ("solution status: infeasible\nno solution available\n", Claim::Infeasible),
        ("solution status: time limit reached\nno solution available\n", Claim::Unknown),
        ("c UNKNOWN\nc\nc exit 0\n", Claim::Unknown),
        ("INDET\n", Claim::Unknown),
        (
            "Stopped on time (no integer solution - continuous used) - objective value 1.5\n 1 x2 0.5 0\n",
            Claim::Unknown,
        ),
        ("Model status\nTime limit reached\n\n# Primal solution values\nNone\n", Claim::Unknown),
    ] {
        assert_eq!(Answer::read(text.as_bytes()).unwrap().claim, claim, "{text}");
    }
}

#[test]
fn a_bad_answer_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no solver's status"),
        ("s SATISFIABLE\n", "no values"),
        ("s SATISFIABLE\nv -1 2", "truncated"),
        ("SAT\n-1 2 -", "truncated"),
        ("v -1 2 -3 0\no 2\n", "truncated"),
        ("-1 2 -3\n", "truncated"),
        ("p cnf 2 2\n1 2 0\n-1 0\n", "no solver's status"),
        ("1 2 0\n-1 0\n", "no solver's status"),
        ("s SATISFIABLE\nv 1 0\n\0", "zero byte"),
        (&SCIP[..45], "truncated"),
        (&CBC[..50], "truncated"),
        (&GLPSOL[..130], "truncated"),
        (&GLPSOL_PLAIN[..45], "truncated"),
        (&HIGHS[..86], "truncated"),
        ("s SATISFIABLE\nv 1 two 0\n", "line 2"),
        ("s SATISFIABLE\nv 99999999999 0\n", "line 2"),
        ("s SATISFIABLE\nv 1 -1 0\n", "both values"),
        ("s UNSATISFIABLE\ns SATISFIABLE\nv 1 0\n", "contradict"),
        ("Optimal - objective value 1\n 0 x1 0.5 0\n", "0 or 1"),
    ] {
        let message = Answer::read(text.as_bytes()).unwrap_err().message().to_owned();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #[test]
    fn a_damaged_answer_is_refused_or_consistent(
        (text, _, _) in prop::sample::select(SOLVED),
        cut in any::<[prop::sample::Index; 2]>(),
        noise in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        let [head, tail] = cut.map(|index| index.index(text.len() + 1));
        if let Ok(answer) = Answer::read(&[&text.as_bytes()[..head], &noise, &text.as_bytes()[tail..]].concat()) {
            prop_assert!(answer.lits.iter().all(|&lit| !answer.lits.contains(&!lit)));
            prop_assert!(answer.lits.is_empty() || matches!(answer.claim, Claim::Feasible | Claim::Optimal));
        }
    }
}

#[test]
fn the_last_whole_solution_of_a_flatzinc_solver_counts() {
    let first = "objective = 1;\nplacement = array1d(1..2, [true, false]);\n----------\n";
    let second = "placement = [false,true];\r\nobjective = 2;\r\n----------\r\n==========\r\n%%%mzn-stat: nodes=3\n";
    let read = |text: String| Answer::read(text.as_bytes()).map(|answer| (answer.claim, answer.values(2), answer.cost));
    assert_eq!(
        read(format!("{first}{second}")).unwrap(),
        (Claim::Optimal, vec![false, true], Some(Cost::Printed(2.0)))
    );
    assert_eq!(
        read(format!("{first}{}", &second[..20])).unwrap(),
        (Claim::Feasible, vec![true, false], Some(Cost::Printed(1.0)))
    );
    assert_eq!(read("=====UNKNOWN=====".into()).unwrap().0, Claim::Unknown);
    assert!(read(second[..30].into()).unwrap_err().message().contains("truncated"));
}

#[test]
fn counts_and_statistics_are_found_in_logs() {
    use figures::{ModelCount, conflicts, nodes};
    for log in
        ["s SATISFIABLE\nc s exact arb int 92\n", "s pmc 92", "c d4\ns 92\n", "# solutions \n92\n# END", "c hi\n92\n"]
    {
        assert_eq!(ModelCount::read(log), Some(ModelCount::Exact(92_u8.into())), "{log}");
    }
    assert_eq!(ModelCount::read("c [appmc] done\ns mc 96"), Some(ModelCount::Estimate(96_u8.into())));
    assert!(["s SATISFIABLE\nv 1 0", "SAT\n0", "1 -2 0", ""].iter().all(|log| ModelCount::read(log).is_none()));
    for log in
        ["c conflicts:    12    3.4 per second", "conflicts   : 12   (9 /sec)", "c Conflicts : 12 (Analyzed: 11)"]
    {
        assert_eq!((conflicts(log), nodes(log)), (Some(12), None), "{log}");
    }
    for log in ["%%%mzn-stat: nodes=12", "Enumerated nodes:    12", "  Nodes    12", "Solving Nodes : 12 (total of 13)"]
    {
        assert_eq!((conflicts(log), nodes(log)), (None, Some(12)), "{log}");
    }
}
