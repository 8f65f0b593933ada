//! The words of the language, for editors.

use serde::Serialize;

use crate::{puzzle::COLOURS, syntax::words};

/// The words that an editor can highlight and complete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The words that start a statement.
    pub statements: Vec<&'static str>,
    /// The other words of rules.
    pub keywords: Vec<&'static str>,
    /// The colours of pieces.
    pub colours: Vec<&'static str>,
    /// The built-in pieces, in the singular and the plural.
    pub pieces: Vec<String>,
}

/// The words of this release's language.
///
/// ```
/// assert!(peaceable::vocabulary().pieces.contains(&"ferzes".into()));
/// ```
pub fn vocabulary() -> Vocabulary {
    Vocabulary {
        statements: words::STATEMENTS.into(),
        keywords: [words::OTHER_KEYWORDS, words::LATER_WORDS].concat(),
        colours: COLOURS.into(),
        pieces: words::built_in_names().flat_map(|name| [name.into(), words::plural(name)]).collect(),
    }
}
