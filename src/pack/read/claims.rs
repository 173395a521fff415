//! `[deal.claims]`: the actions by which players testify. Each is open where one of the pack's own is.

use super::*;
use crate::state::{ActionIx, Ground};
use strum::VariantNames;

/// An action that the host adds.
struct Template {
    id: &'static str,
    kind: Testify,
    /// In English and in Spanish, as `about` is.
    name: [&'static str; 2],
    about: [&'static str; 2],
    args: fn(&Content) -> Vec<Arg>,
}

const TEMPLATES: [Template; 5] = [
    Template {
        id: "claim",
        kind: Testify::Aloud,
        name: ["Claim", "Declarar"],
        about: ["Tell the table your role, truly or not.", "Di a la mesa cuál es tu rol, sea verdad o no."],
        args: role_arg,
    },
    Template {
        id: "report",
        kind: Testify::Aloud,
        name: ["Report", "Informar"],
        about: ["Tell the table a result, real or made up.", "Cuenta a la mesa un resultado, real o inventado."],
        args: report_arg,
    },
    Template {
        id: "argue",
        kind: Testify::Argue,
        name: ["Argue", "Argumentar"],
        about: ["A bot's reason for a vote.", "El motivo del voto de un bot."],
        args: reason_args,
    },
    Template {
        id: "will-claim",
        kind: Testify::InWill,
        name: ["Will a claim", "Legar rol"],
        about: ["Name a role in your will.", "Anota un rol en tu testamento."],
        args: role_arg,
    },
    Template {
        id: "will-report",
        kind: Testify::InWill,
        name: ["Will a result", "Legar resultado"],
        about: ["Put a result in your will.", "Anota un resultado en tu testamento."],
        args: report_arg,
    },
];

fn role_arg(_: &Content) -> Vec<Arg> {
    vec![Arg::new("role", msg!("Which role?", "¿Qué rol?"), ArgKind::Entry(Category::Role))]
}

fn report_arg(_: &Content) -> Vec<Arg> {
    vec![Arg::new("result", msg!("Which result?", "¿Qué resultado?"), ArgKind::Report)]
}

fn reason_args(content: &Content) -> Vec<Arg> {
    let anyone = || ArgKind::Seat(Selector::parse("anyone", content).unwrap_or_default());
    let seat = |name| Arg::new(name, Text::default(), anyone());
    let grounds = ArgKind::OneOf(Ground::VARIANTS.iter().map(|word| Id::from(word)).collect());
    vec![seat("about"), Arg::new("ground", Text::default(), grounds), Arg { optional: true, ..seat("other") }]
}

pub(super) fn read_claims(table: Reader, content: &mut Content) {
    let (speech, will) = (table.entry_ids("like", content), Vec::from_iter(table.entry_id("will", content)));
    if !table.has("like") {
        table.error(msg!(
            "this needs `like`: the action by which players speak, such as \"say\"",
            "esto necesita `like`: la acción con la que hablan los jugadores, como \"say\""
        ));
    }
    let in_public = table.selector("who", content);
    let stances = [("against", Stance::Against), ("for", Stance::For)];
    let stances = stances.map(|(key, stance)| (table.entry_ids(key, content), stance));
    content.evidence.accused = table.written_selector("about", content);
    content.evidence.has_claims = true;

    for action in content.actions.iter_mut() {
        action.stance = stances.iter().find(|(ids, _)| ids.contains(&action.id())).map(|(_, stance)| *stance);
    }
    for template in &TEMPLATES {
        let (models, in_public) =
            if template.kind == Testify::InWill { (&will, None) } else { (&speech, Some(&in_public)) };
        if !models.is_empty() {
            add_actions(table, content, template, models, in_public);
        }
    }
}

/// Gives every role an action like each of the `models` that it has.
fn add_actions(table: Reader, content: &mut Content, template: &Template, models: &[Id], in_public: Option<&Selector>) {
    if matches!((template.args)(content)[0].kind, ArgKind::Report) && content.evidence.results.len() == 0 {
        return;
    }
    let (id, place) = (Id::from(template.id), &table.node.key);
    if let Some(own) = content.actions.iter().find(|action| action.id() == id || action.tags.contains(&id)) {
        let problem = msg!(
            "`{id}` is an action that [deal.claims] adds, at {place}. Give this action or its tag another id",
            "`{id}` es una acción que añade [deal.claims], en {place}. Ponle otro id a esta acción o a su etiqueta"
        );
        return table.faults.error(&own.label.latest, problem);
    }

    let [name, about] = [template.name, template.about].map(|[en, es]| Text::new(en, es));
    let label = Rc::new(Label { id, name, about, aliases: Vec::new(), place: place.clone(), latest: place.clone() });
    content.catalog.tables.entry(Category::Action).or_default().push(label.clone());
    let models = models.iter().flat_map(|&id| content.actions.enumerate().filter(move |(_, action)| action.id() == id));
    for model in models.map(|(ix, _)| ix).collect::<Vec<ActionIx>>() {
        let like = &content.actions[model];
        let (mut who, mut phases) = (like.who.clone(), like.phases.clone());
        if let Some(in_public) = in_public {
            who.words.extend(in_public.words.iter().cloned());
            phases.retain(|&phase| !content.phases[phase].secret);
        }
        let action = Action {
            label: label.clone(),
            owner: like.owner,
            // It runs at once. A step only says which phase it is of.
            step: like.step.clone().filter(|_| like.phases.is_empty()),
            phases,
            instant: true,
            run: None,
            does: None,
            slot: like.slot,
            optional: true,
            automatic: false,
            is_shared: false,
            is_ruling: false,
            is_required: false,
            fallback: None,
            who,
            when: like.when.clone(),
            needs: like.needs.clone(),
            rounds: like.rounds.clone(),
            parity: like.parity,
            uses: None,
            cooldown: 0,
            args: (template.args)(content),
            distinct: false,
            seen_by: like.seen_by.clone(),
            tags: Vec::new(),
            blind: Blind::Never,
            testify: Some(template.kind),
            stance: None,
            presentation: Presentation { is_talk: true, ..Presentation::default() },
        };
        let added = content.actions.push(action);
        for role in content.roles.iter_mut().filter(|role| role.actions.contains(&model)) {
            role.actions.push(added);
        }
    }
}
