use crate::{Options, Puzzle, Status};

fn drawn(address: &str) -> String {
    let puzzle = Puzzle::parse(address).unwrap_or_else(|error| panic!("{error}"));
    puzzle.givens().styled(crate::Style::Print).to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// pzpr 0.10.1 wrote these addresses, from random boards.
#[test]
fn cells_are_read_as_pzpr_wrote_them() {
    assert_eq!(drawn("http://pzv.jp/p.html?akari/5/3/chbg55b"), "2 . . . . 1 . . . 0 . 0 . 1 .");
    assert_eq!(
        drawn("http://pzv.jp/p.html?nurikabe/5/3/.a6+1e9...-1cd864c+2312"),
        "0 10 6 489 0 0 0 28 13 8 6 4 12 561 2"
    );
    assert_eq!(drawn("http://pzv.jp/p.html?hitori/5/3/.5%3-2v.218....../"), ". 5 . 3 103 . 2 1 8 . . . . . .");
    assert_eq!(drawn("http://pzv.jp/p.html?hitori/1/3/-gg-10"), "16 16 36");
}

#[test]
fn borders_are_read_as_pzpr_wrote_them() {
    let regions = |address| {
        let read = super::read(&crate::source::Source::new("test", address)).unwrap().unwrap();
        (read.regions.unwrap().text().split_whitespace().collect::<String>(), read.params)
    };
    assert_eq!(regions("http://pzv.jp/p.html?norinori/5/3/tr8dv"), ("ABCDDAEFDDGHIIJ".into(), vec![]));
    assert_eq!(
        regions("http://pzv.jp/p.html?starbattle/5/3/1/re8ns"),
        ("ABCCDEBBFGHFFFG".into(), vec![("k".into(), 1)])
    );
}

#[test]
fn every_way_of_writing_an_address_gives_the_same_board() {
    let forms = [
        "https://puzz.link/p?akari/3/1/.h",
        "HTTP://pzv.jp/p.html?lightup/3/1/.h/",
        "puzz.link/p?akari_edit/3/1/.h\n",
        "http://pzv.jp/p.html?m+lightup/3/1/.h",
        "https://pzplus.tck.mn/p.html?type=player&akari_play/3/1/.h&from=mail#top",
        "https://puzz.link/?p=akari/3/1/.h",
    ];
    forms.into_iter().for_each(|address| assert_eq!(drawn(address), "# . .", "{address}"));
}

#[test]
fn a_nurikabe_clue_may_keep_its_size_to_itself() {
    let status = |address| Puzzle::parse(address).unwrap().solve(&Options::new().threads(1)).unwrap().status;
    assert_eq!(status("https://puzz.link/p?nurikabe/3/2/.g1i"), Status::Solved);
    assert_eq!(status("https://puzz.link/p?nurikabe/3/2/.1j"), Status::Infeasible);
}

#[test]
fn a_damaged_address_is_refused_by_name() {
    let faults = [
        ("p", "has no puzzle"),
        ("p?sudoku/4/4/v", "genre `sudoku`"),
        ("p?akari/v:/3/1/i", "`v:` marks this akari as a variant"),
        ("p?akari/3", "ends before its number of rows"),
        ("p?akari/0/3/i", "`0` is no number of columns"),
        ("p?akari/9999999/9999999/i", "past the limit"),
        ("p?akari/3/2/i", "akari address is damaged: it ends before"),
        ("p?akari/3/1/j", "goes on past the end"),
        ("p?akari/3/1/i/i", "goes on past the end"),
        ("p?akari/3/1/fh", "`f` has no meaning"),
        ("p?hitori/2/1/1é", "has no meaning"),
        ("p?nurikabe/2/1/1-1", "nurikabe address is damaged: it ends before"),
        ("p?starbattle/2/2/00", "`00` is no number of stars"),
        ("p?norinori/2/2/0w", "`w` has no meaning"),
    ];
    for (path, cause) in faults {
        let error = Puzzle::parse(&format!("https://puzz.link/{path}")).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
