fn order_last_shot() { ["fire"] }

fn announce_death(body, causes) {
    base(body, causes);
    if body.has("hunter") && exists("living") {
        body.aiming = true;
        interrupt("last-shot", body);
    }
}

fn last_shot(me, target) {
    target.kill();
    show_role(target);
    announce_death(target, ["hunter"]);
}

fn step_fire() {
    seats("called").set("aiming", false);
    change_roles();
    check_win();
}

// Nobody wins while a shot is still to come.
fn check_win() {
    !exists("aiming") && base()
}
