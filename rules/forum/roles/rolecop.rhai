fn inspect(me, target) {
    me.tell("inspected", #{ target: target, role: if target.has("like:goon") { "townie" } else { target.role } });
}
