//! Holds each folder of `src/` to the folders that `docs/architecture.md` lets it use.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Any folder may use these.
const LEAVES: [&str; 9] = ["bits", "cpu", "run", "engine", "error", "files", "limits", "source", "tally"];
/// Compiled only for tests and fuzzing.
const SCAFFOLDING: [&str; 2] = ["fuzzing", "testing"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// From the rows ``| `folder/` | job | a, b |`` of the page's table.
fn allowed() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let (folder, rest) = line.strip_prefix("| `")?.split_once("/` |")?;
        let uses = rest.split('|').nth(1)?.split([',', ' ']).filter(|name| !name.is_empty());
        Some((folder.to_string(), uses.map(String::from).collect()))
    };
    page.lines().filter_map(row).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.to_string_lossy().ends_with("tests.rs") => Vec::new(),
        Err(_) => vec![path.into()],
    }
}

/// The first segment of every path that starts at the crate's root, outside comments and tests.
fn used(text: &str) -> BTreeSet<String> {
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut names = BTreeSet::<String>::new();
    for path in code.split("crate::").skip(1) {
        names.insert(word(path));
        let mut depth = 0;
        for (at, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => _ = names.insert(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.into_iter().filter(|name| name.starts_with(char::is_lowercase)).collect()
}

#[test]
fn the_scan_finds_nested_and_inline_paths() {
    let text = "use crate::{\n a::{x, y},\n b,\n};\n// crate::d\nfn f() { crate::c::g(1, z) }";
    assert_eq!(used(text), ["a", "b", "c"].map(String::from).into());
}

#[test]
fn folders_use_only_what_they_may() {
    let allowed = allowed();
    for entry in fs::read_dir(root().join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if SCAFFOLDING.contains(&name) || ["lib", "main"].contains(&name) {
            continue;
        }
        assert!(LEAVES.contains(&name) || allowed.contains_key(name), "the architecture page lacks `{name}/`");
        let may_use = |other: &str| {
            other == name || LEAVES.contains(&other) || allowed.get(name).is_some_and(|uses| uses.contains(other))
        };
        for file in sources(&path) {
            for other in used(&fs::read_to_string(&file).unwrap()) {
                assert!(may_use(&other), "{} uses `{other}`", file.display());
            }
        }
    }
}

#[test]
fn no_folders_use_each_other() {
    let mut left = allowed();
    while let Some(lowest) = left.iter().find(|(_, uses)| uses.iter().all(|used| !left.contains_key(used))) {
        left.remove(&lowest.0.clone());
    }
    assert!(left.is_empty(), "there is a cycle among {:?}", left.keys());
}
