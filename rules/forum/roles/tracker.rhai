fn track(me, target) {
    me.tell("tracked", #{ target: target, visited: seen_visits().from(target).targets });
}
