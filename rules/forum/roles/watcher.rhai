fn watch(me, target) {
    me.tell("watched", #{ target: target, visitors: seen_visits().at(target).sources - me });
}
