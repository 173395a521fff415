//! The narrator's grid: a row for each card with its true role, and a column for each round.

use super::Table;
use crate::html::Html;
use pack::Labelled;
use pack::state::RoleIx;

const ROUNDS: usize = 7;

pub fn grid(table: &Table) -> Html {
    let (content, lang) = (table.content(), table.lang);
    let secret = table.phases().into_iter().find(|(_, phase)| phase.secret && phase.next.is_some());
    let round = secret.map_or(lang.pick("Round", "Ronda"), |(_, phase)| phase.name(lang));
    let head = Html::text(lang.pick("Card", "Carta")).inside("th.number")
        + Html::text(lang.pick("Player", "Jugador")).inside("th.wide")
        + Html::text(lang.pick("Role", "Rol")).inside("th.wide")
        + (1..=ROUNDS).map(|number| Html::text(&format!("{round} {number}")).inside("th")).collect();
    let row = |(seat, &role): (usize, &RoleIx)| {
        let name = Html::text(content.roles[role].name(lang)).inside("b");
        let card = table.believed(role).name(lang);
        let belief = lang.pick(format!(" (the card says {card})"), format!(" (la carta dice {card})"));
        let belief = if content.roles[role].seems == role { Html::default() } else { Html::text(&belief) };
        let cells = [Html::text(&(seat + 1).to_string()), Html::text(table.names.get(seat).map_or("", String::as_str))];
        let cells = cells.into_iter().chain([name + belief]).chain(vec![Html::default(); ROUNDS]);
        cells.map(|cell| cell.inside("td")).collect::<Html>().inside("tr")
    };
    let rows: Html = table.roles.iter().enumerate().map(row).collect();
    (head.inside("tr").inside("thead") + rows.inside("tbody")).inside("table.grid")
}
