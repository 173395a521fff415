//! `like` and `thinks`: roles that begin as a copy of another.

use super::*;
use crate::state::RoleIx;

/// The keys by which an action can differ without its holder noticing.
const UNSEEN_KEYS: [&str; 2] = ["run", "tags"];

/// The properties that everyone sees. A role has those of the one that it is taken for, or they would give it away.
pub(super) fn public_properties(root: &Node) -> Vec<String> {
    let public = root.entries("property").filter(|(_, it)| it.get("seen-by").and_then(Node::as_str) == Some("anyone"));
    public.map(|(id, _)| id.clone()).collect()
}

/// Lays each such role's table over what it takes from its model.
pub(super) fn copy_models(root: &mut Node, public: &[String], faults: &Faults) {
    let copies = |role: &Node| ["like", "thinks"].iter().any(|key| role.get(key).is_some());
    let ids = root.entries("role").filter(|(_, role)| copies(role)).map(|(id, _)| id);
    let whole: Vec<_> =
        ids.filter_map(|id| Some((id.clone(), resolve(root, &mut vec![id], public, faults)?))).collect();
    if let Some(roles) = root.get_mut("role").and_then(Node::keys_mut) {
        roles.extend(whole);
    }
}

/// The whole table of the last role in a chain of models.
fn resolve<'a>(root: &'a Node, chain: &mut Vec<&'a str>, public: &[String], faults: &Faults) -> Option<Node> {
    let own = root.at(&["role", chain.last()?])?;
    let (named, is_belief) = match ["like", "thinks"].map(|key| own.get(key)) {
        [None, None] => return Some(own.clone()),
        [Some(like), None] => (like, false),
        [None, Some(_)] if draws_belief(root, own) => return Some(own.clone()),
        [None, Some(thinks)] => (thinks, true),
        [Some(_), Some(thinks)] => {
            let problem =
                msg!("a role has `like` or `thinks`, not both", "un rol lleva `like` o `thinks`, pero no los dos");
            return faults.or_report(&thinks.key, Err(problem));
        }
    };
    let id = named.as_str()?;
    if chain.contains(&id) {
        let problem = msg!(
            "these roles copy each other in a cycle: {} -> {id}",
            "estos roles se copian unos a otros en círculo: {} -> {id}",
            chain.join(" -> ")
        );
        return faults.or_report(&named.place, Err(problem));
    }
    chain.push(id);
    let model = resolve(root, chain, public, faults)?;
    let mut copy = model.without(&["name", "aliases", "like"]);
    if is_belief {
        copy = as_believed(&copy, public);
        require_unseen(own, std::slice::from_ref(&copy), faults);
    }
    Some(Node { item: copy.beneath(own.clone()).item, ..own.clone() })
}

/// Whether a role's `thinks` is a selector, and not one role.
fn draws_belief(root: &Node, role: &Node) -> bool {
    role.get("thinks").is_some_and(|thinks| thinks.as_str().is_none_or(|id| root.at(&["role", id]).is_none()))
}

/// What a role takes from the table of the one that its holder believes in.
fn as_believed(model: &Node, public: &[String]) -> Node {
    let is_taken = |key: &str| ["abilities", "action", "knows"].contains(&key) || public.iter().any(|it| it == key);
    let others = model.keys().into_iter().flatten().map(|(key, _)| key.as_str());
    model.without(&Vec::from_iter(others.filter(|key| !is_taken(key))))
}

