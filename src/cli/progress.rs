//! The progress bar, the speed line and Ctrl-C.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, console};
use crate::engine::Driver;
use crate::report::{self, figures};

const INTERRUPTED: i32 = 130;
const REDRAW: Duration = Duration::from_millis(100);

/// It draws on stderr, and only if that is a terminal.
static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {human_pos} expeditions, {eta} left");
    ProgressBar::no_length().with_style(style.expect("the template is valid"))
});

/// Makes Ctrl-C end the program at once, though never in the middle of a file.
pub fn exit_on_interrupt() -> Result<(), Failure> {
    Ok(ctrlc::set_handler(|| {
        report::abandon_writes();
        BAR.finish_and_clear();
        console::note("Interrupted.");
        process::exit(INTERRUPTED);
    })?)
}

/// Runs a study under the progress bar, then says how fast it went.
pub fn watch<T>(study: impl FnOnce(&Driver) -> T) -> T {
    let (driver, started) = (&Driver::default(), Instant::now());
    let result = thread::scope(|scope| {
        // Dropping `working` wakes the painter at once, so a short run never waits for a redraw.
        let (working, finished) = mpsc::channel::<()>();
        if !BAR.is_hidden() {
            scope.spawn(move || {
                while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    draw(driver.progress());
                }
                BAR.finish_and_clear();
            });
        }
        let result = study(driver);
        drop(working);
        result
    });

    let (played, seconds) = (driver.progress().0, started.elapsed().as_secs_f64());
    if played > 0 {
        let (count, speed) = (figures::counted(played, "expedition"), figures::count((played as f64 / seconds) as u64));
        console::note(format_args!("Played {count} in {seconds:.2} s, {speed} a second."));
    }
    result
}

fn draw((played, expected): (u64, u64)) {
    // Until something is played, there is no telling how long the rest will take.
    if played == 0 {
        return;
    }
    if BAR.is_finished() {
        BAR.reset();
    }
    BAR.update(|bar| {
        bar.set_len(expected.max(played).max(1));
        bar.set_pos(played);
    });
}
