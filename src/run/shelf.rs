//! Where an engine may leave half-done work for a later run. Nothing that is lost from it changes an answer.

use std::{
    any::Any,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use super::threads::lock;

/// Its clones are the same shelf.
#[derive(Clone, Default)]
pub struct Shelf {
    /// For the next run in this process.
    last: Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>,
    /// The engine that expects to go on with that.
    heir: Arc<Mutex<Option<&'static str>>>,
    /// For a run that resumes a checkpoint. It is made when it is first needed.
    folder: Option<PathBuf>,
}

impl Shelf {
    /// It holds nothing of the runs before.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// What was put last, if it has this type.
    pub fn last<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        lock(&self.last).clone()?.downcast().ok()
    }

    pub fn put(&self, work: impl Any + Send + Sync, heir: Option<&'static str>) {
        *lock(&self.last) = Some(Arc::new(work));
        *lock(&self.heir) = heir;
    }

    pub fn take_heir(&self) -> Option<&'static str> {
        lock(&self.heir).take()
    }
}
