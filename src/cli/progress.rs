//! Progress on a terminal, and the reasons that `--verbose` asks for.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::run::{Listener, Progress, threads};

/// A shorter run shows nothing.
const FIRST_FRAME: Duration = Duration::from_millis(700);
const NEXT_FRAME: Duration = Duration::from_millis(150);

#[derive(Default)]
struct News {
    latest: Option<Progress>,
    /// The first share that was reported, and when: a resumed count does not start from 0.
    first_share: Option<(f64, Instant)>,
}

/// Draws until it is dropped.
pub struct Display {
    verbose: bool,
    news: Arc<Mutex<News>>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Display {
    pub fn new(verbose: bool) -> Self {
        let news = Arc::<Mutex<News>>::default();
        let start = || {
            let ((alive, dropped), news) = (mpsc::channel(), Arc::clone(&news));
            Some((alive, threads::spawn_detached(move || paint(&news, &dropped)).ok()?))
        };
        let painter = (io::stderr().is_terminal() && !verbose).then(start).flatten();
        Self { verbose, news, painter }
    }

    /// Shows reasons at most.
    pub fn quiet(verbose: bool) -> Self {
        Self { verbose, news: Arc::default(), painter: None }
    }

    pub fn listener(&self) -> Option<Listener> {
        let (verbose, news) = (self.verbose, Arc::clone(&self.news));
        let listen = move |progress| match progress {
            Progress::Reason(reason) if verbose => drop(writeln!(io::stderr(), "{reason}")),
            Progress::Reason(_) => {}
            progress => {
                let mut news = news.lock().unwrap_or_else(PoisonError::into_inner);
                if let Progress::Share(share) = progress {
                    news.first_share.get_or_insert_with(|| (share, Instant::now()));
                }
                news.latest = Some(progress);
            }
        };
        (verbose || self.painter.is_some()).then(|| Arc::new(listen) as Listener)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((alive, painter)) = self.painter.take() {
            drop(alive);
            let _ = painter.join();
        }
    }
}

fn paint(news: &Mutex<News>, dropped: &mpsc::Receiver<()>) {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}").expect("the template is valid");
    let (bar, mut wait) = (ProgressBar::new_spinner().with_style(style), FIRST_FRAME);
    while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        bar.set_message(news.lock().unwrap_or_else(PoisonError::into_inner).describe());
        bar.tick();
        wait = NEXT_FRAME;
    }
    if wait != FIRST_FRAME {
        bar.finish_and_clear();
    }
}

impl News {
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
            Some(Progress::Bounds { best, bound }) if best.or(bound).is_some() => {
                format!("best {}, bound {}", shown(best), shown(bound))
            }
            _ => "working".into(),
        }
    }
}
