// Everyone looks before anything moves, but for the Night Owl.
fn order_night() {
    ["look", "lift", "muddle", "fumble", "dawn"]
}

fn on_start() {
    for player in seats("anyone") { player.mask = player.role; }
}

fn is_alone(me) {
    me.seats("other ally").is_empty
}

fn look_at_spare(me, card) {
    me.tell("spare-seen", #{ card: card, role: spare_card_at(card) });
}

// Swaps go by seat.
fn swap_masks(me, one, other) {
    let mask = one.mask;
    one.mask = other.mask;
    other.mask = mask;
    me.swapped = one + other;
}
