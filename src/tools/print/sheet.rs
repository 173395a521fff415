//! The narrator's sheet: who has which card, whom to wake, and what each can do.

use super::grid::grid;
use super::house_rules::house_rules;
use super::secrets::secrets;
use super::typeset::Paragraph;
use super::{Table, limits};
use crate::{capitalized, html::Html};
use engine::game::step_ids;
use indexmap::IndexSet;
use pack::state::{ActionIx, PhaseIx, RoleIx};
use pack::{Action, Labelled, Phase, Result, Text, join, msg};
use std::collections::BTreeSet;
use table::room::{Roster, WakeUp, standing_calls};

/// With more uses than this, an action has no boxes to tick.
const MOST_BOXES: i64 = 10;

/// Nothing for a cast with no secret phase, which needs no narrator.
pub fn sheet(table: &Table) -> Result<Html> {
    let secret: Vec<_> = table.phases().into_iter().filter(|(_, phase)| phase.secret).collect();
    if secret.is_empty() && table.plan.setup().has_cast() {
        return Ok(Html::default());
    }
    let mut sheet = Sheet { table, uncalled: table.roles.iter().copied().collect() };
    let lang = table.lang;
    let handing = match table.names.is_empty() {
        true => msg!(
            "Shuffle the cards, hand them out, and write down who has each number.",
            "Baraja las cartas, repártelas y apunta quién tiene cada número."
        ),
        false => msg!("Give each card to the player named on it.", "Da cada carta a quien figura en ella."),
    };
    let intro = msg!("Keep this sheet to yourself.", "Que nadie más vea esta hoja.").then(handing).then(table.draw());
    let laying = msg!(
        "They are the last cards. Set them aside first, face down and in that order.",
        "Son las últimas cartas. Apártalas antes, boca abajo y en ese orden."
    );
    let spare = (!table.game.deal().spare.is_empty()).then(|| table.game.describe_spare().then(laying));
    let title = format!("{}: {}", lang.pick("Narrator's sheet", "Hoja del narrador"), table.caption());
    let page = Html::text(&title).inside("header")
        + Paragraph::plain(intro.get(lang)).html()
        + grid(table)
        + spare.iter().map(|text| Paragraph::plain(text.get(lang)).html()).collect()
        + section(lang.pick("House rules", "Reglas de la casa"), Paragraph::all(&house_rules(table, |_| true)))
        + section(
            lang.pick("To show in secret at the start", "Para enseñar en secreto al empezar"),
            Paragraph::all(&secrets(table)?),
        )
        + secret.into_iter().map(|(ix, phase)| sheet.phase(ix, phase)).collect()
        + section(
            lang.pick("Roles with no call", "Roles a los que no se llama"),
            sheet.uncalled.iter().map(|&role| sheet.role(role, None)).collect(),
        );
    Ok(page.inside("section.sheet"))
}

fn section(heading: &str, body: Html) -> Html {
    if body.is_empty() { body } else { Paragraph::heading(heading).html() + body }
}

struct Sheet<'a> {
    table: &'a Table<'a>,
    /// The dealt roles that no call has described yet.
    uncalled: BTreeSet<RoleIx>,
}

