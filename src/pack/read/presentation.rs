//! The keys that tell front ends what an action is for, and what is assumed of a pack that lacks them.

use super::*;
use crate::state::PropertyIx;

/// `action` has been read from the same table, but for these keys.
pub(super) fn read_presentation(table: Reader, action: &Action, content: &Content) -> Presentation {
    let holds_word = |ty: &Type| matches!(ty, Type::Text | Type::OneOf(_) | Type::Entry(_));
    let is_text = |ty: &Type| *ty == Type::Text;
    let is_number = |ty: &Type| matches!(ty, Type::Int { .. });
    let channel_in_who = action.who.words.iter().flat_map(|word| &word.atoms).find_map(|(_, atom)| match *atom {
        Atom::Property(ix) if holds_word(&content.properties[ix].ty) => Some(ix),
        _ => None,
    });
    let is_one_text = action.is_free() && action.takes_text() && action.args.len() == 1;
    let is_chat = table.flag("chat");
    let is_talk = table
        .written_flag("talk")
        .unwrap_or(action.is_free() && (is_chat || action.owner.is_none() || action.takes_text()));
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
        if let Some(node) = table.get(key).filter(|_| is_idle) {
            let problem = msg!(
                "`{key}` does nothing here: it is for an action that {needs}",
                "`{key}` no hace nada aquí: es para una acción que {needs}",
                needs = needs
            );
            table.faults.warn(&node.key, problem);
        }
    }
    let is_off = table.get("votes-needed").and_then(Node::as_flag) == Some(false);
    let votes_needed = if is_off { None } else { table.spanned("votes-needed") };
    Presentation {
        is_talk: is_talk && action.is_free(),
        is_chat: is_chat && is_one_text,
        channel: seat_property(table, "channel", msg!("a text", "un texto"), holds_word, content).or(channel_in_who),
        overheard: seat_property(table, "overheard", msg!("anything", "algo"), |_| true, content),
        keeps,
        weight: seat_property(table, "weight", msg!("a number", "un número"), is_number, content),
        votes_needed,
        reads: read_wording(table, "reads", &action.args.iter().map(|arg| arg.name).collect::<Vec<_>>(), content),
    }
}

/// A text that may show these fields. If it has another, which a later pack may have taken away, it gets a warning and
/// is not used.
pub(super) fn read_wording(table: Reader, key: &str, fields: &[Id], content: &Content) -> Option<Wording> {
    let (text, node) = (table.text(key), table.get(key)?);
    let read = |lang| {
        let sentence = Sentence::parse(text.get(lang), &content.catalog)?;
        let unknown = sentence.fields().find(|field| !fields.contains(field));
        unknown.map_or(Ok(sentence), |field| Err(spelling::unknown(["field", "el campo"], &field, fields)))
    };
    let report = |problem| table.faults.warn(&node.place, problem);
    let sentences = Lang::OWN.into_iter().chain(text.other_languages()).map(|lang| Ok((lang, read(lang)?)));
    sentences.collect::<Result<_, Text>>().map(Wording::new).map_err(report).ok()
}

fn seat_property(
    table: Reader,
    key: &str,
    holding: Text,
    fits: impl Fn(&Type) -> bool,
    content: &Content,
) -> Option<PropertyIx> {
    let ix: PropertyIx = table.entry(key, content)?;
    let property = &content.properties[ix];
    if property.on_game || !fits(&property.ty) {
        // It is no error, since a later pack may have changed the property for reasons of its own.
        let id = property.id();
        let problem = msg!(
            "`{key}` is ignored: `{id}` is not a property of seats that holds {holding}",
            "`{key}` no se tiene en cuenta: `{id}` no es una propiedad de asiento que guarde {holding}",
            holding = holding
        );
        table.faults.warn(&table.get(key)?.place, problem);
        return None;
    }
    Some(ix)
}

/// Where no action says that it is the chat, that is the first of every role's that is talk and takes only a text.
pub(super) fn assume_chat(pack: Reader, content: &mut Content) {
    let fits = |action: &&Action| {
        let is_undeclared = pack.node.at(&["action", &action.id(), "chat"]).is_none();
        let is_one_text = action.takes_text() && action.args.len() == 1;
        action.owner.is_none() && action.presentation.is_talk && is_one_text && is_undeclared
    };
    if content.actions.iter().all(|action| !action.presentation.is_chat) {
        let chat = content.actions.iter().find(fits).map(Action::id);
        for action in content.actions.iter_mut() {
            action.presentation.is_chat = Some(action.id()) == chat;
        }
    }
}

/// Each phase's `tap`, which names actions and so is read after them.
pub(super) fn read_taps(pack: Reader, content: &mut Content) {
    for (phase, (_, table)) in entries_of(pack, content, Category::Phase).into_iter().enumerate() {
        let Some(tap) = table.get("tap") else { continue };
        let ids = table.entry_ids("tap", content);
        let is_aimed = |action: &&Action| matches!(action.args[..], [Arg { kind: ArgKind::Seat(_), .. }, ..]);
        for id in ids.iter().filter(|&&id| content.actions.iter().filter(is_aimed).all(|action| action.id() != id)) {
            pack.faults.warn(&tap.key, msg!("`{id}` is not aimed at a seat", "`{id}` no se dirige a un asiento"));
        }
        content.phases[phase.into()].tap = Some(ids);
    }
}
