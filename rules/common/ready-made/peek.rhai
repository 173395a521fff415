fn peek(me, card) {
    me.tell("spare-seen", #{ card: card, role: spare_face_at(card) });
}

fn spare_numbers(me) {
    let numbers = [];
    for number in 1..=min(count_spare_cards(), 20) { numbers.push(number); }
    numbers
}

// As a bot, it looks at each card in turn.
fn sensible_peeks(me, options) {
    options[me.told("spare-seen").len % options.len]
}
