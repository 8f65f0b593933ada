//! A call of the library on a thread of its own, which never touches Python.
//!
//! The caller waits in short spells with the GIL released, and between them Python can hear Ctrl-C and show progress.

use std::{
    any::Any,
    iter, mem, process,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use peaceable::{CancelToken, Error, Options, Progress};
use pyo3::{IntoPyObjectExt, exceptions::PySystemExit, prelude::*};

use crate::{
    errors::{Raising, exception},
    keywords::Keywords,
};

/// How far a job may run ahead of its caller.
const WAITING_ITEMS: usize = 256;
/// What the command's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// A result, which becomes an object on the caller's thread.
type Item = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;
/// The share done, the solutions found, the best objective and its bound.
type Figures = (Option<f64>, Option<u64>, Option<i64>, Option<i64>);

/// Work under way. Dropping it stops the work.
#[pyclass(frozen, weakref, module = "peaceable._native")]
pub struct Job {
    cancel: CancelToken,
    news: Arc<Mutex<News>>,
    worker: Mutex<Option<Worker>>,
    /// A forked child inherits the job, but not its thread.
    process: u32,
}

struct Worker {
    items: Receiver<Item>,
    thread: JoinHandle<Result<(), Error>>,
}

/// Where a job puts its results.
pub struct Outlet(SyncSender<Item>);

impl Outlet {
    /// Waits for room, and fails once the job is stopped.
    pub fn send(&self, item: impl for<'py> IntoPyObject<'py> + Send + 'static) -> Result<(), Error> {
        self.0.send(Box::new(|py| item.into_py_any(py))).map_err(|_| Error::input("the job is stopped"))
    }
}

impl Job {
    /// Starts work with one result. What is left of `keywords` must be options.
    pub fn of<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        keywords: Keywords<'_>,
        work: impl FnOnce(&Options) -> Result<T, Error> + Send + 'static,
    ) -> Raising<Self> {
        Self::streaming(keywords, |options, outlet| outlet.send(work(options)?))
    }

    /// Starts work with any number of results.
    pub fn streaming(
        mut keywords: Keywords<'_>,
        work: impl FnOnce(&Options, &Outlet) -> Result<(), Error> + Send + 'static,
    ) -> Raising<Self> {
        let (cancel, news) = (CancelToken::new(), Arc::<Mutex<News>>::default());
        let heard = news.clone();
        let options = keywords.options()?.cancel_token(cancel.clone()).on_progress(move |new| lock(&heard).hear(new));
        keywords.refuse_rest()?;
        let (sender, items) = mpsc::sync_channel(WAITING_ITEMS);
        let builder = thread::Builder::new().name("peaceable".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || work(&options, &Outlet(sender))).map_err(PyErr::from)?;
        Ok(Self { cancel, news, worker: Mutex::new(Some(Worker { items, thread })), process: process::id() })
    }

    fn receive(&self, wait: Duration) -> thread::Result<Result<Option<Vec<Item>>, Error>> {
        let mut worker = lock(&self.worker);
        let Some(Worker { items, .. }) = &*worker else { return Ok(Ok(None)) };
        match items.recv_timeout(wait) {
            Ok(first) => Ok(Ok(Some(iter::once(first).chain(items.try_iter().take(WAITING_ITEMS)).collect()))),
            Err(RecvTimeoutError::Timeout) => Ok(Ok(Some(Vec::new()))),
            Err(RecvTimeoutError::Disconnected) => {
                Ok(worker.take().map_or(Ok(Ok(())), |worker| worker.thread.join())?.map(|()| None))
            }
        }
    }

    fn end(&self) {
        self.cancel.cancel();
        if self.process != process::id() {
            return mem::forget(self.worker.try_lock().map(|mut worker| worker.take()));
        }
        // The lock is held meanwhile, so that a second caller waits too.
        let mut worker = lock(&self.worker);
        if let Some(Worker { items, thread }) = worker.take() {
            drop(items);
            // Nobody is left to hear how it ended.
            let _ = thread.join();
        }
    }
}

#[pymethods]
impl Job {
    /// The results that are ready within so many seconds, or `None` once all are taken. Raises the work's error.
    fn take(&self, py: Python<'_>, seconds: f64) -> Raising<Option<Vec<Py<PyAny>>>> {
        if self.process != process::id() {
            return Err(Error::input("a search cannot go on in a forked process").into());
        }
        let received = py.detach(|| self.receive(Duration::from_secs_f64(seconds)));
        // Only the interpreter's exit stops a job that is still wanted, and this ends a daemon thread quietly.
        if self.cancel.is_cancelled() {
            return Err(PySystemExit::new_err(()).into());
        }
        let items = received.map_err(|panic| exception("Panic", message_of(&*panic), None, None))??;
        Ok(items.map(|items| items.into_iter().map(|item| item(py)).collect::<PyResult<_>>()).transpose()?)
    }

    /// The latest figures, and the words since the last call, each with its kind.
    fn news(&self) -> (Figures, Vec<(&'static str, String)>) {
        let mut news = lock(&self.news);
        (news.figures, mem::take(&mut news.words))
    }

    /// Cancels the work, and waits for its end.
    fn stop(&self, py: Python<'_>) {
        py.detach(|| self.end());
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.end();
    }
}

#[derive(Default)]
struct News {
    figures: Figures,
    words: Vec<(&'static str, String)>,
}

impl News {
    fn hear(&mut self, progress: Progress) {
        match progress {
            Progress::Share(share) => self.figures.0 = Some(share),
            Progress::Found(found) => self.figures.1 = Some(found),
            Progress::Bounds { best, bound, .. } => (self.figures.2, self.figures.3) = (best, bound),
            Progress::Reason(text) => self.words.push(("reason", text)),
            Progress::Note(text) => self.words.push(("note", text)),
            Progress::Warning(text) => self.words.push(("warning", text)),
            _ => {}
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}
