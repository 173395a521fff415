//! `moonrule sim`.

use super::runs::{RunFlags, make_folder, report_failures, run_seed, warn, watched, within};
use super::setup::SetupFlags;
use super::{Context, Status};
use engine::deduction::Policy;
use engine::script::Rules;
use pack::{Error, Result, Text, Writing, files, limits, msg};
use std::path::{Path, PathBuf};
use std::{io, rc::Rc};
use system::SYSTEM;
use terminal::out;
use tools::sim::{Keeper, Recipe, RunResults, Simulation, report};

/// The games of a run, unless the flags or the mode say.
const GAMES: u64 = 1000;

/// How many games are played when `--games` is not given.
pub(super) fn usual_games(recipe: &Recipe, rules: &Rc<Rules>) -> Result<u64> {
    Ok(recipe.setup(rules)?.plan()?.usual_games()?.unwrap_or(GAMES))
}

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    #[command(flatten)]
    pub(super) setup: SetupFlags,
    #[command(flatten)]
    pub(super) run: RunFlags,
    /// How many games to play [default: the mode's `games`, or 1000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Play each value of a setting on the same seeds: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`
    #[arg(long, value_name = "KEY=VALUES", conflicts_with_all = ["keep", "first"])]
    vary: Option<String>,
    /// The side whose curve --vary draws [default: the first whose rate moves]
    #[arg(long, requires = "vary")]
    pub(super) side: Option<String>,
    /// Play this pack too, on the same seeds and without --set, and report the differences
    #[arg(long, value_name = "PACK")]
    against: Option<String>,
    /// Play the same games with weak and with strong bots too, and say whether the result holds
    #[arg(long)]
    skills: bool,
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
    pub(super) csv: bool,
    /// Also write the report as a page with charts
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    if options.csv && context.json {
        return Err(Error::input(msg!("give --csv or --json, not both.", "indica --csv o --json, no ambos.")));
    }
    if let Some(vary) = &options.vary {
        return super::sweep::run(context, options, vary);
    }
    let (simulation, rules) = options.simulation(context, &options.setup, run_seed(&options.setup))?;
    options.html.as_deref().map_or(Ok(()), check_writable)?;
    options
        .keep
        .as_deref()
        .map_or(Ok(()), |folder| make_folder(folder).and_then(|()| check_writable(&folder.join("game"))))?;
    let levels = options.levels(&simulation.recipe)?;
    let all_games = simulation.games * (1 + levels.len() as u64);
    let outcome =
        watched(context, &options.run, all_games, |control| simulation.run_at_levels(levels, &rules, control))?;

    // Files come first, so that a reader who closes the pipe early still gets them.
    let page = options
        .html
        .as_ref()
        .map(|file| SYSTEM.write_text(file, &report::html(&outcome, context.lang), Writing::Replace));
    let kept = options.keep.as_ref().map(|folder| keep_matches(context, &outcome, folder));
    if context.json {
        out::json(&report::json(&outcome));
    } else if options.csv {
        out::raw(&report::csv(&outcome, context.lang));
    } else {
        out::reply(&report::text(&outcome, context.lang));
    }
    outcome.warnings().iter().for_each(|warning| warn(context, warning));
    let status = report_failed_arms(context, &outcome, options.keep.as_deref())?;
    page.transpose()?;
    kept.transpose()?.inspect(|note| out::note(note.get(context.lang)));
    Ok(status)
}

impl Options {
    /// The run that the flags describe for one setup, with this thread's rules for its recipe and then any base.
    pub(super) fn simulation(
        &self,
        context: &Context,
        setup: &SetupFlags,
        seed: u64,
    ) -> Result<(Simulation, Vec<Rc<Rules>>)> {
        let games = self.games.map(|games| within("--games", games, limits::GAMES)).transpose()?;
        let first = self.first.map(|first| within("--first", first, limits::GAMES)).transpose()?;
        let (recipe, rules) = self.run.recipe(context, &self.pack, setup)?;
        let base = self.against.as_ref().map(|pack| base_recipe(context, &self.run, setup, pack, &recipe));
        let (base, base_rules) = base.transpose().map_err(|error| error.at("--against"))?.unzip();
        let games = games.map_or_else(|| usual_games(&recipe, &rules), Ok)?;
        let simulation = Simulation {
            recipe,
            base,
            seed,
            games,
            jobs: self.run.jobs()?,
            condition: self.condition.clone().or_else(|| first.map(|_| "true".into())),
            first,
            most_noted: self.keep.as_ref().map_or(0, |_| first.map_or(limits::KEPT_GAMES, |first| first as usize)),
        };
        Ok((simulation, [rules].into_iter().chain(base_rules).collect()))
    }

    /// The further levels that the bots play the same games at.
    pub(super) fn levels(&self, recipe: &Recipe) -> Result<&'static [Policy]> {
        if self.skills && !recipe.bots.any_reasons() {
            return Err(Error::input(msg!(
                "--skills needs bots that reason: `blind` and `random` ones have no skill.",
                "--skills necesita bots que razonen: los ciegos y los de azar no tienen nivel."
            )));
        }
        Ok(if self.skills { &[Policy::Weak, Policy::Strong] } else { &[] })
    }
}

/// Lists the games that failed in either arm, and keeps the first of each.
pub(super) fn report_failed_arms(context: &Context, outcome: &RunResults, folder: Option<&Path>) -> Result<Status> {
    let mut status = Status::Fine;
    for (arm, name) in [(Some(&outcome.main), "failed"), (outcome.base.as_ref(), "base-failed")] {
        if let Some(arm) = arm.filter(|arm| arm.totals.errors > 0) {
            let keeper = Keeper::new(&arm.recipe, context.packs.library.clone())?;
            report_failures(context, &arm.totals.failures, &keeper, folder, name);
            status = Status::Failed;
        }
    }
    Ok(status)
}

/// The base takes every flag but `--set`. It does without an included role that it lacks, so that a new one can be weighed.
fn base_recipe(
    context: &Context,
    run: &RunFlags,
    setup: &SetupFlags,
    pack: &str,
    main: &Recipe,
) -> Result<(Recipe, Rc<Rules>)> {
    let unset = SetupFlags { set: Vec::new(), ..setup.clone() };
    let (mut base, rules) = run.recipe_without_includes(context, pack, &unset)?;
    let rules = base.load_roles(&rules, &pack::join(&main.include))?;
    base.include = main.include.iter().copied().filter(|role| rules.content.roles.get(role).is_some()).collect();
    base.setup(&rules)?.plan()?;
    Ok((base, rules))
}

/// Finds out before a long run that its result could not be written.
pub(super) fn check_writable(file: &Path) -> Result<()> {
    let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let probe = if file.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { tempfile::tempfile_in(folder) };
    probe.map(drop).map_err(|cause| files::cannot_write(file, &cause.kind().into()))
}

/// Saves the games that were asked for, and says how many.
fn keep_matches(context: &Context, outcome: &RunResults, folder: &Path) -> Result<Text> {
    let keeper = Keeper::new(&outcome.main.recipe, context.packs.library.clone())?;
    let matches = outcome.matches.iter().map(|&seed| ("game", seed));
    let games: Vec<_> = matches.chain(outcome.main.totals.first_unfinished.map(|seed| ("unfinished", seed))).collect();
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
