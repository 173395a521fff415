fn inspect(me, target) {
    me.tell("inspected", #{ target: target, role: if target.has("goon") { "townie" } else { target.role } });
}
