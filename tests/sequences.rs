//! Ranges, batches, sequences, tables, sheets and guesses.

mod common;

use common::{Folder, run};
use itertools::Itertools;

/// The one solution scores `value`, which may use the parameters `n` and `m`.
fn scoring(value: &str) -> String {
    format!("solve -e 'param n = 1; param m = 1; board 1x1; use stones; maximize stones - 1 + {value}'")
}

fn data(command: &str) -> String {
    let ran = run(&format!("{command} --format data"));
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.out.trim_end().into()
}

#[test]
fn lists_and_bounds_make_their_runs_in_order() {
    for (settings, values) in [
        ("n=4,2,6..7", "41, 21, 61, 71"),
        ("n=1..3 m=1..n", "11, 21, 22, 31, 32, 33"),
        ("N=1..3 m=1..n-1", "21, 31, 32"),
        ("n=1,4 'm=min(n,3),2*n'", "11, 12, 43, 48"),
        ("n=1..3 m=1..4-n --antidiagonals", "11, 12, 21, 13, 22, 31"),
        ("n=2,4 m=5..7 --antidiagonals", "25, 26, 45, 27, 46, 47"),
    ] {
        assert_eq!(data(&format!("{} {settings}", scoring("10 * n + m"))), values, "{settings}");
    }
    assert!(run("solve knights rows=1..2 cols=1..2 --antidiagonals").err.contains("after the first 3 runs"));
}

#[test]
fn bad_runs_are_refused_with_their_cause() {
    for (arguments, says) in [
        ("cols=1..rows rows=1..3", "to its left"),
        ("rows=4-8", "not a 64-bit integer"),
        ("rows=4,", "not a 64-bit integer"),
        ("rows=1,000", "thousands"),
        ("rows=5..4", "empty"),
        ("rows=1..2 cols=3..rows", "empty"),
        ("rows=1..2 ROWS=3", "twice"),
        ("rows=1..2000 cols=1..rows*rows*1000000", "runs in a range"),
        ("rows=-9223372036854775808..9223372036854775807", "runs in a range"),
        ("rows=1..3 --antidiagonals", "two ranges"),
        ("rows=1..3 cols=1..3 --guess", "one range"),
    ] {
        run(&format!("solve knights {arguments}")).assert_refused(&[says]);
    }
    let ran = run("solve queens n=4..5 --format value --guess");
    ran.assert_refused(&["no objective"]);
    assert!(ran.out.is_empty() && !ran.err.contains("guess"), "{ran:?}");
    run("list queens --format latex").assert_refused(&["no table"]);
}

#[test]
fn a_batch_is_read_as_people_save_it() {
    let wide: Vec<u8> = "\u{feff}rows=2\tcols=3\r\nrows=5\tcols=5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "rows=2 cols=3\nrows=5\n",
        "# boards\n\n  COLS = 3, Rows = 2  # small\nrows=5\u{a0}cols=+5",
        "\"rows=2\";\"cols=3\";\r;;\r\"rows=5\";\"cols=5\";\r",
    ];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([wide]) {
        assert_eq!(Folder::new().write("runs", bytes).run("solve knights --batch runs --format value").out, "4\n13\n");
    }
    let batch = |options, text| Folder::new().feed(&format!("solve knights --batch - {options}"), text);
    assert_eq!(batch("cols=1..rows --format data", "rows=2\nrows=3").out, "2, 4, 3, 4, 5\n");
    let ran = batch("--format value", "rows=3\nrows=0\nrows=4");
    assert_eq!((ran.out.as_str(), ran.code), ("5\n\n8\n", 2));
    for (text, says) in [("rows=2\n3 4", ":2:1"), ("rows=1,500", "`500`"), ("rows=2.5", "`2.5`"), ("# none", "no runs")]
    {
        batch("", text).assert_refused(&[says]);
    }
    batch("rows=2", "rows=3").assert_refused(&["twice"]);
    Folder::new().write("runs", "rows=2").run("solve knights --batch runs --svg runs").assert_refused(&["replace"]);
}

#[test]
fn a_formula_needs_no_board_and_agrees_with_a_search() {
    assert_eq!(data("solve knights rows=9999999"), "49999990000001");
    for goal in ["maximize knights", "knights <= 4; maximize 3 * knights - 1", "knights >= 5; minimize 2 * knights"] {
        let puzzle =
            format!("solve -e 'param n=1; param m=1; board n x m; use knights; no attacks; {goal}' n=1..4 m=1..7");
        let values = |engine| run(&format!("{puzzle} --format value --engine {engine}")).out;
        assert_eq!(values("knights"), values("matching"), "{goal}");
    }
    assert_eq!(data("solve knights rows=3 --with 'no knights on b2'"), "4");
}

