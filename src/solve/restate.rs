pub use crate::analysis::as_armies;
