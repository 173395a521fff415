fn on_executed(me) {
    interrupt("revenge", me);
}

fn kill(me, target) {
    announce("avenged", #{ by: me, who: target });
    target.kill();
    bury();
}
