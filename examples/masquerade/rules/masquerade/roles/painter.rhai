fn sketch(me, target) {
    me.tell("mask-seen", #{ target: target, role: target.mask });
}

fn browse(me, skipped) {
    for card in 1..=count_spare_cards() {
        if card != skipped { look_at_spare(me, card); }
    }
}

// As a bot, it looks at a player or at the spare masks, half of the time each.
fn sensible_sketch(me, options) {
    roll("curiosity", 1, 2) == 1
}

fn sensible_browse(me, options) { true }
