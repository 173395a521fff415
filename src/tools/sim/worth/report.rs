//! The report of `worth`, and its part in a comparison's.

use super::{Appraisal, Tally, Worth};
use crate::capitalized;
use crate::document::{Block, Cell, Document, Section, Table};
use crate::sim::report::json::{figure, ways};
use crate::sim::report::wording::{self, Topic, percent, points};
use crate::sim::report::{lessons, verdict};
use crate::sim::{Estimate, FailedGames, Report};
use pack::{Category, Content, Id, Labelled, Lang, RoleSlot, Text, join, msg};
use serde_json::{Map, Value, json};
use table::play::Tone;

fn role_name(content: &Content, role: Id, lang: Lang) -> &str {
    content.roles.get(&role).map_or(role.as_str(), |it| it.name(lang))
}

impl Worth {
    /// What the role adds, whether that is sure, and where it comes from.
    fn sentences(&self, content: &Content, lang: Lang) -> Vec<Text> {
        let (role, side) = (role_name(content, self.subject.role, lang), &self.subject.side);
        let side = content.catalog.name(Category::Side, side, lang);
        let ([Some(total), Some(name), Some(power)], [Some(with), _, Some(without)]) =
            (self.parts(), self.tally.wins.map(|wins| wins.rate().map(|it| percent(it.value))))
        else {
            return Vec::new();
        };
        if self.subject.plain == Some(self.subject.role) {
            return vec![msg!(
                "{role} is the plain role that the others on its side are weighed against, so it adds nothing.",
                "{role} es el rol sin poderes con el que se comparan los demás de su bando, así que no añade nada."
            )];
        }
        let powerless = lang.pick("a member with no power", "un miembro sin poderes");
        let plain = self.subject.plain.map_or(powerless, |it| role_name(content, it, lang));
        let [size, name, power] = [total, name, power].map(|it| points(it.value));
        let worth = msg!(
            "{role} is worth {size} points to {side} in place of {plain}: {name} for its name, and {power} for its power.",
            "{role} aporta {size} puntos a {side} en lugar de {plain}: {name} por su nombre y {power} por su poder."
        );
        let wins = msg!(
            "That side wins {with} of games with it, and {without} without.",
            "Ese bando gana el {with} de las partidas con él, y el {without} sin él."
        );
        vec![worth, wins.then(verdict::sureness(total, Topic::Sides))]
    }
}

/// A row for each role. The chart is of the totals.
fn table(roles: &[Worth], content: &Content, lang: Lang) -> Table {
    let header = lang.pick(["", "for", "total", "", "name", "power"], ["", "para", "total", "", "nombre", "poder"]);
    let mut table = Table::new("<<><>>").headed(header);
    for worth in roles {
        let (role, side) = (role_name(content, worth.subject.role, lang), &worth.subject.side);
        let names =
            [role, content.catalog.name(Category::Side, side, lang)].map(|it| Cell::Text(it.replace('\n', " ")));
        let [total, name, power] =
            worth.parts().map(|it| Topic::Sides.difference(it)).map(|[it, range]| Cell::Figure(it, range));
        let bar = Cell::Amount(worth.parts()[0].unwrap_or(Estimate { value: 0.0, low: 0.0, high: 0.0 }));
        table.row(Tone::Plain, names.into_iter().chain([total, bar, name, power]));
    }
    table
}

/// The roles that a comparison includes, and why any of them could not be weighed.
pub fn included_section(roles: &[Worth], left_out: &[Text], content: &Content, lang: Lang) -> Option<Section> {
    let sentences = roles.iter().filter_map(|it| it.sentences(content, lang).into_iter().next());
    let sentences = sentences.chain(left_out.iter().cloned()).map(|it| Block::Sentence(capitalized(it.get(lang))));
    let blocks = Vec::from_iter(sentences.chain(roles.first().map(|_| table(roles, content, lang).into())));
    (!blocks.is_empty()).then(|| Section::new(lang.pick("What it is worth", "Cuánto vale"), blocks))
}

/// The warnings for the games that failed or did not end. `which` says what games those are.
pub fn shortfalls(roles: &[Worth], which: &Text) -> impl Iterator<Item = Text> + use<> {
    let sum = |count: fn(&Tally) -> u64| roles.iter().map(|it| count(&it.tally)).sum();
    let games = sum(|it| it.games);
    wording::failed(sum(|it| it.errors), games, which).into_iter().chain(wording::unfinished(
        sum(|it| it.unfinished),
        games,
        which,
    ))
}

pub fn first_failed(roles: &[Worth]) -> Option<FailedGames> {
    let (subject, (arm, failure)) = roles.iter().find_map(|it| Some((&it.subject, it.tally.failure.clone()?)))?;
    Some(FailedGames { recipe: subject.recipes().swap_remove(arm), failures: vec![failure], name: "failed" })
}

pub fn included_json(roles: &[Worth]) -> Value {
    let entry = |worth: &Worth| {
        let [total, name, power] = worth.parts().map(|it| figure("difference", it));
        (worth.subject.role.to_string(), json!({ "total": total, "name": name, "power": power }))
    };
    roles.iter().map(entry).collect::<Map<_, _>>().into()
}

