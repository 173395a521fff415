// A result names the house that was picked, so that a swap stays hidden.

fn ask_suspicion(me, target) {
    let seen_as = target.model ?? target;
    let suspicious = target.has("framed|hexed") || seen_as.ask("looks_suspicious");
    listener(me).tell("interrogated", #{ target: house_of(target), suspicious: suspicious });
}

fn ask_side(me, target) {
    listener(me).tell("side-learned", #{ target: house_of(target), suspicious: !target.has("town") });
}

fn ask_role(me, target) {
    learn_role(me, target, target.role);
}
