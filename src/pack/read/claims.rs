//! `[deal.claims]`: the actions by which players testify. Each is open where one of the pack's own is.

use super::*;
use crate::Id;
use crate::state::{ActionIx, Ground};

struct Template {
    id: &'static str,
    kind: Testify,
    name: Text,
    about: Text,
    args: fn(&Content) -> Vec<Arg>,
}

fn spoken() -> [Template; 3] {
    [
        Template {
            id: "claim",
            kind: Testify::Aloud,
            name: msg!("Claim", "Declarar"),
            about: msg!("Tell the table your role, truly or not.", "Di a la mesa cuál es tu rol, sea verdad o no."),
            args: role_arg,
        },
        Template {
            id: "report",
            kind: Testify::Aloud,
            name: msg!("Report", "Informar"),
            about: msg!(
                "Tell the table a result, real or made up.",
                "Cuenta a la mesa un resultado, real o inventado."
            ),
            args: report_arg,
        },
        Template {
            id: "argue",
            kind: Testify::Argue,
            name: msg!("Argue", "Argumentar"),
            about: msg!("A bot's reason for a vote.", "El motivo del voto de un bot."),
            args: reason_args,
        },
    ]
}

fn written() -> [Template; 2] {
    [
        Template {
            id: "will-claim",
            kind: Testify::InWill,
            name: msg!("Will a claim", "Legar rol"),
            about: msg!("Name a role in your will.", "Anota un rol en tu testamento."),
            args: role_arg,
        },
        Template {
            id: "will-report",
            kind: Testify::InWill,
            name: msg!("Will a result", "Legar resultado"),
            about: msg!("Put a result in your will.", "Anota un resultado en tu testamento."),
            args: report_arg,
        },
    ]
}

fn arg(name: &str, prompt: Text, kind: ArgKind) -> Arg {
    Arg { name: name.into(), is_target: false, prompt, kind, options: None, first: None, optional: false }
}

fn role_arg(_: &Content) -> Vec<Arg> {
    vec![arg("role", msg!("Which role?", "¿Qué rol?"), ArgKind::Entry(Category::Role))]
}

fn report_arg(_: &Content) -> Vec<Arg> {
    vec![arg("result", msg!("Which result?", "¿Qué resultado?"), ArgKind::Report)]
}

fn reason_args(content: &Content) -> Vec<Arg> {
    let seat = |name| arg(name, Text::default(), ArgKind::Seat(Selector::parse("anyone", content).unwrap_or_default()));
    let grounds = ArgKind::OneOf(Ground::ALL.map(|(word, _)| Id::from(word)).into());
    vec![seat("about"), arg("ground", Text::default(), grounds), Arg { optional: true, ..seat("other") }]
}

pub fn read_claims(pack: PackTree, content: &mut Content) {
    let Some(node) = pack.root.get("deal").and_then(|deal| deal.get("claims")) else { return };
    let mut table = Reader::new(node, pack.faults);
    let action = |id: &str| content.catalog.meant(Category::Action, id).map(|label| label.id);
    let (speech, will) = (table.parsed("like", action), table.parsed("will", action));
    if node.get("like").is_none() {
        pack.faults.error(
            table.header(),
            msg!(
                "this needs `like`: the action by which players speak, such as \"say\"",
                "esto necesita `like`: la acción con la que hablan los jugadores, como \"say\""
            ),
        );
    }
    let in_public = read_selector(&mut table, "who", "living", content);
    let stances = [("against", Stance::Against), ("for", Stance::For)];
    let stances = stances.map(|(key, stance)| (table.each(key, action), stance));
    content.evidence.accused = table.string("about").and_then(|text| parse_selector(text, content, pack.faults));
    content.evidence.has_claims = true;
    table.finish();

    for action in content.actions.iter_mut() {
        action.stance = stances.iter().find(|(ids, _)| ids.contains(&action.id())).map(|(_, stance)| *stance);
    }
    for template in spoken() {
        speech.inspect(|model| add_actions(content, &template, *model, Some(&in_public), (&node.key, pack.faults)));
    }
    for template in written() {
        will.inspect(|model| add_actions(content, &template, *model, None, (&node.key, pack.faults)));
    }
}

/// Gives every role that has the model action one like it.
fn add_actions(
    content: &mut Content,
    template: &Template,
    model: Id,
    in_public: Option<&Selector>,
    (place, faults): (&Place, &Faults),
) {
    if matches!((template.args)(content)[0].kind, ArgKind::Report) && content.evidence.results.len() == 0 {
        return;
    }
    let id = Id::from(template.id);
    if let Some(own) = content.actions.iter().find(|action| action.id() == id || action.tags.contains(&id)) {
        let problem = msg!(
            "`{id}` is an action that [deal.claims] adds, at {place}. Give this action or its tag another id",
            "`{id}` es una acción que añade [deal.claims], en {place}. Ponle otro id a esta acción o a su etiqueta"
        );
        return faults.error(&own.label.latest, problem);
    }

    let (name, about) = (template.name.clone(), template.about.clone());
    let label = Rc::new(Label { id, name, about, aliases: Vec::new(), place: place.clone(), latest: place.clone() });
    content.catalog.0.entry(Category::Action).or_default().push(label.clone());
    let models = content.actions.enumerate().filter(|(_, action)| action.id() == model);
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
            step: None,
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
        content.roles.iter_mut().filter(|role| role.actions.contains(&model)).for_each(|role| role.actions.push(added));
    }
}
