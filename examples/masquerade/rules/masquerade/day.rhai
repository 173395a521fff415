fn order_day() { [] }
fn order_vote() { ["count"] }

fn say(me, text) {
    announce("said", #{ who: me, text: text });
}

fn own_up(me, target, second) {
    me.owned_up = target + second;
    announce("owned-up", #{ who: me, pair: me.owned_up });
}

fn step_count() {
    let tally = acts("vote").tally();
    let out = if tally.top >= 2 { tally.leaders } else { seats("nobody") };
    announce("thrown-out", #{ who: out });
    for player in seats("anyone") {
        announce("unmasked", #{ who: player, was: player.role, role: player.mask });
        player.change_role(player.mask);
    }
    for player in out { player.kill(); }

    let have_guests_won = if exists("thieves") { !out.only("thieves").is_empty } else { out.is_empty };
    finish(seats(if have_guests_won { "guests" } else { "thieves" }));
}
