//! What a role can do, and how often, in words.

use engine::world::Words;
use pack::state::{ActionIx, RoleIx};
use pack::{Action, Atom, Content, Display, Labelled, Lang, Parity, Role, Selector, Text, join, msg};
use std::ops::RangeInclusive;

/// A role's own actions, less its talk.
pub fn powers<'a>(content: &'a Content, role: &'a Role) -> impl Iterator<Item = (ActionIx, &'a Action)> {
    let actions = role.actions.iter().map(|&ix| (ix, &content.actions[ix]));
    actions.filter(|(_, action)| action.owner.is_some() && !action.presentation.is_talk && !action.automatic)
}

/// The values that a role begins with and that its player sees: "Attack: 2".
pub fn values(content: &Content, role: RoleIx, words: Words, lang: Lang) -> String {
    let shown = content.properties.iter().filter(|property| {
        let sees = |(is_negated, atom): &(bool, Atom)| !is_negated && matches!(atom, Atom::Actor | Atom::Ally);
        let is_seen = property.seen_by.fits_role(role, content)
            || matches!(&property.seen_by.words[..], [word] if !word.negated && word.atoms.iter().any(sees));
        is_seen && property.display != Display::Hidden && *property.for_role(role) != property.default
    });
    let each = shown.map(|it| format!("{}: {}", it.name(lang), words.typed(it.for_role(role), &it.ty)));
    each.collect::<Vec<_>>().join(" · ")
}

/// Nothing if they are all the rounds.
pub fn rounds(rounds: &RangeInclusive<i64>) -> Option<Text> {
    Some(match ((*rounds.start()).max(1), *rounds.end()) {
        (1, i64::MAX) => return None,
        (first, i64::MAX) => msg!("from round {first}", "desde la ronda {first}"),
        (first, last) if first == last => msg!("only in round {first}", "solo en la ronda {first}"),
        (first, last) => msg!("in rounds {first} to {last}", "de la ronda {first} a la {last}"),
    })
}

/// How often, and in which rounds, an action can be taken.
pub fn frequency(action: &Action) -> Vec<Text> {
    let uses = action.uses.map(|uses| match uses {
        1 => msg!("1 use", "1 uso"),
        _ => msg!("{uses} uses", "{uses} usos"),
    });
    let parity = action.parity.map(|parity| match parity {
        Parity::Odd => msg!("in odd rounds", "en rondas impares"),
        Parity::Even => msg!("in even rounds", "en rondas pares"),
    });
    let wait = action.cooldown;
    let cooldown = (wait > 1).then(|| msg!("at most every {wait} rounds", "como mucho cada {wait} rondas"));
    [uses, rounds(&action.rounds), parity, cooldown].into_iter().flatten().collect()
}

/// Who can take an action and on whom, as far as that is not a script's to say.
pub fn conditions(action: &Action) -> Vec<Text> {
    let aims: Vec<&Selector> = action.args.iter().filter_map(|arg| arg.selector()).collect();
    let all_say = |word: &str| !aims.is_empty() && aims.iter().all(|aim| says(aim, word));
    let needs = Text::each(|lang| {
        let needs = action.needs.get(lang).trim_end_matches('.');
        lang.pick(format!("not always (“{needs}”)"), format!("no siempre («{needs}»)"))
    });
    let conditions = [
        (says(&action.who, "dead"), msg!("once dead", "tras morir")),
        (action.is_required, msg!("must choose", "elegir es obligatorio")),
        (all_say("dead"), msg!("on the dead", "sobre un muerto")),
        (all_say("other") || all_say("!self"), msg!("only on others", "solo sobre otros")),
        (all_say("!ally"), msg!("not on their own side", "no sobre su propio bando")),
        (!action.needs.is_empty(), needs),
    ];
    conditions.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect()
}

fn says(selector: &Selector, word: &str) -> bool {
    selector.words.iter().any(|it| it.text == word)
}

pub fn listed(limits: &[Text], lang: Lang) -> String {
    join(limits.iter().map(|limit| limit.get(lang)))
}
