//! `moonrule sim`.

use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use crate::base::{Error, Result, Text, files, limits, msg};
use crate::game::Bots;
use crate::pack::Category;
use crate::script::Rules;
use crate::sim::{Failure, Keeper, Outcome, Recipe, Simulation, Watch, report};
use crate::term::out;
use indicatif::{ProgressBar, ProgressStyle};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, rc::Rc, thread, time::Instant};

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    run: RunFlags,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Play this pack too, on the same seeds and without --set, and report the differences
    #[arg(long, value_name = "PACK")]
    against: Option<String>,
    /// Count the finished games of which this is true, such as 'game.round <= 2'
    #[arg(long = "where", value_name = "RHAI", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Save the games that match in this folder, and the first that fails or does not end
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Stop after this many matches
    #[arg(long, value_name = "N")]
    first: Option<u64>,
    /// Print the report as CSV
    #[arg(long)]
    csv: bool,
    /// Also write the report as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The flags of every command in which bots play many games.
#[derive(clap::Args)]
pub struct RunFlags {
    /// How the bots play: random, blind or sensible. 'blind,SIDE=sensible' sets one side apart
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
}

impl RunFlags {
    pub(super) fn jobs(&self) -> Result<usize> {
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get() as u64).min(limits::JOBS);
        Ok(within("--jobs", self.jobs.unwrap_or_else(cores), limits::JOBS)? as usize)
    }

    /// The recipe that the flags describe, with this thread's rules for it.
    pub(super) fn recipe(&self, context: &Context, pack: &str, setup: &SetupFlags) -> Result<(Recipe, Rc<Rules>)> {
        let (mut recipe, rules) = self.recipe_without_includes(context, pack, setup)?;
        let include = self.include.iter().map(|role| rules.content.catalog.find(Category::Role, role));
        recipe.include = include.collect::<Result<_>>().map_err(|error| error.at("--include"))?;
        Ok((recipe, rules))
    }

    fn recipe_without_includes(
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
pub(super) fn watched<T>(context: &Context, games: u64, work: impl FnOnce(Watch) -> Result<T>) -> Result<T> {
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
    let result = work(Watch { stop: &STOP, progress: &|more| bar.inc(more) });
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

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    if options.csv && context.json {
        return Err(Error::input(msg!("give --csv or --json, not both.", "indica --csv o --json, no ambos.")));
    }
    let games = within("--games", options.games, limits::GAMES)?;
    let first = options.first.map(|first| within("--first", first, limits::GAMES)).transpose()?;
    let (recipe, rules) = options.run.recipe(context, &options.pack, &options.setup)?;
    let base = options.against.as_ref().map(|pack| base_recipe(context, options, pack, &recipe));
    let (base, base_rules) = base.transpose().map_err(|error| error.at("--against"))?.unzip();
    let simulation = Simulation {
        recipe,
        base,
        seed: run_seed(&options.setup),
        games,
        jobs: options.run.jobs()?,
        condition: options.condition.clone().or_else(|| first.map(|_| "true".into())),
        first,
        most_noted: options.keep.as_ref().map_or(0, |_| first.map_or(limits::KEPT_GAMES, |first| first as usize)),
    };
    let rules: Vec<_> = [rules].into_iter().chain(base_rules).collect();
    options.html.as_deref().map_or(Ok(()), check_writable)?;
    options
        .keep
        .as_deref()
        .map_or(Ok(()), |folder| make_folder(folder).and_then(|()| check_writable(&folder.join("game"))))?;
    let outcome = watched(context, games, |watch| simulation.run(&rules, watch))?;

    // Files come first, so that a reader who closes the pipe early still gets them.
    let page = options.html.as_ref().map(|file| files::write(file, &report::html(&outcome, context.lang)));
    let kept = options.keep.as_ref().map(|folder| keep_matches(context, &outcome, folder));
    if context.json {
        out::json(&report::json(&outcome));
    } else if options.csv {
        out::raw(&report::csv(&outcome, context.lang));
    } else {
        out::reply(&report::text(&outcome, context.lang));
    }
    outcome.warnings().iter().for_each(|warning| warn(context, warning));
    let mut status = Status::Fine;
    for (arm, name) in [(Some(&outcome.main), "failed"), (outcome.base.as_ref(), "base-failed")] {
        if let Some(arm) = arm.filter(|arm| arm.tally.errors > 0) {
            let keeper = Keeper::new(&arm.recipe, context.shelf.library.clone())?;
            report_failures(context, &arm.tally.failures, &keeper, options.keep.as_deref(), name);
            status = Status::Failed;
        }
    }
    page.transpose()?;
    kept.transpose()?.inspect(|note| out::note(note.get(context.lang)));
    Ok(status)
}

/// The base takes every flag but `--set`. It does without an included role that it lacks, so that a new one can be weighed.
fn base_recipe(context: &Context, options: &Options, pack: &str, main: &Recipe) -> Result<(Recipe, Rc<Rules>)> {
    let unset = SetupFlags { set: Vec::new(), ..options.setup.clone() };
    let (mut base, rules) = options.run.recipe_without_includes(context, pack, &unset)?;
    base.include = main.include.iter().copied().filter(|role| rules.content.roles.get(role).is_some()).collect();
    base.setup(&rules)?.plan()?;
    Ok((base, rules))
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| files::cannot_write(folder, &cause))
}

/// Finds out before a long run that its result could not be written.
fn check_writable(file: &Path) -> Result<()> {
    let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let probe = if file.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { tempfile::tempfile_in(folder) };
    probe.map(drop).map_err(|cause| files::cannot_write(file, &cause.kind().into()))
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
    let folder = folder.map_or_else(|| context.dir.join(".moonrule"), Path::to_owned);
    let [save, script] = ["save", "play"].map(|kind| folder.join(format!("{name}-{}.{kind}", first.seed)));
    let keep = || {
        let kept = keeper.replay(first.seed)?;
        make_folder(&folder)?;
        kept.session.save(&save)?;
        files::write(&script, &kept.script)
    };
    let (save, script) = (save.display(), script.display());
    let advice = msg!(
        "The first is kept. `load {save}` opens it just before the error, and `moonrule play < {script}` plays it again.",
        "Se guardó la primera. `cargar {save}` la abre justo antes del error, y `moonrule play < {script}` la repite."
    );
    keep().map_or_else(|error| out::error(&error, context.lang), |()| out::note(advice.get(context.lang)));
}

/// Saves the games that were asked for, and says how many.
fn keep_matches(context: &Context, outcome: &Outcome, folder: &Path) -> Result<Text> {
    let keeper = Keeper::new(&outcome.main.recipe, context.shelf.library.clone())?;
    let matches = outcome.matches.iter().map(|&seed| ("game", seed));
    let games: Vec<_> = matches.chain(outcome.main.tally.first_unfinished.map(|seed| ("unfinished", seed))).collect();
    for &(kind, seed) in &games {
        keeper.replay(seed)?.session.save(&folder.join(format!("{kind}-{seed}.save")))?;
    }
    let (count, folder) = (games.len(), folder.display());
    let mut note = msg!("Kept {count} game(s) in {folder}.", "Partidas guardadas en {folder}: {count}.");
    if outcome.condition.is_none() {
        note = note.then(msg!("Pick games with --where or --first.", "Elige partidas con --where o --first."));
    } else if outcome.matches.len() == limits::KEPT_GAMES {
        note = note.then(msg!("To keep more, give --first.", "Para guardar más, indica --first."));
    }
    Ok(note)
}
