//! `like` and `thinks`: roles that begin as a copy of another.

use super::*;

/// The keys by which an action can differ without its holder noticing.
const UNSEEN_KEYS: [&str; 2] = ["run", "tags"];

/// Lays each such role's table over what it takes from its model.
pub(super) fn copy_models(root: &mut Node, faults: &Faults) {
    let copies = |role: &Node| ["like", "thinks"].iter().any(|key| role.get(key).is_some());
    let ids = root.entries("role").filter(|(_, role)| copies(role)).map(|(id, _)| id);
    let whole: Vec<_> = ids.filter_map(|id| Some((id.clone(), resolve(root, &mut vec![id], faults)?))).collect();
    if let Some(roles) = root.get_mut("role").and_then(Node::keys_mut) {
        roles.extend(whole);
    }
}

/// The whole table of the last role in a chain of models.
fn resolve<'a>(root: &'a Node, chain: &mut Vec<&'a str>, faults: &Faults) -> Option<Node> {
    let own = root.at(&["role", chain.last()?])?;
    let (named, is_belief) = match ["like", "thinks"].map(|key| own.get(key)) {
        [None, None] => return Some(own.clone()),
        [Some(like), None] => (like, false),
        [None, Some(thinks)] => (thinks, true),
        [Some(_), Some(thinks)] => {
            faults.error(
                &thinks.key,
                msg!("a role has `like` or `thinks`, not both", "un rol lleva `like` o `thinks`, pero no los dos"),
            );
            return None;
        }
    };
    let id = named.as_str()?;
    if chain.contains(&id) {
        faults.error(
            &named.place,
            msg!(
                "these roles copy each other in a cycle: {} -> {id}",
                "estos roles se copian unos a otros en círculo: {} -> {id}",
                chain.join(" -> ")
            ),
        );
        return None;
    }
    chain.push(id);
    let model = resolve(root, chain, faults)?;
    let mut copy = model.without(&["name", "aliases", "like"]);
    if is_belief {
        copy.keys_mut()?.retain(|key, _| ["abilities", "action", "knows"].contains(&key.as_str()));
        require_unseen(own, Some(&copy), faults);
    }
    Some(Node { item: copy.beneath(own.clone()).item, ..own.clone() })
}

/// Reports whatever in a table would show in its holder's menu. `believed` has the actions that the holder expects.
pub(super) fn require_unseen(table: &Node, believed: Option<&Node>, faults: &Faults) {
    let advice = msg!(
        "this would show in the menu of a player who must not know. Cancel or change the act in a script instead",
        "esto se vería en el menú de alguien que no debe saberlo. Anula o cambia el acto desde un script"
    );
    let is_expected = |id: &str| {
        let abilities = believed.and_then(|it| it.get("abilities")).map(Node::items).unwrap_or_default();
        believed.is_some_and(|it| it.at(&["action", id]).is_some())
            || abilities.iter().any(|ability| ability.as_str() == Some(id))
    };
    let is_automatic = |action: &Node| action.get("automatic").and_then(Node::as_flag) == Some(true);
    let (changed, added): (Vec<_>, Vec<_>) = table.entries("action").partition(|(id, _)| is_expected(id));
    let changes = changed.into_iter().map(|(_, action)| action).chain(table.get("each-action"));
    let keys =
        changes.flat_map(|it| it.keys().into_iter().flatten()).filter(|(key, _)| !UNSEEN_KEYS.contains(&&key[..]));
    let added = added.into_iter().filter(|(_, action)| !is_automatic(action));
    for node in keys.chain(added).map(|(_, node)| node).chain(table.get("abilities")) {
        faults.error(&node.key, advice.clone());
    }
}
