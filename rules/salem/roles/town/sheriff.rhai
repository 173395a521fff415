fn interrogate(me, target) {
    let seen_as = target.model ?? target;
    let suspicious = target.has("framed|hexed") || seen_as.ask("looks_suspicious");
    listener(me).tell("interrogated", #{ target: house_of(target), suspicious: suspicious });
}
