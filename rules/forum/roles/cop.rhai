fn check(me, target) {
    me.tell("checked", #{ target: target, bad: target.has(me.finds_bad) });
}