/// Adds a role for each belief that may be drawn. `tables` has the table of each declared role, and gets theirs.
pub(super) fn add_beliefs(pack: Reader, content: &mut Content, tables: &mut Vec<Node>, public: &[String]) {
    let believers = Vec::from_iter((0..tables.len()).filter(|&at| draws_belief(pack.node, &tables[at])));
    for at in believers {
        let (plain, own) = (RoleIx::from(at), tables[at].clone());
        let table = pack.inner("role", &own);
        if own.get("thinks").and_then(Node::as_str).is_some_and(|text| text.contains('+')) {
            let problem = msg!(
                "a belief is a role without modifiers. Put them on this role in the list",
                "una creencia es un rol sin modificadores. Pónselos a este rol en la lista"
            );
            table.refuse_new("thinks", problem);
            continue;
        }
        let Some(fitting) = table.roles("thinks", content) else { continue };
        let is_real = |it: &RoleIx| content.roles[*it].plain == *it && tables[usize::from(*it)].get("thinks").is_none();
        let models = Vec::from_iter(fitting.iter().filter(is_real));
        let believed = Vec::from_iter(models.iter().map(|&it| as_believed(&tables[usize::from(it)], public)));
        let Some(&first) = models.first() else {
            let problem = msg!(
                "no role fits this, so there is nothing to believe",
                "ningún rol cumple esto, así que no hay nada que creer"
            );
            table.refuse_new("thinks", problem);
            continue;
        };
        require_unseen(&own, &believed, pack.faults);
        for (model, believed) in models.into_iter().zip(believed) {
            let mut own = own.without(&["thinks"]);
            if let Some(actions) = own.get_mut("action").and_then(Node::keys_mut) {
                actions.retain(|id, action| has_action(&believed, id) || action.is_set("automatic"));
            }
            let node = Node { item: believed.beneath(own.clone()).item, ..own };
            let id = format!("{}+thinks:{}", content.roles[plain].id(), content.roles[model].id());
            let label = Label { id: Id::from(&id), aliases: Vec::new(), ..Label::clone(&content.roles[plain].label) };
            let ix = roles::add_role(pack, content, Rc::new(label), RoleSort::Modified, &node);
            let role = &mut content.roles[ix];
            (role.plain, role.face, role.seems, role.model) = (plain, plain, model, Some(model));
            content.roles[plain].has_ability |= content.roles[ix].has_ability;
            content.roles[plain].beliefs.push(ix);
            tables.push(node);
        }
        (content.roles[plain].seems, tables[at]) = (first, own.without(&["action"]));
    }
}

fn has_action(role: &Node, id: &str) -> bool {
    let mut abilities = role.get("abilities").into_iter().flat_map(Node::items);
    role.at(&["action", id]).map_or_else(|| abilities.any(|it| it.as_str() == Some(id)), |it| !it.is_false())
}

/// Reports whatever in a table would show in its holder's menu. `believed` have the actions that the holder may expect.
pub(super) fn require_unseen(table: &Node, believed: &[Node], faults: &Faults) {
    let advice = msg!(
        "this would show in the menu of a player who must not know. Cancel or change the act in a script instead",
        "esto se vería en el menú de alguien que no debe saberlo. Anula o cambia el acto desde un script"
    );
    let is_expected =
        |(id, action): &(&String, &Node)| !action.is_false() && believed.iter().any(|it| has_action(it, id));
    let (changed, added): (Vec<_>, Vec<_>) = table.entries("action").partition(is_expected);
    let changes = changed.into_iter().map(|(_, action)| action).chain(table.get("each-action"));
    let keys =
        changes.flat_map(|it| it.keys().into_iter().flatten()).filter(|(key, _)| !UNSEEN_KEYS.contains(&&key[..]));
    let added = added.into_iter().filter(|(_, action)| !action.is_set("automatic"));
    for node in keys.chain(added).map(|(_, node)| node).chain(table.get("abilities")) {
        faults.error(&node.key, advice.clone());
    }
}

/// Reports each property by which a role that is hidden from its holder would keep them from an action that all have.
/// Menus go by belief, so it would do nothing.
pub(super) fn report_hidden_bars(content: &Content, tables: &[Node], faults: &Faults) {
    let hidden = content.modifiers.iter().filter(|it| it.is_hidden).map(|it| (it.home, None));
    let believers =
        content.declared_roles().filter(|(ix, role)| role.seems != *ix).map(|(ix, role)| (ix, Some(role.seems)));
    for (role, seems) in hidden.chain(believers) {
        for action in content.actions.iter().filter(|action| action.owner.is_none()) {
            let asked =
                action.who.atoms().filter_map(|atom| if let Atom::Property(ix) = atom { Some(*ix) } else { None });
            for property in asked.map(|ix| &content.properties[ix]) {
                let expected = seems.map_or(&property.default, |seems| property.for_role(seems));
                let written = tables[usize::from(role)].get(&property.id());
                let Some(node) = written.filter(|_| property.for_role(role) != expected) else { continue };
                let id = action.id();
                let problem = msg!(
                    "this decides who may `{id}`, so it would show in the menu of a player who must not know. Cancel the act in a script instead",
                    "esto decide quién puede usar `{id}`, así que se vería en el menú de alguien que no debe saberlo. Anula el acto desde un script"
                );
                faults.error(&node.key, problem);
            }
        }
    }
}
