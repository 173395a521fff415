fn teach(me, target) { target.grant("check", 1); }
fn train(me, target) { target.grant("watch", 1); }
fn arm(me, target) { target.grant("justiciero.kill", 1); }
fn wire(me, target) { target.grant("kamikaze.kill"); }
