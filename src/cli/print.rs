//! `moonrule print`.

use super::runs::warn;
use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use engine::game::{Game, Plan, Setup};
use pack::state::RoleIx;
use pack::{Error, Result, Text, Writing, files, msg};
use std::{fs::File, io::Read, path::Path, path::PathBuf};
use system::SYSTEM;
use table::play::Tone;
use table::room::Roster;
use terminal::out;
use tools::print::{Printout, SIGNATURE, Table, printout};

/// How many seeds are tried for a deal that is worth playing, when none is given.
const SEEDS_TRIED: u64 = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The game to print
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    /// A role that every deal has
    #[arg(long, value_name = "ROLE", value_delimiter = ',')]
    include: Vec<String>,
    /// The HTML file to write [default: PACK.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also call the roles that the list could have dealt and did not
    #[arg(long)]
    bluff: bool,
}

struct Dealt {
    seed: u64,
    roles: Vec<RoleIx>,
    game: Game,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let (session, lang) = (options.setup.session(context, &options.pack, None)?, context.lang);
    let plan = including(session.stage().setup()?, &options.include).map_err(|error| error.at("--include"))?.plan()?;
    let path = options.out.clone().unwrap_or_else(|| format!("{}.html", plan.setup().rules.sources.id()).into());
    require_replaceable(&path)?;

    let Dealt { seed, roles, game } = options.setup.seed.map_or_else(|| deal_any(&plan), |seed| deal(&plan, seed))?;
    let named = plan.setup().seats.iter().take(options.setup.names.len());
    let names: Vec<String> = named.map(|(name, _)| name.to_string()).collect();
    let roster = Roster::of(&game, options.bluff);
    let table = Table { plan: &plan, game: &game, roles: &roles, seed, names: &names, roster, lang };
    let Printout { page, warnings } = printout(&table)?;
    SYSTEM.write_text(&path, &page, Writing::Replace)?;

    warnings.iter().chain(&game.walkover_warning()).for_each(|warning| warn(context, warning));
    let file = path.display().to_string();
    if context.json {
        let ids: Vec<_> = game.deal().roles.iter().map(|role| role.as_str()).collect();
        out::json(&serde_json::json!({ "file": file, "seed": seed, "roles": ids, "varies": plan.varies() }));
    } else {
        out::line(Tone::Good, msg!("Wrote {file}", "Creado: {file}").get(lang));
        advice(&table).iter().for_each(|line| out::line(Tone::Plain, line.get(lang)));
    }
    Ok(Status::Fine)
}

fn including(setup: &Setup, roles: &[String]) -> Result<Setup> {
    let rules = setup.rules.with_roles(&roles.join(","))?;
    Ok(Setup { include: rules.content.find_role_ids(roles)?, ..setup.under(rules.clone()) })
}

fn deal(plan: &Plan, seed: u64) -> Result<Dealt> {
    let roles = plan.deal(seed)?;
    Ok(Dealt { game: plan.start(seed, &roles, false)?, seed, roles })
}

/// A deal that the pack takes and that is no walkover, if one can be found. Its seed is short enough to type again.
fn deal_any(plan: &Plan) -> Result<Dealt> {
    let first = random_seed() >> 32;
    let mut deals = (first..first + SEEDS_TRIED).flat_map(|seed| deal(plan, seed));
    deals.find(|dealt| dealt.game.walkover_warning().is_none()).map_or_else(|| deal(plan, first), Ok)
}

fn advice(table: &Table) -> Vec<Text> {
    let opening =
        msg!("Open it in a browser, and print it from there.", "Ábrelo en un navegador e imprímelo desde allí.");
    let bluffing = msg!(
        "Calling roles by name tells the table which were dealt. With --bluff the sheet also calls those that were not.",
        "Al llamar a los roles, la mesa sabrá cuáles se repartieron. Con --bluff, la hoja llama también a los que no."
    );
    let gives_away = table.plan.varies() && table.roster == Roster::Dealt;
    [Some(opening), table.draw(), gives_away.then_some(bluffing)].into_iter().flatten().collect()
}

/// Fails for a PDF's name, and for a file that holds anything but an earlier printout.
fn require_replaceable(path: &Path) -> Result<()> {
    let name = path.display();
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        return Err(Error::input(msg!(
            "{name}: this writes an HTML page, so end the name in .html. For a PDF, print that page from a browser.",
            "{name}: esto escribe una página HTML, así que el nombre debe acabar en .html. Para un PDF, imprímela desde un navegador."
        )));
    }
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start));
        read.map_err(|cause| files::cannot_write(path, &cause))?;
    }
    if start.is_empty() || start == SIGNATURE.as_bytes() {
        return Ok(());
    }
    Err(Error::input(msg!(
        "{name} exists, and `moonrule print` did not write it. Delete it, or give --out another name.",
        "{name} ya existe y no lo escribió `moonrule imprimir`. Bórralo o da otro nombre con --out."
    )))
}