#[test]
fn a_bfile_has_no_gap() {
    let strip = "count -e 'param n = 1; board 1 x n; use stones'";
    let all_but_four = "solve -e 'param n = 1; board 1 x n; use stones; n != 4; stones >= 2; maximize stones'";
    for (command, lines, says) in [
        ("solve knights rows=1..2 cols=2..3".into(), "1 2,2 3,3 4,4 4", ""),
        ("solve knights rows=1..2 cols=2..3 --offset -1".into(), "-1 2,0 3,1 4,2 4", ""),
        (format!("{strip} n=2 --by '2 * stones + 5'"), "5 1,6 0,7 2,8 0,9 1", ""),
        (format!("{strip} n=1..2 --by '2 * stones'"), "1 1,2 0,3 1,4 1,5 0,6 2,7 0,8 1", ""),
        (format!("{strip} n=1,2,4"), "1 2,2 4", "ends before n=4"),
        (format!("{strip} n=1,2,4 --offset 1"), "1 2,2 4,3 16", ""),
        (format!("{strip} n=1..5 --limit 5"), "1 2,2 4", "ends before n=3"),
        (format!("{all_but_four} n=1..6"), "2 2,3 3", "ends before n=4"),
    ] {
        let ran = run(&format!("{command} --format bfile"));
        assert_eq!(ran.out.lines().join(","), lines, "{command}");
        assert!(ran.err.contains(says) && ran.err.is_empty() == says.is_empty(), "{ran:?}");
    }
    assert_eq!(run(&format!("{all_but_four} n=2..6 --format data")).out, "2, 3\n");
    run(&format!("{strip} --by '1000000000000 * stones' --format data")).assert_refused(&["past the limit"]);
}

#[test]
fn a_range_can_end_at_its_first_limit() {
    let statuses = |option| run(&format!("count queens n=26,27 --time-limit 0.05 --json {option}")).field("status");
    assert_eq!((statuses(""), statuses("--stop-at-limit")), ("unknown,unknown".into(), "unknown".into()));
}

#[test]
fn tables_keep_text_as_text() {
    let latex = run("solve knights rows=1..2 cols=1..rows --format latex").out;
    let expected = "rows \\textbackslash{} cols & 1 & 2 \\\\\n\\hline\n1 & 1 &  \\\\\n2 & 2 & 4 \\\\\n";
    assert_eq!(latex, format!("\\begin{{tabular}}{{rrr}}\n{expected}\\end{{tabular}}\n"));
    let keyed = |format| run(&format!("count queens n=1 --by '(3*queens) % 2 # <b>|_' --format {format}")).out;
    assert_eq!(
        keyed("markdown"),
        "| n | (3\\*queens) % 2 # \\<b\\>\\|\\_ | count |\n|---:|---:|---:|\n| 1 | 1 | 1 |\n"
    );
    assert!(keyed("latex").contains("(3{*}queens) \\% 2 \\# \\textless{}b\\textgreater{}\\textbar{}\\_ &"));
    let solved = run("solve queens n=3..4 --format markdown").out;
    assert_eq!(solved, "| n | status |\n|---:|---|\n| 3 | infeasible |\n| 4 | solved |\n");
    let compared = run("compare knights rows=3..4 --engines knights,matching --format markdown").out;
    let runs = compared.lines().skip(2).take_while(|line| !line.is_empty());
    let cells = runs.map(|line| line.split('|').map(str::trim).skip(1).take(4).join(" ")).join(",");
    assert_eq!(cells, "3 knights optimal 5,3 matching optimal 5,4 knights optimal 8,4 matching optimal 8");
}

