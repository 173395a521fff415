//! What `sim`, `worth` and `balance` share: their flags, the progress bar, and printing a report.

use super::{Context, Status, setup::SetupFlags, stop_on_ctrl_c};
use indicatif::{ProgressBar, ProgressStyle};
use pack::{Result, files, limits, msg};
use std::time::{Duration, Instant};
use std::{fs, path::Path, thread};
use system::SYSTEM;
use terminal::{autosave, out};
use tools::sim::{BotTable, Crosscheck, PageOf, Report, ReportPage, RunControl, Task, block_on};

/// The flags of every command in which bots play many games.
#[derive(clap::Args)]
pub struct RunFlags {
    /// How the bots play: sensible, weak, strong, blind or random. 'blind,SIDE=sensible' sets one side apart
    #[arg(long, value_name = "POLICY", default_value = "sensible")]
    bots: String,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<u64>,
    /// A role that every deal has
    #[arg(long, value_name = "ROLE", value_delimiter = ',')]
    include: Vec<String>,
    /// A game still going after this round counts as unfinished
    #[arg(long, value_name = "N", default_value_t = BotTable::ROUNDS)]
    max_rounds: u64,
    /// Have Rhai run every script, as it does in `play`. The results are the same, about three times more slowly
    #[arg(long)]
    no_fast_path: bool,
}

impl RunFlags {
    pub fn table(&self, pack: &str, setup: &SetupFlags) -> Result<BotTable> {
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get() as u64).min(limits::JOBS);
        let (bots, include, jobs) = (self.bots.clone(), self.include.clone(), self.jobs.unwrap_or_else(cores));
        Ok(BotTable { settings: setup.settings(pack)?, bots, include, max_rounds: self.max_rounds, jobs })
    }

    /// Plays, writes any page and kept games, and prints the report.
    pub fn report(&self, context: &Context, task: &Task, Outputs { page, csv, keep }: Outputs) -> Result<Status> {
        page.iter().try_for_each(ReportPage::check)?;
        if let Some(folder) = keep {
            let ready = fs::create_dir_all(folder).and_then(|()| SYSTEM.check_writable(&folder.join("game-SEED.save")));
            ready.map_err(|cause| files::cannot_write(folder, &cause))?;
        }
        let report = self.play(context, task)?;

        // Files come first, so that a reader who closes the pipe early still gets them.
        let written = page.map(|page| page.write(&*report, context.lang));
        let kept = report.as_run().zip(keep).map(|(run, folder)| run.keep_matches(&context.packs.library, folder));
        let status = show(context, &*report, csv, keep);
        written.transpose()?;
        if let Some(note) = kept {
            out::note(note?.get(context.lang));
        }
        Ok(status)
    }

    /// Plays under a progress bar, then says how long it took.
    fn play(&self, context: &Context, task: &Task) -> Result<Box<dyn Report>> {
        let stop = stop_on_ctrl_c();
        let style = ProgressStyle::with_template("{bar:32} {pos}/{len}  {eta}");
        let bar = ProgressBar::new(task.games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let began = Instant::now();
        let crosscheck = if self.no_fast_path { Crosscheck::without_fast_path() } else { Crosscheck::default() };
        let run = async |crosscheck: &Crosscheck| {
            bar.reset();
            let progress = &|more| {
                bar.inc(more);
                bar.set_length(task.games.max(bar.position()));
            };
            (task.play)(RunControl { stop, progress, crosscheck, peers: None }).await
        };
        let result = block_on(crosscheck.run(run, |warning| bar.suspend(|| context.warn(warning))));
        let (played, seconds) = (bar.position(), began.elapsed().as_secs_f64());
        bar.finish_and_clear();
        let (pace, s) = (played as f64 / seconds, tools::plural(played));
        let timing = msg!(
            "{played} game{s} in {seconds:.2} s, {pace:.0} a second.",
            "{played} partida{s} en {seconds:.2} s, {pace:.0} por segundo."
        );
        let report = result?;
        out::note(timing.get(context.lang));
        Ok(report)
    }
}

/// Makes a task, under a spinner if it `has_values`: loading the pack for each of some hundred takes seconds.
pub fn prepare(context: &Context, has_values: bool, make: impl FnOnce() -> Result<Task>) -> Result<Task> {
    if !has_values {
        return make();
    }
    let spinner = ProgressBar::new_spinner();
    spinner.set_message(msg!("Checking each value…", "Comprobando cada valor…").get(context.lang).to_owned());
    spinner.enable_steady_tick(Duration::from_millis(100));
    let task = make();
    spinner.finish_and_clear();
    task
}

/// What `--html`, `--csv` and `--keep` ask for.
pub struct Outputs<'a> {
    pub page: Option<ReportPage<'a>>,
    pub csv: bool,
    pub keep: Option<&'a Path>,
}

impl<'a> Outputs<'a> {
    pub fn new(context: &'a Context, of: PageOf, pack: &'a str, html: Option<&'a Path>) -> Outputs<'a> {
        let page = html.map(|path| ReportPage { library: &context.packs.library, of, pack, path });
        Outputs { page, csv: false, keep: None }
    }
}

/// Prints a report, its warnings and its failed games. The first of those is kept in `folder`, or with the autosaves.
fn show(context: &Context, report: &dyn Report, as_csv: bool, folder: Option<&Path>) -> Status {
    let (lang, usual) = (context.lang, context.dir.join(autosave::FOLDER));
    if context.json {
        out::json(&report.json());
    } else if as_csv && let Some(csv) = report.csv(lang) {
        out::csv(&csv);
    } else {
        out::reply(&report.document(lang).text());
    }
    for warning in report.warnings() {
        context.warn(&warning);
    }
    let failed = report.failed();
    for games in &failed {
        games.errors(lang).for_each(|error| out::error(&error, lang));
        match games.keep_first(&context.packs.library, folder.unwrap_or(&usual)) {
            Ok(advice) => out::note(advice.get(lang)),
            Err(error) => out::error(&error, lang),
        }
    }
    Status::of(failed.is_empty() && !report.misses_target())
}
