//! Lets files be written to their end, or cleared away, before an interrupt stops the program.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// While this holds, a signal has its usual effect at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that has come meanwhile, or 0.
    waiting: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Mutex<Signals>> = LazyLock::new(|| {
    let (is_idle, waiting) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM] {
        // Where a handler cannot be set, the signal does what it always did.
        if flag::register_conditional_default(signal, Arc::clone(&is_idle)).is_ok() {
            flag::register_usize(signal, Arc::clone(&waiting), signal as usize).ok();
        }
    }
    Mutex::new(Signals { is_idle, waiting })
});

/// Does some short work, one thread at a time. An interrupt takes effect when it is done.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let signals = SIGNALS.lock().unwrap_or_else(PoisonError::into_inner);
    signals.is_idle.store(false, Ordering::SeqCst);
    let outcome = work();
    signals.is_idle.store(true, Ordering::SeqCst);
    if let signal @ 1.. = signals.waiting.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as i32).ok();
    }
    outcome
}

/// The test runs a copy of itself, which interrupts itself in the middle of its work.
#[cfg(unix)]
#[test]
fn an_interrupt_waits_for_the_work_and_then_stops_the_program() {
    use std::os::unix::process::ExitStatusExt;
    use std::{env, fs, process};

    if let Some(path) = env::var_os("RAILSPEC_INTERRUPTED_FILE") {
        deferred(|| low_level::raise(SIGINT).and_then(|()| fs::write(&path, "whole"))).unwrap();
        return fs::write(path, "not stopped").unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut copy = process::Command::new(env::current_exe().unwrap());
    let output = copy.arg("an_interrupt_waits").env("RAILSPEC_INTERRUPTED_FILE", file.path()).output().unwrap();
    assert_eq!((output.status.signal(), fs::read_to_string(file.path()).unwrap().as_str()), (Some(SIGINT), "whole"));
}
