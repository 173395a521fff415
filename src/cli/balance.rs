//! `moonrule balance`.

use super::runs::{RunFlags, report_failures, run_seed, warn, watched, within};
use super::setup::SetupFlags;
use super::{Context, Status};
use engine::game::Setup;
use pack::{Category, Content, Error, Id, Labelled, Result, RoleSlot, limits, msg};
use terminal::out;
use tools::sim::{Ingredients, Keeper, Search, Space, report::BalanceReport};

/// The games of a search for role lists.
const GAMES: u64 = 20_000;

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pub(super) pack: String,
    #[command(flatten)]
    pub(super) setup: SetupFlags,
    #[command(flatten)]
    pub(super) run: RunFlags,
    /// The side whose win rate is aimed at [default: the largest]
    #[arg(long)]
    pub(super) side: Option<String>,
    /// Its ideal win rate, as a percentage
    #[arg(long, value_name = "PERCENT", default_value = "50")]
    pub(super) target: String,
    /// Find the value of a setting instead of a role list: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`
    #[arg(long, value_name = "KEY=VALUES", conflicts_with_all = ["pool", "changes", "top"])]
    vary: Option<String>,
    /// The slots that lists are made of, such as 'mafia*3,medico,policia'. `*N` allows up to N copies [default: any role]
    #[arg(long, value_name = "SLOTS")]
    pool: Vec<String>,
    /// How many seats of --roles, or of the mode's list, may change [default: 2, or all with --pool alone]
    #[arg(long, value_name = "N")]
    changes: Option<u64>,
    /// How many games to spend on the search [default: 20000, or with --vary three times the games of sim]
    #[arg(long, value_name = "N")]
    pub(super) games: Option<u64>,
    /// How many lists to report
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: u64,
    /// How many fresh games each of those then plays [default: a tenth of --games, or with --vary a third]
    #[arg(long, value_name = "N")]
    pub(super) confirm: Option<u64>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    if let Some(vary) = &options.vary {
        return super::solve::run(context, options, vary);
    }
    let budget = within("--games", options.games.unwrap_or(GAMES), limits::GAMES)?;
    let confirming = within("--confirm", options.confirm.unwrap_or(budget.div_ceil(10)), limits::GAMES)?;
    let finalists = within("--top", options.top, limits::FINALISTS)?;
    let (mut recipe, rules) = options.run.recipe(context, &options.pack, &options.setup)?;
    let rules = recipe.load_roles(&rules, &options.pool.join(","))?;
    let (mut setup, content) = (recipe.setup(&rules)?, &rules.content);
    if setup.has_cast() {
        return Err(Error::input(msg!(
            "this mode seats its own cast, so it has no role list to balance. Try `sim` with --set and --against.",
            "este modo trae su propio reparto y no tiene lista que equilibrar. Prueba `sim` con --set y --against."
        )));
    }
    if setup.seats.is_empty() {
        let players = setup.default_players()?;
        setup.add_players(players)?;
        recipe.seats = setup.seats.iter().map(|(name, role)| (name.to_string(), *role)).collect();
    }
    let ingredients = ingredients(options, &setup)?;
    let (players, has_given) = (ingredients.players, ingredients.around.is_some());
    let side = match &options.side {
        Some(side) => content.catalog.find(Category::Side, side).map_err(|error| error.at("--side"))?,
        None => largest_side(&setup, &ingredients.pool)?,
    };
    let space = Space::new(ingredients)?;
    let search = Search {
        recipe,
        side,
        target: parse_target(&options.target)?,
        seed: run_seed(&options.setup),
        budget,
        finalists: finalists as usize,
        confirming,
        jobs: options.run.jobs()?,
    };
    let games = budget + confirming * (finalists + u64::from(has_given));
    let found = watched(context, &options.run, games, |control| search.run(&rules, &space, has_given, control))?;

    let report = BalanceReport { search: &search, found: &found, content, players };
    if context.json {
        out::json(&report.json());
    } else {
        out::reply(&report.text(context.lang));
    }
    report.warnings().iter().for_each(|warning| warn(context, warning));
    let Some(failed) = &found.failed else { return Ok(Status::Fine) };
    let keeper = Keeper::new(&search.recipe_for(&failed.slots), context.packs.library.clone())?;
    report_failures(context, &failed.totals.failures, &keeper, None, "failed");
    Ok(Status::Failed)
}

pub(super) fn parse_target(typed: &str) -> Result<f64> {
    let number = typed.trim_end_matches('%').trim().replace(',', ".").parse::<f64>().ok();
    // Between 0 and 1, it could be a share or a percentage.
    let is_clear = |percent: &f64| *percent == 0.0 || (1.0..=100.0).contains(percent);
    number.filter(is_clear).map(|percent| percent / 100.0).ok_or_else(|| {
        Error::input(msg!(
            "--target takes a percentage up to 100, such as 50, not `{typed}`.",
            "--target lleva un porcentaje hasta 100, como 50, no `{typed}`."
        ))
    })
}

fn ingredients(options: &Options, setup: &Setup) -> Result<Ingredients> {
    let content = &setup.rules.content;
    let pool = RoleSlot::parse_list(&options.pool.join(","), content).map_err(|error| error.at("--pool"))?;
    let is_around = pool.is_empty() || setup.slots.is_some() || options.changes.is_some();
    let changes = within("--changes", options.changes.unwrap_or(2), limits::SEATS as u64)? as usize;
    let around = is_around.then(|| setup.plan()).transpose()?.map(|plan| (plan.slots().to_vec(), changes));

    let mut unlimited = Vec::new();
    if pool.is_empty() {
        unlimited.extend(around.iter().flat_map(|(list, _)| list).cloned());
        let dealt = content.roles.enumerate().filter(|(_, role)| role.dealt);
        unlimited.extend(dealt.map(|(role, _)| RoleSlot::exactly(role, content)));
    }
    unlimited.extend(setup.mode()?.and_then(|mode| mode.fill.clone()));
    let required = setup.include.iter().map(|id| Ok(RoleSlot::exactly(content.find_role(id)?, content)));
    Ok(Ingredients { players: setup.seats.len(), required: required.collect::<Result<_>>()?, pool, unlimited, around })
}

/// The side that can expect the most seats: in the list to begin from, or else in the mode's, or else in the pool.
pub(super) fn largest_side(setup: &Setup, pool: &[RoleSlot]) -> Result<Id> {
    let content: &Content = &setup.rules.content;
    let plan = setup.plan();
    let mut seats = vec![0.0_f64; content.sides.len()];
    for slot in plan.as_ref().map_or(pool, |plan| plan.slots()) {
        for &role in slot.roles.iter() {
            seats[usize::from(content.roles[role].side)] += 1.0 / slot.roles.len() as f64;
        }
    }
    let largest = content.sides.iter().zip(seats).rev().max_by(|a, b| a.1.total_cmp(&b.1));
    largest
        .map(|(side, _)| side.id())
        .ok_or_else(|| Error::input(msg!("this pack has no sides.", "este paquete no tiene bandos.")))
}
