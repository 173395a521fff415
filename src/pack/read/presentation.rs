//! The keys that tell front ends what an action is for, and what is assumed of a pack that lacks them.

use super::*;
use crate::state::PropertyIx;
use crate::{Id, Lang};

/// `action` has been read from the same table, but for these keys.
pub fn read_presentation(table: &mut Reader, action: &Action, content: &Content) -> Presentation {
    let holds_word = |ty: &Type| matches!(ty, Type::Text | Type::OneOf(_) | Type::Entry(_));
    let is_text = |ty: &Type| *ty == Type::Text;
    let is_number = |ty: &Type| matches!(ty, Type::Int { .. });
    let channel_in_who = action.who.words.iter().flat_map(|word| &word.atoms).find_map(|(_, atom)| match *atom {
        Atom::Property(ix) if holds_word(&content.properties[ix].ty) => Some(ix),
        _ => None,
    });
    let is_one_text = action.is_free() && action.takes_text() && action.args.len() == 1;
    let is_chat = table.flag("chat", false);
    let is_talk = table.flag("talk", action.is_free() && (is_chat || action.owner.is_none() || action.takes_text()));
    let keeps = seat_property(table, "keeps", msg!("a text", "un texto"), is_text, content);

    for (key, is_idle, needs) in [
        ("talk", is_talk && !action.is_free(), msg!("is `instant` and `optional`", "sea `instant` y `optional`")),
        (
            "chat",
            is_chat && !is_one_text,
            msg!(
                "is `instant` and `optional`, and takes nothing but a text",
                "sea `instant` y `optional`, y solo lleve un texto"
            ),
        ),
        ("keeps", keeps.is_some() && !action.takes_text(), msg!("takes a text", "lleve un texto")),
    ] {
        if let Some(node) = table.node(key).filter(|_| is_idle) {
            table.faults.warn(
                &node.key,
                msg!(
                    "`{key}` does nothing here: it is for an action that {needs}",
                    "`{key}` no hace nada aquí: es para una acción que {needs}",
                    needs = needs
                ),
            );
        }
    }
    let is_off = table.node("votes-needed").and_then(Node::as_flag) == Some(false);
    let votes_needed = if is_off { None } else { table.spanned("votes-needed") };
    Presentation {
        is_talk: is_talk && action.is_free(),
        is_chat: is_chat && is_one_text,
        channel: seat_property(table, "channel", msg!("a text", "un texto"), holds_word, content).or(channel_in_who),
        keeps,
        weight: seat_property(table, "weight", msg!("a number", "un número"), is_number, content),
        votes_needed,
        reads: read_wording(table, "reads", &action.args.iter().map(|arg| arg.name).collect::<Vec<_>>(), content),
    }
}

/// A text that may show these fields. If it has another, which a later pack may have taken away, it gets a warning and is not used.
pub fn read_wording<'a>(table: &mut Reader<'a>, key: &'a str, fields: &[Id], content: &Content) -> Option<Wording> {
    let (text, node) = (table.text(key), table.node(key)?);
    let read = |lang| {
        let sentence = Sentence::parse(text.get(lang), &content.catalog)?;
        let unknown = sentence.fields().find(|field| !fields.contains(field));
        unknown.map_or(Ok(sentence), |field| Err(spelling::unknown(["field", "el campo"], &field, fields)))
    };
    let report = |problem| table.faults.warn(&node.place, problem);
    let sentences = Lang::OWN.into_iter().chain(text.other_languages()).map(|lang| Ok((lang, read(lang)?)));
    sentences.collect::<Result<_, Text>>().map(Wording::new).map_err(report).ok()
}

pub fn read_ending(top: &mut Reader, content: &Content) -> Option<Ending> {
    let mut table = Reader::new(top.node("ending")?, top.faults);
    let score = table.parsed("score", |id| content.catalog.meant(Category::Metric, id).map(|metric| metric.id));
    let ending = Ending { why: table.spanned("why"), score };
    table.finish();
    Some(ending)
}

fn seat_property<'a>(
    table: &mut Reader<'a>,
    key: &'a str,
    holding: Text,
    fits: impl Fn(&Type) -> bool,
    content: &Content,
) -> Option<PropertyIx> {
    let ix: PropertyIx = table.parsed(key, |id| position(content, Category::Property, id))?;
    let property = &content.properties[ix];
    if property.on_game || !fits(&property.ty) {
        // It is no error, since a later pack may have changed the property for reasons of its own.
        let id = property.id();
        let problem = msg!(
            "`{key}` is ignored: `{id}` is not a property of seats that holds {holding}",
            "`{key}` no se tiene en cuenta: `{id}` no es una propiedad de asiento que guarde {holding}",
            holding = holding
        );
        table.faults.warn(&table.node(key)?.place, problem);
        return None;
    }
    Some(ix)
}

/// Where no action says that it is the chat, that is the first of every role's that is talk and takes only a text.
pub fn assume_chat(pack: PackTree, content: &mut Content) {
    let fits = |action: &&Action| {
        let is_undeclared = pack.root.get("action").and_then(|all| all.get(&action.id())?.get("chat")).is_none();
        let is_one_text = action.takes_text() && action.args.len() == 1;
        action.owner.is_none() && action.presentation.is_talk && is_one_text && is_undeclared
    };
    if content.actions.iter().all(|action| !action.presentation.is_chat) {
        let chat = content.actions.iter().find(fits).map(Action::id);
        content.actions.iter_mut().for_each(|action| action.presentation.is_chat = Some(action.id()) == chat);
    }
}

/// Each phase's `tap`, which names actions and so is read after them.
pub fn read_taps(pack: PackTree, content: &mut Content) {
    let read = |(_, node): (_, &Node)| {
        let aimed = |id: &str| {
            let id = content.catalog.meant(Category::Action, id)?.id;
            let is_aimed = |action: &Action| matches!(action.args[..], [Arg { kind: ArgKind::Seat(_), .. }, ..]);
            if !content.actions.iter().any(|action| action.id() == id && is_aimed(action)) {
                pack.faults.warn(
                    &node.get("tap").unwrap_or(node).key,
                    msg!("`{id}` is not aimed at a seat", "`{id}` no se dirige a un asiento"),
                );
            }
            Ok(id)
        };
        node.get("tap").map(|_| Reader::new(node, pack.faults).each("tap", aimed))
    };
    let taps: Vec<_> = pack.root.entries("phase").map(read).collect();
    content.phases.iter_mut().zip(taps).for_each(|(phase, tap)| phase.tap = tap);
}
