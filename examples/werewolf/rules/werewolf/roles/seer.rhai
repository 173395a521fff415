fn see(me, target) {
    me.tell("seen", #{ target: target, role: target.role });
}
