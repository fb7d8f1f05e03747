//! Shares batches of games among scoped threads.
//!
//! Threads live for one call, so a process that forks later inherits no pool.
//! Only the calling thread talks to the caller's watcher.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{mpsc, Mutex};
use std::thread;
use std::time::Duration;

use crate::stream::BLOCK;
use crate::{memory, Error, Progress, Result};

/// A run of consecutive games that starts at the start of a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub first_game: u64,
    pub n_games: usize,
}

impl Batch {
    /// Cuts `n_games` into batches of `blocks` blocks.
    pub(crate) fn cut(n_games: u64, blocks: usize) -> impl Iterator<Item = Batch> {
        let size = (blocks * BLOCK) as u64;
        (0..n_games.div_ceil(size)).map(move |i| Batch {
            first_game: i * size,
            n_games: size.min(n_games - i * size) as usize,
        })
    }

    /// The number of its first block.
    pub(crate) fn first_block(self) -> u64 {
        self.first_game / BLOCK as u64
    }

    /// Each block's number, and its games as positions in the batch.
    pub(crate) fn blocks(self) -> impl Iterator<Item = (u64, std::ops::Range<usize>)> {
        let starts = (0..self.n_games).step_by(BLOCK);
        (self.first_block()..).zip(starts.map(move |at| at..self.n_games.min(at + BLOCK)))
    }
}

/// What the threads of one call share.
struct WorkQueue<I> {
    jobs: Mutex<I>,
    done: AtomicU64,
    stop: AtomicBool,
}

impl<I: Iterator> WorkQueue<I> {
    /// Takes jobs until none is left. `report` hears of every thread's progress.
    fn drain<T>(
        &self,
        new_tally: &impl Fn() -> Result<T>,
        work: &impl Fn(&mut T, I::Item, &mut Progress) -> Result<()>,
        mut report: impl FnMut(u64) -> Result<()>,
    ) -> Result<T> {
        let mut reported = 0;
        let mut watcher = |done: u64| {
            if self.stop.load(Relaxed) {
                return Err(Error::Stopped);
            }
            let news = done - std::mem::replace(&mut reported, done);
            report(self.done.fetch_add(news, Relaxed) + news)
        };
        let mut progress = Progress::new(&mut watcher);
        let mut jobs = std::iter::from_fn(|| self.jobs.lock().ok()?.next());
        self.stop_on_error(new_tally().and_then(|mut tally| {
            jobs.try_for_each(|job| work(&mut tally, job, &mut progress))?;
            Ok(tally)
        }))
    }

    fn stop_on_error<T>(&self, result: Result<T>) -> Result<T> {
        self.stop.fetch_or(result.is_err(), Relaxed);
        result
    }
}

/// Does every job on at most `threads` threads, and returns each thread's tally.
pub(crate) fn share_out<I: Iterator + Send, T: Send>(
    jobs: I,
    threads: usize,
    progress: &mut Progress,
    new_tally: impl Fn() -> Result<T> + Sync,
    work: impl Fn(&mut T, I::Item, &mut Progress) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let queue =
        WorkQueue { jobs: Mutex::new(jobs), done: AtomicU64::new(0), stop: AtomicBool::new(false) };
    let (queue, new_tally, work) = (&queue, &new_tally, &work);
    if threads <= 1 {
        // WebAssembly has neither threads nor a clock to wait on.
        return Ok(vec![queue.drain(new_tally, work, |done| progress.report(done))?]);
    }
    let mut results = Vec::new();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 1..threads {
            let sender = sender.clone();
            let helper = move || sender.send(queue.drain(new_tally, work, |_| Ok(()))).is_ok();
            // If the system has no thread to spare, the others do its share.
            if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        drop(sender);
        results.push(queue.drain(new_tally, work, |done| progress.report(done)));
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => results.push(result),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(mpsc::RecvTimeoutError::Timeout) if queue.stop.load(Relaxed) => {}
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    let report = queue.stop_on_error(progress.report(queue.done.load(Relaxed)));
                    results.extend(report.err().map(Err));
                }
            }
        }
    });
    // One thread's real fault stops the others: report the fault, not the stop.
    results.sort_by_key(|result| matches!(result, Err(Error::Stopped)));
    results.into_iter().collect()
}

/// The result of `work` for each of `items`, in order, from at most `threads` threads.
pub(crate) fn map_in_order<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    progress: &mut Progress,
    work: impl Fn(&I, &mut Progress) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let numbered = |done: &mut Vec<_>, (number, item), progress: &mut Progress| {
        memory::push(done, (number, work(item, progress)?))
    };
    let done = share_out(items.iter().enumerate(), threads, progress, || Ok(Vec::new()), numbered)?;
    let mut done: Vec<(usize, T)> = done.into_iter().flatten().collect();
    done.sort_unstable_by_key(|(number, _)| *number);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