#[test]
fn two_keys_split_as_the_listed_solutions_do() {
    let puzzle = "-e 'board 2x3; use kings, knights; no attacks'";
    let solutions = run(&format!("list {puzzle} --json")).objects();
    let key = |solution: &serde_json::Value, key: &str| {
        let pieces = solution["placement"].as_array().unwrap();
        let number = |name: &str| pieces.iter().filter(|piece| piece["piece"] == name).count() as i64;
        match key {
            "kings" => number("king"),
            "kings - 3 * knights" => number("king") - 3 * number("knight"),
            _ => pieces.first().filter(|piece| piece["row"] == 1).map_or(0, |piece| piece["col"].as_i64().unwrap()),
        }
    };
    for keys in ["kings", "kings - 3 * knights", "first-row"].into_iter().permutations(2) {
        let expected = solutions.iter().counts_by(|solution| [key(solution, keys[0]), key(solution, keys[1])]);
        let parts = expected.into_iter().sorted();
        let parts = parts.map(|(value, count)| serde_json::json!({ "value": value, "count": count.to_string() }));
        let ran = run(&format!("count {puzzle} --by '{}' --by '{}' --json", keys[0], keys[1]));
        assert_eq!(ran.object()["by"], serde_json::Value::from_iter(parts), "{keys:?}");
    }
    assert_eq!(data("count -e 'board 1x2; use kings, rooks' --by kings --by rooks"), "1, 2, 1, 2, 2, 0, 1, 0, 0");
    assert_eq!(data("count queens n=6 --up-to-symmetry --by queens --by first-row"), "1");
    run("count queens n=100000 --by queens --by first-row").assert_refused(&["past the limit"]);
    run("count queens --by queens --by queens --by queens").assert_refused(&["two keys at most"]);
    run("count queens --by queens --by queens --shard 1/2").assert_refused(&["one key only"]);
}

#[test]
fn a_range_is_drawn_as_a_sheet() {
    let folder = Folder::new();
    for (command, captions, pieces) in
        [("queens n=3..5", "n=3: infeasible,n=4,n=5", 9), ("knights rows=2 cols=2,5", "cols=2: 4,cols=5: 6", 10)]
    {
        folder.run(&format!("solve {command} --svg sheet.svg"));
        let text = folder.read("sheet.svg");
        let sheet = roxmltree::Document::parse(&text).unwrap();
        let named = |name: &'static str| sheet.descendants().filter(move |node| node.has_tag_name(name));
        assert_eq!(named("text").filter_map(|node| node.text()).join(","), captions);
        assert_eq!(named("use").count(), pieces);
    }
}

fn guess(command: &str) -> String {
    run(&format!("{command} --guess --json")).out.lines().last().unwrap().into()
}

#[test]
fn a_guess_has_the_least_order_and_three_spare_terms() {
    let none = r#"{"status":"no_guess"}"#.to_owned();
    let found = |recurrence, from, spare| {
        format!(r#"{{"status":"conjectured","recurrence":[{recurrence}],"from":{from},"spare":{spare}}}"#)
    };
    for (command, expected) in [
        (scoring("max(n, 3)") + " n=1..13", found(r#""2","-1""#, 5, 7)),
        (scoring("max(n, 3)") + " n=1..9", found(r#""2","-1""#, 5, 3)),
        (scoring("max(n, 3)") + " n=1..8", none.clone()),
        (scoring("max(4 - n, 0)") + " n=0..7", found("", 4, 4)),
        (scoring("n") + " n=96,144,216,324,486,729 --offset 0", found(r#""3/2""#, 1, 4)),
        ("count queens n=1..10".into(), none.clone()),
        ("count queens n=4..4".into(), none),
    ] {
        assert_eq!(guess(&command), expected, "{command}");
    }
}

#[test]
fn a_guess_gives_its_polynomials() {
    for (value, settings, ending) in [
        ("n * (n - 1) * (n - 2) / 6 - 7", "n=-2..9", "a(n) = (n^3 - 3*n^2 + 2*n - 42)/6 for n >= -2\n"),
        (
            "n / 3",
            "n=2..13",
            "n/3 for n >= 2 and n % 3 = 0\n  a(n) = (n - 1)/3 for n >= 2 and n % 3 = 1\n  a(n) = (n - 2)/3 for n >= 2 and n % 3 = 2\n",
        ),
        ("n", "n=1,1,2,3,5,8,13 --offset 1", "a(i) = a(i-1) + a(i-2) for i >= 3\n"),
    ] {
        let ran = run(&format!("{} {settings} --guess", scoring(value)));
        assert!(ran.out.ends_with(ending), "{}", ran.out);
    }
}

/// OEIS A173782.
#[test]
fn the_most_kings_on_a_strip_obey_a_recurrence_of_order_17() {
    let kings = "count -e 'param n = 1; board 8 x (2 * n); use kings; no attacks; maximize kings'";
    let lines = run(&format!("{kings} n=1..38 --guess --json")).objects();
    assert_eq!(lines[37]["count"], "27324231690252981193021583055855");
    let (recurrence, from, spare) = (&lines[38]["recurrence"], &lines[38]["from"], &lines[38]["spare"]);
    assert_eq!([&recurrence[0], &recurrence[16]], ["44", "22500"]);
    assert_eq!((recurrence.as_array().unwrap().len(), from.as_i64(), spare.as_i64()), (17, Some(18), Some(4)));
}
