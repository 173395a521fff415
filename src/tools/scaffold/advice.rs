//! The commands that `add` suggests once a pack has a new role.

use engine::game::Setup;
use engine::script::Rules;
use pack::{Labelled, Library, Result, Text, msg};
use std::rc::Rc;

/// What to do with the new role `id`, and with the pack's other roles that its game lacks.
pub(super) fn trying_out(library: &Library, pack: &str, id: &str) -> Result<Text> {
    let rules = Rules::load(library.platform, library.read(pack)?, &[])?;
    let tables = tables(&rules, id);
    let lines = |line: &dyn Fn(&str) -> Text| {
        Text::each(|lang| tables.iter().map(|roles| format!("\n  {}", line(&roles.join(",")).get(lang))).collect())
    };
    let sims =
        lines(&|roles| msg!("moonrule sim {pack} --include {roles}", "moonrule simular {pack} --include {roles}"));
    let prints =
        lines(&|roles| msg!("moonrule print {pack} --include {roles}", "moonrule imprimir {pack} --include {roles}"));
    Ok(msg!(
        "Now you can:\n  moonrule test\n  moonrule play {pack} --solo --role {id}{sims}{prints}\n  moonrule worth {pack} {id}",
        "Ahora puedes:\n  moonrule probar\n  moonrule jugar {pack} --solo --role {id}{sims}{prints}\n  moonrule valor {pack} {id}",
        sims = sims,
        prints = prints
    ))
}

/// The new roles, `id` first, in as few groups as the usual table can hold. Half of a table is left to the game's own.
fn tables(rules: &Rc<Rules>, id: &str) -> Vec<Vec<String>> {
    let (setup, changes) = (Setup::new(rules.clone()), rules.sources.layers.get(2..).unwrap_or_default());
    let is_new = |role: &&pack::Role| changes.iter().any(|layer| layer.files.contains(&role.label.place.file));
    let roles = rules.content.declared_roles().map(|(_, role)| role).filter(is_new);
    let fits = |roles: &[String]| {
        let plan = setup.including(roles)?.plan()?;
        plan.start(0, &plan.deal(0)?, false).map(|game| 2 * roles.len() <= game.deal().roles.len())
    };
    let mut tables = vec![vec![id.to_owned()]];
    for role in roles.filter(|role| role.dealt && role.id() != id).map(|role| role.id().to_string()) {
        match tables.iter_mut().find(|table| fits(&[&table[..], std::slice::from_ref(&role)].concat()).unwrap_or(false))
        {
            Some(table) => table.push(role),
            None => tables.push(vec![role]),
        }
    }
    tables
}
