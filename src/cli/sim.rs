//! `moonrule sim`.

use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use crate::base::{Error, Result, Text, files, limits, msg};
use crate::game::Bots;
use crate::pack::Category;
use crate::script::Rules;
use crate::sim::{Keeper, Outcome, Recipe, Simulation, Watch, report};
use crate::term::out;
use indicatif::{ProgressBar, ProgressStyle};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, rc::Rc, thread, time::Instant};

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    run: RunFlags,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 2000)]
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
        let session = setup.session(context, pack, None)?;
        let rules = session.stage().rules()?.clone();
        let bots = Bots::parse(&self.bots, &rules.content).map_err(|error| error.at("--bots"))?;
        let mut recipe = Recipe::new(&session, bots, within("--max-rounds", self.max_rounds, limits::ROUNDS)? as i64)?;
        let include = self.include.iter().map(|role| rules.content.catalog.find(Category::Role, role));
        recipe.include = include.collect::<Result<_>>().map_err(|error| error.at("--include"))?;
        Ok((recipe, rules))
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
    let games = within("--games", options.games, limits::GAMES)?;
    let first = options.first.map(|first| within("--first", first, limits::GAMES)).transpose()?;
    let (recipe, rules) = options.run.recipe(context, &options.pack, &options.setup)?;
    let unset = SetupFlags { set: Vec::new(), ..options.setup.clone() };
    let base = options.against.as_ref().map(|pack| options.run.recipe(context, pack, &unset));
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
    let outcome = watched(context, games, |watch| simulation.run(&rules, watch))?;

    if context.json {
        out::json(&report::json(&outcome));
    } else {
        out::reply(&report::text(&outcome, context.lang));
    }
    outcome.warnings().iter().for_each(|warning| warn(context, warning));
    let status = report_failures(context, &outcome, options.keep.as_deref());
    if let Some(folder) = &options.keep {
        keep_matches(context, &outcome, folder)?;
    }
    Ok(status)
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| files::cannot_write(folder, &cause))
}

/// Lists the earliest failed games, and keeps the first.
fn report_failures(context: &Context, outcome: &Outcome, folder: Option<&Path>) -> Status {
    let folder = folder.map_or_else(|| context.dir.join(".moonrule"), Path::to_owned);
    let mut status = Status::Fine;
    for (arm, prefix) in
        [(&outcome.main, "failed")].into_iter().chain(outcome.base.iter().map(|it| (it, "base-failed")))
    {
        let Some(first) = arm.tally.failures.first() else { continue };
        status = Status::Failed;
        for failure in &arm.tally.failures {
            let place = format!("{} {}", context.lang.pick("seed", "semilla"), failure.seed);
            out::error(&failure.error.clone().at(place), context.lang);
        }
        let [save, script] = ["save", "play"].map(|kind| folder.join(format!("{prefix}-{}.{kind}", first.seed)));
        let keep = || {
            let kept = Keeper::new(arm, context.shelf.library.clone())?.replay(first.seed)?;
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
    status
}

fn keep_matches(context: &Context, outcome: &Outcome, folder: &Path) -> Result<()> {
    let keeper = Keeper::new(&outcome.main, context.shelf.library.clone())?;
    let matches = outcome.matches.iter().map(|&seed| ("game", seed));
    let games: Vec<_> = matches.chain(outcome.main.tally.first_unfinished.map(|seed| ("unfinished", seed))).collect();
    make_folder(folder)?;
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
    out::note(note.get(context.lang));
    Ok(())
}