impl Sheet<'_> {
    fn note(&self, text: Text) -> Html {
        Html::text(text.get(self.table.lang)).inside("p.note")
    }

    fn phase(&mut self, ix: PhaseIx, phase: &Phase) -> Html {
        let Table { game, roster, lang, .. } = *self.table;
        let calls = standing_calls(game, ix, roster, lang);
        let actions = game.content().actions.enumerate();
        let rulings = actions.filter(|(action, it)| it.is_ruling && self.phases_of(*action).contains(&ix));
        let rulings: Html = rulings.map(|(action, _)| self.action(action, Some(ix))).collect();
        if calls.is_empty() {
            return section(phase.name(lang), rulings);
        }
        let manner = match phase.next {
            Some(_) => msg!(
                "Everyone closes their eyes. Make each call in turn, even for the dead, so that silence gives nothing away.",
                "Todos cierran los ojos. Haz cada llamada por orden, también a los muertos, para que el silencio no delate nada."
            ),
            None => msg!(
                "The table must not know of this phase. Wake these players without a word.",
                "La mesa no debe saber de esta fase. Despierta a estos jugadores sin decir nada."
            ),
        };
        let list: Html = calls.iter().map(|call| self.call(call, ix)).collect();
        let after = [self.order_of_steps(ix), self.order_of_all_calls(ix, &calls)].into_iter().flatten();
        let after: Html = after.map(|paragraph| paragraph.html()).collect();
        section(phase.name(lang), self.note(manner) + list.inside("ol") + rulings + after)
    }

    fn call(&mut self, call: &WakeUp, phase: PhaseIx) -> Html {
        let (table, content) = (self.table, self.table.content());
        let is_apart = |role: RoleIx| content.is_impostor(role).then_some(role) != call.impostor;
        let answers = |role: &RoleIx| call.roles.contains(&table.believed(*role).plain) && !is_apart(*role);
        let roles: BTreeSet<RoleIx> = table.roles.iter().copied().filter(answers).collect();
        self.uncalled.retain(|role| !roles.contains(role));

        let spans = || call.actions.iter().map(|&action| &content.actions[action].rounds).chain(&call.shown_in);
        let span = spans().map(|it| *it.start()).min().zip(spans().map(|it| *it.end()).max());
        let when = span.and_then(|(first, last)| limits::rounds(&(first..=last)));
        let when = when.map(|text| Html::text(&format!(" ({})", text.get(table.lang)))).unwrap_or_default();
        let heading = (Html::text(&capitalized(&call.name)).inside("b") + when).inside("p.call");

        let by_touch = msg!(
            "Tell them first to wait for your touch, and wake one at a time: they must not see each other.",
            "Avisa antes de que esperen a que los toques, y despiértalos de uno en uno: no deben verse."
        );
        let heading = if call.asks_to_wait { heading + self.note(by_touch) } else { heading };
        let note = match (call.roles.is_empty(), roles.is_empty()) {
            _ if call.impostor.is_some() => self.note(msg!(
                "Wake this player alone, by touch. Show them no partners. What they choose for the team has no effect.",
                "Despierta a esta persona a solas, tocándola. No le enseñes compañeros. Lo que elija por el equipo no cuenta."
            )),
            (false, false) if call.is_silent => self.note(msg!(
                "Do not call aloud: someone else may answer. Wake them by touch, and in round 1 show them whom they know.",
                "No llames en voz alta: podría responder otra persona. Despiértalos tocándolos y, en la ronda 1, enséñales a quiénes conocen."
            )),
            (true, _) if table.roster > Roster::Dealt => self.note(msg!(
                "Call even when this applies to nobody, and wait as long as usual.",
                "Llama aunque no sea el caso de nadie, y espera lo de siempre."
            )),
            (true, _) => self.note(msg!("Only when this applies to someone.", "Solo cuando sea el caso de alguien.")),
            (false, true) => {
                let bluff = msg!("Not dealt. Wait as long as usual.", "No se repartió. Espera lo de siempre.");
                return (heading + self.note(bluff)).inside("li");
            }
            _ if call.shown_in == Some(1..=1) => {
                self.note(msg!("In round 1, show them whom they know.", "En la ronda 1, enséñales a quiénes conocen."))
            }
            _ => Html::default(),
        };
        let is_extra = |action: &&ActionIx| call.roles.is_empty() || content.actions[**action].owner.is_none();
        let extras = call.actions.iter().filter(is_extra).map(|&action| (content.actions[action].id(), action));
        let extras: indexmap::IndexMap<_, _> = extras.collect();
        let roles: Html = roles.iter().map(|&role| self.role(role, Some(phase))).collect();
        (heading + note + roles + extras.values().map(|&action| self.action(action, Some(phase))).collect())
            .inside("li")
    }

    /// A dealt role as it truly is, with the numbers of its cards.
    fn role(&self, ix: RoleIx, phase: Option<PhaseIx>) -> Html {
        let (content, lang) = (self.table.content(), self.table.lang);
        let seats = self.table.roles.iter().enumerate().filter(|(_, role)| **role == ix);
        let (role, cards) = (&content.roles[ix], seats.map(|(seat, _)| seat + 1).collect::<Vec<_>>());
        let noun = if cards.len() == 1 { lang.pick("card", "carta") } else { lang.pick("cards", "cartas") };
        let values = limits::values(content, ix, self.table.game.words(lang), lang);
        let about = format!("{} {values}", role.label.about.get(lang));
        let entry = Paragraph::entry(&format!("{} ({noun} {})", role.name(lang), join(cards)), about.trim());
        (entry.html() + limits::powers(content, role).map(|(action, _)| self.action(action, phase)).collect())
            .inside("div.role")
    }

    fn phases_of(&self, action: ActionIx) -> &[PhaseIx] {
        &self.table.game.rules().hooks().action(action).phases
    }

    /// An action and its limits. Its first phase is named, unless it can be chosen in `phase`.
    fn action(&self, ix: ActionIx, phase: Option<PhaseIx>) -> Html {
        let (content, lang, phases) = (self.table.content(), self.table.lang, self.phases_of(ix));
        let action = &content.actions[ix];
        let elsewhere = phases.first().filter(|_| phase.is_none_or(|phase| !phases.contains(&phase)));
        let elsewhere = elsewhere.map(|&other| {
            let name = content.phases[other].name(lang);
            msg!("phase: {name}", "fase: {name}")
        });
        let limits = match action.is_ruling {
            true => vec![msg!("you decide", "lo decides tú").then(questions(action))],
            false => [Vec::from_iter(elsewhere), limits::frequency(action), limits::conditions(action)].concat(),
        };
        let limits = capitalized(&limits::listed(&limits, lang));
        let boxes = action.uses.filter(|uses| *uses <= MOST_BOXES).unwrap_or(0);
        let name = Html::text(&capitalized(action.name(lang))).inside("span.name");
        let about = action.label.about.get(lang);
        let colon = if about.is_empty() && limits.is_empty() { "" } else { ":" };
        let text = Html::text(&format!("{colon} {about} ")) + Html::text(&limits).inside("i");
        (name + text + (0..boxes).map(|_| Html::default().inside("span.box")).collect()).inside("p.action")
    }

    /// The dealt roles' actions in the order of their steps, which need not be that of the calls.
    fn order_of_steps(&self, phase: PhaseIx) -> Option<Paragraph> {
        let Table { game, roles, lang, .. } = *self.table;
        let content = game.content();
        let powers = || roles.iter().flat_map(|&role| limits::powers(content, &content.roles[role]));
        let steps = step_ids(game.rules(), &game.state().orders, phase).into_iter().filter_map(|step| {
            let taken = powers().filter(|(_, action)| action.step.as_ref().is_some_and(|own| own.id == step));
            let names: IndexSet<&str> = taken.map(|(_, action)| action.name(lang)).collect();
            (!names.is_empty()).then(|| join(names))
        });
        let steps: Vec<String> = steps.collect();
        let lead = lang.pick("Then carry the choices out in this order", "Después resuelve las acciones en este orden");
        (steps.len() > 1).then(|| Paragraph::entry(lead, &steps.join(" › ")))
    }

    /// Where the roles that have no call would go.
    fn order_of_all_calls(&self, phase: PhaseIx, calls: &[WakeUp]) -> Option<Paragraph> {
        let Table { game, lang, .. } = *self.table;
        let all = standing_calls(game, phase, Roster::Whole, lang);
        let lead = lang.pick(
            "If someone changes role, the full order of calls is",
            "Si alguien cambia de rol, el orden completo de las llamadas es",
        );
        (all.len() > calls.len()).then(|| Paragraph::entry(lead, &join(all.iter().map(|call| capitalized(&call.name)))))
    }
}

/// What a ruling asks, with dots for the fields that a game fills in.
fn questions(ruling: &Action) -> Text {
    let blanked = |prompt: &str| {
        let parts = prompt.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
        parts.collect::<Vec<_>>().join("…")
    };
    let prompts = || ruling.args.iter().filter(|arg| !arg.prompt.is_empty());
    Text::each(|lang| prompts().map(|arg| format!("({})", blanked(arg.prompt.get(lang)))).collect::<Vec<_>>().join(" "))
}
