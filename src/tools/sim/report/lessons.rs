//! What bots learnt of a table's new powers.

use crate::document::{Block, Section};
use crate::sim::learning::{Gap, Lesson};
use engine::deduction::Way;
use engine::game::verb;
use pack::{Category, Content, Id, Lang, Text, msg};

/// "silence (Hypnotist)", or just the verb for an action of every role.
pub fn power_name(role: Option<Id>, action: Id, content: &Content, lang: Lang) -> String {
    let own = role.and_then(|role| content.action_of(content.roles.position(&role)?, &action));
    let found = own.map(|it| &content.actions[it]).or(content.actions.get(&action));
    let role = role.map_or(String::new(), |role| format!(" ({})", content.catalog.name(Category::Role, &role, lang)));
    (found.map_or(action.to_string(), |it| verb(it, lang)) + role.as_str()).replace('\n', " ")
}

fn describe(&Lesson { power, way, gap }: &Lesson, content: &Content, lang: Lang) -> Text {
    let (power, how, tag) = (power_name(Some(power.role), power.action, content, lang), way.describe(), way.id());
    let found = match (way, gap) {
        (Way::Usual, Gap::None) => msg!(
            "{power} made no difference, however bots used it.",
            "{power}: no cambió nada, lo usaran como lo usaran."
        ),
        (Way::Unused, Gap::Clear) => msg!("{power} is better left unused.", "{power}: es mejor no usarlo."),
        (Way::Unused, _) => msg!(
            "{power} did no good in any way that bots tried, so they leave it unused.",
            "{power}: no sirvió de ninguna de las maneras que probaron los bots, así que no lo usan."
        ),
        _ => {
            msg!("{power}: bots do best to use it {how}.", "{power}: a los bots les va mejor usarlo {how}.", how = how)
        }
    };
    if way == Way::Usual { found } else { found.then(msg!("Its tag is `{tag}`.", "Su etiqueta es `{tag}`.")) }
}

pub fn section<'a>(lessons: impl Iterator<Item = &'a Lesson>, content: &Content, lang: Lang) -> Option<Section> {
    let sentences = Vec::from_iter(lessons.map(|it| Block::Sentence(describe(it, content, lang).get(lang).into())));
    let title = lang.pick("What bots learnt by trial", "Lo que aprendieron los bots probando");
    (!sentences.is_empty()).then(|| Section::new(title, sentences))
}
