fn on_death(me) {
    interrupt("last-shot", me);
}

fn shoot(me, target) {
    target.kill();
}
