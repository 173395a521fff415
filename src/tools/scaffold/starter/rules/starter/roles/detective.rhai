fn question(me, target) {
    me.tell("questioned", #{ target: target, side: target.side });
}
