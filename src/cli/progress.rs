//! What a run says on standard error: warnings, the reasons that `--verbose` asks for, and a spinner.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use peaceable::{Options, Progress};

use super::console::say_once;

/// A shorter run shows nothing.
const FIRST_FRAME: Duration = Duration::from_millis(700);
const NEXT_FRAME: Duration = Duration::from_millis(150);

/// Prints the news that is put in words.
pub fn say(news: Progress, verbose: bool) {
    match news {
        Progress::Warning(text) => say_once(format!("warning: {text}")),
        Progress::Note(text) => say_once(text),
        Progress::Reason(text) if verbose => drop(writeln!(io::stderr(), "{text}")),
        _ => {}
    }
}

pub struct Spinner {
    bar: ProgressBar,
    figures: Mutex<Figures>,
}

#[derive(Default)]
struct Figures {
    latest: Option<Progress>,
    /// The first share that was reported, and when: a resumed count does not start from 0.
    first_share: Option<(f64, Instant)>,
}

impl Spinner {
    /// Calls `run`, and meanwhile shows its progress if standard error is a terminal with nothing else to show.
    pub fn during<T>(verbose: bool, options: Options, run: impl FnOnce(Options) -> T) -> T {
        if verbose || !io::stderr().is_terminal() {
            return run(options);
        }
        let style =
            ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}").expect("the template is valid");
        let spinner = Arc::new(Self { bar: ProgressBar::hidden().with_style(style), figures: Mutex::default() });
        let listener = spinner.clone();
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel();
            // If the thread is refused, the run goes on unseen.
            let _ = thread::Builder::new().spawn_scoped(scope, move || spinner.paint(&ended));
            run(options.on_progress(move |news| listener.hear(news)))
        })
    }

    fn figures(&self) -> MutexGuard<'_, Figures> {
        self.figures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hear(&self, news: Progress) {
        match news {
            Progress::Share(share) => _ = self.figures().first_share.get_or_insert_with(|| (share, Instant::now())),
            Progress::Found(_) | Progress::Bounds { .. } => {}
            words => return self.bar.suspend(|| say(words, false)),
        }
        self.figures().latest = Some(news);
    }

    fn paint(&self, ended: &Receiver<()>) {
        let is_running = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !is_running(FIRST_FRAME - NEXT_FRAME) {
            return;
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        while is_running(NEXT_FRAME) {
            let message = self.figures().describe();
            self.bar.set_message(message);
            self.bar.tick();
        }
        self.bar.finish_and_clear();
    }
}

impl Figures {
    fn describe(&self) -> String {
        let shown = |value: Option<i64>| value.map_or("none yet".into(), |value| value.to_string());
        match self.latest {
            Some(Progress::Share(share)) => {
                let left = self.first_share.and_then(|(first, since)| {
                    Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * (1.0 - share) / (share - first)).ok()
                });
                format!(
                    "{:.1}% counted{}",
                    100.0 * share,
                    left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)))
                )
            }
            Some(Progress::Found(found)) => format!("{} found so far", HumanCount(found)),
            Some(Progress::Bounds { best, bound, .. }) if best.or(bound).is_some() => {
                format!("best {}, bound {}", shown(best), shown(bound))
            }
            _ => "working".into(),
        }
    }
}
