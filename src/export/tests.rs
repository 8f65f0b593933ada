//! The text of each format, on a model small enough to check by eye.

use super::*;
use crate::{
    error::{ErrorKind, Halt},
    model::{Constraint, Lit, Sum, Term},
};

/// At most one of x1 and x2; the score is 4 + 2·x1 − 3·x3.
fn model() -> Model {
    let terms = vec![Term { lit: Lit::positive(0), weight: 2 }, Term { lit: Lit::new(2, false), weight: 3 }];
    Model {
        constraints: vec![Constraint::AtMostOne(vec![Lit::positive(0), Lit::positive(1)].into())],
        score: Some(Sum { offset: 1, terms }),
        ..Model::free(3)
    }
}

fn text(model: &Model, format: ExportFormat, comments: &[String]) -> Run<String> {
    let (export, mut bytes) = (Export { projection: Projection::First, comments, ..Export::of(model) }, Vec::new());
    export.write(format, &mut bytes, &Control::default())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn each_format_has_its_text() {
    let text = |format| text(&model(), format, &[]).unwrap();
    assert_eq!(text(ExportFormat::Cnf), "c t pmc\nc p show 1 2 3 0\np cnf 3 1\n-1 -2 0\n");
    assert_eq!(text(ExportFormat::Wcnf), "h 3 -3 0\nh -1 -2 0\n2 1 0\n3 -3 0\n");
    assert_eq!(text(ExportFormat::WcnfOld), "p wcnf 3 4 6\n6 3 -3 0\n6 -1 -2 0\n2 1 0\n3 -3 0\n");
    assert_eq!(
        text(ExportFormat::Opb),
        "* #variable= 4 #constraint= 2 * * #equal= 0 intsize= 4\nmin: -2 x1 +3 x3 -4 x4 ;\n-1 x1 -1 x2 >= -1 ;\n+1 x4 >= 1 ;\n"
    );
    assert_eq!(
        text(ExportFormat::Lp),
        "Maximize\n obj: + 2 x1 + 0 x2 - 3 x3 + 4 x4\nSubject To\n c1: + x1 + x2 <= 1\n c2: + x4 >= 1\n\
         Binary\n x1 x2 x3 x4\nEnd\n"
    );
    assert!(
        text(ExportFormat::Mps)
            .contains("\n    x1        obj                 -2\n    x1        c1                   1\n")
    );
}

#[test]
fn comments_stay_short_comments() {
    let comments =
        ["p show 1 0\nEnd\r1 0\u{2028}\0*\\".to_owned(), "é".repeat(500), "a b ".repeat(100), "p cnf 1 1".into()];
    for &format in ExportFormat::ALL {
        let commented = text(&model(), format, &comments).unwrap();
        let longest = if format == ExportFormat::Mps { 80 } else { 254 };
        let is_comment = |line: &&str| matches!(line.as_bytes(), [b'c' | b'*' | b'\\' | b'%', b' ', b'|' | b'>', ..]);
        assert!(commented.lines().all(|line| line.len() <= longest && !line.contains(char::is_control)), "{format}");
        assert!(!commented.contains("cnf 1"), "a proof checker would take that for the header");
        assert!(commented.lines().filter(|line| !is_comment(line)).eq(text(&model(), format, &[]).unwrap().lines()));
    }
}

#[test]
fn a_program_always_has_a_row_and_no_empty_one() {
    let free = Model::free(1);
    assert!(text(&free, ExportFormat::Lp, &[]).unwrap().contains(" obj: + 0 x1\nSubject To\n c1: + x1 >= 0\n"));
    let infeasible = Model { constraints: vec![Constraint::IMPOSSIBLE], ..free };
    assert!(text(&infeasible, ExportFormat::Lp, &[]).unwrap().contains(" c1: + x1 >= 2\n"));
}

#[test]
fn weights_that_a_double_would_round_are_refused_only_where_readers_use_doubles() {
    let score = Sum { offset: 0, terms: vec![Term { lit: Lit::positive(0), weight: (1 << 53) + 1 }] };
    for &format in ExportFormat::ALL {
        let written = text(&Model { score: Some(score.clone()), ..model() }, format, &[]);
        let refused = matches!(written, Err(Halt::Failed(error)) if error.kind() == ErrorKind::Limit);
        assert_eq!(refused, matches!(format, ExportFormat::Lp | ExportFormat::Mps));
    }
}
