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
use pack::{Error, Labelled, Result, Text, Writing, files, msg};
use printed::Table;
use serde_json::json;
use std::path::{Path, PathBuf};
use table::play::{Reply, Session, Tone};
use table::product::{Product, Seal};
use table::room::{Roster, Settings};

const SHELL: Shell =
    Shell { start: "<!doctype html>\n<!-- moonrule print -->\n", head: "", style: include_str!("page.css") };
/// How many seeds are tried for a deal that is worth playing, when none is given.
const SEEDS_TRIED: u64 = 20;

/// Each field but the first is the flag of its name.
pub struct PrintRequest {
    pub settings: Settings,
    pub include: Vec<String>,
    pub out: Option<PathBuf>,
}

struct Dealt {
    seed: u64,
    roles: Vec<RoleIx>,
    game: Game,
}

impl PrintRequest {
    /// Deals a game and writes its page.
    pub fn write(&self, like: &Session) -> Result<Output> {
        let lang = like.lang;
        let plan =
            self.settings.set_up(like)?.including(&self.include).map_err(|error| error.at("--include"))?.plan()?;
        self.out.as_deref().map(refuse_pdf).transpose()?;

        let Dealt { seed, roles, game } =
            self.settings.seed.map_or_else(|| deal_any(&plan), |seed| deal(&plan, seed))?;
        let named = plan.setup().seats.iter().take(self.settings.names.len());
        let names: Vec<String> = named.map(|(name, _)| name.to_string()).collect();
        let (roster, mut warnings) = (Roster::of(&game, false), Vec::new());
        let table = Table { plan: &plan, game: &game, roles: &roles, seed, names: &names, roster, lang };
        let path = self.keep(&table, &page(&table, &mut warnings)?)?;
        warnings.extend(game.walkover_warning());

        let (file, mut text) = (path.display().to_string(), Reply::default());
        text.say(Tone::Good, msg!("Wrote {file}", "Creado: {file}").get(lang));
        let opening =
            msg!("Open it in a browser, and print it from there.", "Ábrelo en un navegador e imprímelo desde allí.");
        for line in [opening, table.draw()] {
            text.say(Tone::Plain, line.get(lang));
        }
        let (ids, spare) = (&game.deal().roles, &game.deal().spare);
        let json = json!({ "file": file, "seed": seed, "roles": ids, "spare": spare, "varies": plan.varies() });
        Ok(Output { text, json, warnings })
    }

    /// Writes the page, and gives its path. The page of another deal stays, since its cards may be on a table.
    fn keep(&self, table: &Table, page: &str) -> Result<PathBuf> {
        let (rules, seed) = (table.game.rules(), table.seed);
        let (id, roles) = (rules.sources.id(), pack::join(&table.game.deal().roles));
        let seal = Seal::for_page(format!("print {id}; {seed}; {roles}; {}", table.names.join(",")));
        let name = msg!("an unedited printout of this deal", "una impresión sin editar de este reparto");
        let (printout, page) =
            (Product { platform: rules.platform, name, is_earlier: &|old| seal.is_on(old) }, seal.put_on(page));
        let Some(path) = &self.out else { return printout.write_in(Path::new(""), id, "html", &page) };
        let hint = msg!(
            "To print the deal that it holds, add the `--seed` that is on the page.",
            "Para imprimir el reparto que contiene, añade la `--seed` que figura en la página."
        );
        let is_printout =
            || rules.platform.read(path, SHELL.start.len() as u64).is_ok_and(|it| it == SHELL.start.as_bytes());
        let advise =
            |error: Error| if self.settings.seed.is_none() && is_printout() { error.then(hint) } else { error };
        printout.write(path, &page, Writing::Replace).map(|()| path.clone()).map_err(advise)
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
    // The cards show the beliefs that were drawn, and no change of role that the start makes.
    let mut game = plan.lay_out(seed, &roles, false)?;
    let roles = game.state().seats.iter().map(|seat| seat.role).collect();
    game.begin(!plan.slots().is_empty())?;
    Ok(Dealt { game, seed, roles })
}

/// A deal that the pack takes and that is no walkover, if one can be found. Its seed is short enough to type again.
fn deal_any(plan: &Plan) -> Result<Dealt> {
    let first = crate::short_seed(plan.setup().rules.platform);
    let mut deals = (first..first + SEEDS_TRIED).flat_map(|seed| deal(plan, seed));
    deals.find(|dealt| dealt.game.walkover_warning().is_none()).map_or_else(|| deal(plan, first), Ok)
}

fn refuse_pdf(path: &Path) -> Result<()> {
    let name = path.display();
    if files::has_extension(path, "pdf") {
        return Err(Error::input(msg!(
            "{name}: this writes an HTML page, so end the name in .html. For a PDF, print that page from a browser.",
            "{name}: esto escribe una página HTML, así que el nombre debe acabar en .html. Para un PDF, imprímela desde un navegador."
        )));
    }
    Ok(())
}
