//! Timing functions and whole processes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, path::Path, thread};

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median of some runs of `sample`, which gives seconds, in milliseconds.
pub fn median_ms(runs: usize, mut sample: impl FnMut() -> f64) -> f64 {
    median((0..runs).map(|_| sample()).collect()) * 1e3
}

/// The program, in a folder, with the words of `args`.
pub fn moonrule(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
    command.current_dir(folder).args(args.split(' ')).stdin(Stdio::null()).stderr(Stdio::null());
    command
}

/// How long a process takes from start to exit.
pub fn process(command: &mut Command) -> f64 {
    seconds(|| assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?} failed"))
}

/// The most memory that a running process has held, in MB. Only Linux says.
pub fn peak_mb(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kb: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kb / 1024.0)
}

/// A process's seconds and its peak memory in MB, as last read before it exits.
pub fn watched(command: &mut Command) -> (f64, f64) {
    let mut peak = f64::NAN;
    let took = seconds(|| {
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            peak = peak_mb(child.id()).unwrap_or(peak);
            thread::sleep(Duration::from_millis(1));
        }
        assert!(child.wait().unwrap().success(), "{command:?} failed");
    });
    (took, peak)
}

pub fn write(folder: &Path, inside: &str, text: &str) {
    let path = folder.join(inside);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
