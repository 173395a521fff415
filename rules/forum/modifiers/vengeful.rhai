// With `first-day-revenge`, day.rhai decides who shoots.
fn on_eliminated(me) {
    if !option("first-day-revenge") { interrupt("revenge", me); }
}

fn shoot(me, target) {
    announce("avenged", #{ by: me, who: target });
    target.kill();
}
