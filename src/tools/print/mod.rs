//! A game on paper: role cards, the narrator's sheet and a rules handout, as one page that runs no script.

mod cards;
mod grid;
mod handout;
mod house_rules;
mod limits;
mod printed;
mod secrets;
mod sheet;
mod typeset;

use crate::Output;
use crate::html::{Html, Shell};
use engine::game::{Game, Plan};
use pack::state::RoleIx;
use pack::{Error, Labelled, Platform, Result, Text, Writing, files, msg};
use printed::Table;
use serde_json::json;
use std::path::{Path, PathBuf};
use table::play::{Reply, Session, Tone};
use table::room::{Roster, Settings};

/// By its start, a later run knows a file that it may replace.
const SHELL: Shell =
    Shell { start: "<!doctype html>\n<!-- moonrule print -->\n", head: "", style: include_str!("page.css") };
/// How many seeds are tried for a deal that is worth playing, when none is given.
const SEEDS_TRIED: u64 = 20;

/// Each field but the first is the flag of its name.
pub struct PrintRequest {
    pub settings: Settings,
    pub include: Vec<String>,
    pub out: Option<PathBuf>,
    pub bluff: bool,
}

struct Dealt {
    seed: u64,
    roles: Vec<RoleIx>,
    game: Game,
}

impl PrintRequest {
    /// Deals a game and writes its page.
    pub fn write(&self, like: &Session) -> Result<Output> {
        let (platform, lang) = (like.platform(), like.lang);
        let plan =
            self.settings.set_up(like)?.including(&self.include).map_err(|error| error.at("--include"))?.plan()?;
        let path = self.out.clone().unwrap_or_else(|| format!("{}.html", plan.setup().rules.sources.id()).into());
        require_replaceable(platform, &path)?;

        let Dealt { seed, roles, game } =
            self.settings.seed.map_or_else(|| deal_any(&plan), |seed| deal(&plan, seed))?;
        let named = plan.setup().seats.iter().take(self.settings.names.len());
        let names: Vec<String> = named.map(|(name, _)| name.to_string()).collect();
        let (roster, mut warnings) = (Roster::of(&game, self.bluff), Vec::new());
        let table = Table { plan: &plan, game: &game, roles: &roles, seed, names: &names, roster, lang };
        platform.write_text(&path, &page(&table, &mut warnings)?, Writing::Replace)?;
        warnings.extend(game.walkover_warning());

        let (file, mut text) = (path.display().to_string(), Reply::default());
        text.say(Tone::Good, msg!("Wrote {file}", "Creado: {file}").get(lang));
        for line in advice(&table) {
            text.say(Tone::Plain, line.get(lang));
        }
        let ids: Vec<_> = game.deal().roles.iter().map(|role| role.as_str()).collect();
        Ok(Output {
            text,
            json: json!({ "file": file, "seed": seed, "roles": ids, "varies": plan.varies() }),
            warnings,
        })
    }
}

/// `warnings` get what did not fit on the paper.
fn page(table: &Table, warnings: &mut Vec<Text>) -> Result<String> {
    let lang = table.lang;
    let advice = lang.pick(
        "Print on one side of A4 or Letter paper, at 100%. Only the last page is for the players to read.",
        "Imprime a una cara en papel A4 o Carta, al 100 %. Solo la última página es para que la lean los jugadores.",
    );
    let body = Html::text(advice).inside("aside")
        + cards::cards(table, warnings)
        + sheet::sheet(table)?
        + handout::handout(table, warnings);
    Ok(SHELL.around(table.content().name(lang), body, lang))
}

fn deal(plan: &Plan, seed: u64) -> Result<Dealt> {
    let roles = plan.deal(seed)?;
    Ok(Dealt { game: plan.start(seed, &roles, false)?, seed, roles })
}

/// A deal that the pack takes and that is no walkover, if one can be found. Its seed is short enough to type again.
fn deal_any(plan: &Plan) -> Result<Dealt> {
    let first = crate::short_seed(plan.setup().rules.platform);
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
fn require_replaceable(platform: &'static dyn Platform, path: &Path) -> Result<()> {
    let name = path.display();
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        return Err(Error::input(msg!(
            "{name}: this writes an HTML page, so end the name in .html. For a PDF, print that page from a browser.",
            "{name}: esto escribe una página HTML, así que el nombre debe acabar en .html. Para un PDF, imprímela desde un navegador."
        )));
    }
    let read = platform.is_file(path).then(|| platform.read(path, SHELL.start.len() as u64)).transpose();
    let start = read.map_err(|cause| files::cannot_write(path, &cause))?.unwrap_or_default();
    if start.is_empty() || start == SHELL.start.as_bytes() {
        return Ok(());
    }
    Err(Error::input(msg!(
        "{name} exists, and `moonrule print` did not write it. Delete it, or give --out another name.",
        "{name} ya existe y no lo escribió `moonrule imprimir`. Bórralo o da otro nombre con --out."
    )))
}
