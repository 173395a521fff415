//! What `sim` and `balance` share: their flags, the progress bar, and telling of games that failed.

use super::Context;
use super::setup::{SetupFlags, random_seed};
use engine::deduction::Bots;
use engine::script::Rules;
use indicatif::{ProgressBar, ProgressStyle};
use pack::{Error, Result, Text, Writing, files, limits, msg};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, path::Path, rc::Rc, thread, time::Instant};
use system::SYSTEM;
use terminal::{autosave, out};
use tools::sim::{Crosscheck, Failure, Keeper, Recipe, RunControl};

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
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_rounds: u64,
    /// Have Rhai run every script, as it does in `play`. The results are the same, about three times more slowly
    #[arg(long)]
    no_fast_path: bool,
}

impl RunFlags {
    pub(super) fn jobs(&self) -> Result<usize> {
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get() as u64).min(limits::JOBS);
        Ok(within("--jobs", self.jobs.unwrap_or_else(cores), limits::JOBS)? as usize)
    }

    /// The recipe that the flags describe, with this thread's rules for it.
    pub(super) fn recipe(&self, context: &Context, pack: &str, setup: &SetupFlags) -> Result<(Recipe, Rc<Rules>)> {
        let (mut recipe, rules) = self.recipe_without_includes(context, pack, setup)?;
        let rules = recipe.load_roles(&rules, &self.include.join(","))?;
        recipe.include = rules.content.find_role_ids(&self.include).map_err(|error| error.at("--include"))?;
        Ok((recipe, rules))
    }

    pub(super) fn recipe_without_includes(
        &self,
        context: &Context,
        pack: &str,
        setup: &SetupFlags,
    ) -> Result<(Recipe, Rc<Rules>)> {
        let session = setup.session(context, pack, None)?;
        let rules = session.stage().rules()?.clone();
        let bots = Bots::parse(&self.bots, &rules.content).map_err(|error| error.at("--bots"))?;
        Ok((Recipe::new(&session, bots, within("--max-rounds", self.max_rounds, limits::ROUNDS)? as i64)?, rules))
    }
}

/// A flag's number, if it is from 1 to `most`.
pub(super) fn within(flag: &str, number: u64, most: u64) -> Result<u64> {
    match number {
        0 => Err(Error::input(msg!("{flag} must be at least 1.", "{flag} debe ser al menos 1."))),
        _ if number > most => {
            Err(Error::input(msg!("{flag} is limited to {most}.", "{flag} tiene un límite de {most}.")))
        }
        _ => Ok(number),
    }
}

/// The seed that was asked for, or a new one that is short enough to type.
pub(super) fn run_seed(setup: &SetupFlags) -> u64 {
    setup.seed.unwrap_or_else(|| random_seed() % 1_000_000)
}

/// Does some work under a progress bar, then says how long it took. Ctrl-C asks it to stop, and a second one exits.
pub(super) fn watched<T>(
    context: &Context,
    flags: &RunFlags,
    games: u64,
    work: impl Fn(RunControl) -> Result<T>,
) -> Result<T> {
    static STOP: AtomicBool = AtomicBool::new(false);
    // Without the handler Ctrl-C still ends the program, only with no report.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len}  {eta}");
    let bar = ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let began = Instant::now();
    let crosscheck = if flags.no_fast_path { Crosscheck::without_fast_path() } else { Crosscheck::default() };
    let run = |crosscheck: &Crosscheck| {
        bar.reset();
        work(RunControl { stop: &STOP, progress: &|more| bar.inc(more), crosscheck })
    };
    let result = crosscheck.run(run, |warning| bar.suspend(|| warn(context, warning)));
    let (played, seconds) = (bar.position(), began.elapsed().as_secs_f64());
    bar.finish_and_clear();
    let pace = played as f64 / seconds;
    let timing = msg!(
        "{played} games in {seconds:.2} s, {pace:.0} a second.",
        "{played} partidas en {seconds:.2} s, {pace:.0} por segundo."
    );
    result.inspect(|_| out::note(timing.get(context.lang)))
}

pub(super) fn warn(context: &Context, warning: &Text) {
    out::note(&format!("{}: {}", context.lang.pick("warning", "aviso"), warning.get(context.lang)));
}

/// Lists failed games, and keeps the first as `NAME-SEED.save` and `.play`.
pub(super) fn report_failures(
    context: &Context,
    failures: &[Failure],
    keeper: &Keeper,
    folder: Option<&Path>,
    name: &str,
) {
    let Some(first) = failures.first() else { return };
    for failure in failures {
        let place = format!("{} {}", context.lang.pick("seed", "semilla"), failure.seed);
        out::error(&failure.error.clone().at(place), context.lang);
    }
    let folder = folder.map_or_else(|| context.dir.join(autosave::FOLDER), Path::to_owned);
    let [save, script] = ["save", "play"].map(|kind| folder.join(format!("{name}-{}.{kind}", first.seed)));
    let keep = || {
        let kept = keeper.replay(first.seed)?;
        make_folder(&folder)?;
        kept.session.save(&save)?;
        SYSTEM.write_text(&script, &kept.script, Writing::Replace)
    };
    let (save, script) = (save.display(), script.display());
    let advice = msg!(
        "The first is kept. `load {save}` opens it just before the error, and `moonrule play < {script}` plays it again.",
        "Se guardó la primera. `cargar {save}` la abre justo antes del error, y `moonrule jugar < {script}` la repite."
    );
    keep().map_or_else(|error| out::error(&error, context.lang), |()| out::note(advice.get(context.lang)));
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| files::cannot_write(folder, &cause))
}