impl Appraisal {
    fn verdict(&self, lang: Lang) -> Vec<Text> {
        let content = &self.rules.content;
        let brief = |it: &Worth| {
            let total = points(it.parts()[0].map_or(0.0, |it| it.value));
            format!("{} ({total})", role_name(content, it.subject.role, lang))
        };
        let weighed = Vec::from_iter(self.roles.iter().filter(|it| it.subject.plain != Some(it.subject.role)));
        let (first, last) = match weighed[..] {
            [] => return self.roles.first().map_or(Vec::new(), |plain| plain.sentences(content, lang)),
            [only] => return only.sentences(content, lang),
            [first, .., last] => (brief(first), brief(last)),
        };
        let margins = self.roles.iter().filter_map(|it| it.parts()[0]).map(|it| it.margin());
        let margin = 100.0 * margins.fold(0.0, f64::max);
        vec![
            msg!(
                "{first} adds the most points to its side's wins, and {last} the fewest.",
                "{first} es el rol que más puntos suma a las victorias de su bando, y {last}, el que menos."
            ),
            msg!(
                "Chance may have moved each figure by up to {margin:.1} points.",
                "El azar puede haber movido cada cifra hasta {margin:.1} puntos."
            ),
        ]
    }

    fn played(&self) -> u64 {
        self.roles.iter().map(|it| it.tally.games).min().unwrap_or(0)
    }

    fn slots(&self) -> Vec<RoleSlot> {
        let recipe = if let [only] = &self.roles[..] { &only.subject.recipe } else { &self.recipe };
        recipe.setup(&self.rules).and_then(|it| it.plan()).map_or(Vec::new(), |plan| plan.slots().to_vec())
    }
}

impl Report for Appraisal {
    fn document(&self, lang: Lang) -> Document {
        let (content, slots) = (&self.rules.content, self.slots());
        let facts = vec![
            ("Roles", wording::role_list(&slots, content, lang)),
            wording::set_fact(&self.recipe.changes, content, lang),
            ("Bots", self.recipe.bots.name(content, lang)),
            wording::games_fact(self.played(), self.seed, lang),
        ];
        let title = lang.pick("Points added to the side's wins", "Puntos que suma a las victorias del bando");
        let mut sections =
            vec![Section::verdict(self.verdict(lang), lang), Section::new(title, [table(&self.roles, content, lang)])];
        sections.extend(lessons::section(self.roles.iter().flat_map(Worth::lessons), content, lang));
        let mut notes = vec![wording::caveat(&self.recipe, content)];
        notes.push(msg!(
            "A name alone tends to help, since its holder can claim it and few others can. The power is all the rest.",
            "Un nombre suele ayudar por sí solo: quien lo tiene puede declararlo, y pocos más. El poder es todo lo demás."
        ));
        let costly = self.roles.iter().filter(|it| it.parts()[2].is_some_and(|power| power.high < 0.0));
        notes.extend(costly.map(|it| role_name(content, it.subject.role, lang)).map(|role| {
            msg!(
                "{role}: this power costs its side. It cannot be declined, or it serves its holder, or a `sensible_` function misuses it.",
                "{role}: este poder perjudica a su bando. No se puede rechazar, o solo le sirve a quien lo tiene, o una función `sensible_` lo usa mal."
            )
        }));
        if !self.left_out.is_empty() {
            let roles = join(self.left_out.iter().map(|(role, _)| role_name(content, *role, lang)));
            notes.push(msg!(
                "Not weighed: {roles}. Name one of them to weigh it, or to see why not.",
                "Sin medir: {roles}. Indica uno de ellos para medirlo, o para ver por qué no se puede."
            ));
        }
        Document { lang, title: wording::pack_name(&self.recipe, content, lang).into(), facts, sections, notes }
    }

    fn json(&self) -> Value {
        let plains =
            self.roles.iter().map(|it| (it.subject.role.to_string(), json!(it.subject.plain.map(|it| it.as_str()))));
        let left_out = self.left_out.iter().map(|(role, why)| (role.to_string(), json!(why.get(Lang::En))));
        json!({
            "pack": self.recipe.sources.id(),
            "slots": RoleSlot::write_list(&self.slots()),
            "set": self.recipe.changes,
            "bots": self.recipe.bots.to_string(),
            "games": self.played(),
            "seed": self.seed,
            "roles": included_json(&self.roles),
            "plain": plains.collect::<Map<_, _>>(),
            "ways": ways(self.roles.iter().flat_map(Worth::lessons)),
            "left_out": left_out.collect::<Map<_, _>>(),
            "interrupted": self.was_interrupted,
            "warnings": self.warnings().iter().map(|it| it.get(Lang::En)).collect::<Vec<_>>(),
        })
    }

    fn warnings(&self) -> Vec<Text> {
        let mut warnings = Vec::from_iter(self.was_interrupted.then(|| wording::interrupted(self.played())));
        warnings.extend(shortfalls(&self.roles, &Text::default()));
        let roles = self.roles.iter().filter_map(|it| self.rules.content.roles.get(&it.subject.role));
        warnings.extend(roles.flat_map(|role| &role.actions).filter_map(|&action| self.rules.doubt_about(action)));
        warnings
    }

    fn failed(&self) -> Vec<FailedGames> {
        Vec::from_iter(first_failed(&self.roles))
    }
}
