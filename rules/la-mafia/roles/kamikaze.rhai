fn on_executed(me) {
    interrupt("revenge", me);
}

fn take_along(me, target) {
    announce("avenged", #{ by: me, who: target });
    target.kill();
    bury();
}
