fn watch(me, target) {
    let seen = [];
    for visitor in visitors(target) - me {
        seen.push(visitor.model ?? visitor);
    }
    let more = seen.len > 3;
    seen = shuffle("watch", seen);
    seen.truncate(3);
    listener(me).tell("watched", #{ target: house_of(target), visitors: seen, more: more });
}
