// It sees every visitor, where a Lookout makes out three. A disguise fools both.
fn watch(me, target) {
    let seen = [];
    for visitor in visitors(target) - me {
        seen.push(visitor.model ?? visitor);
    }
    listener(me).tell("watched", #{ target: house_of(target), visitors: shuffle("watch", seen), more: false });
}
