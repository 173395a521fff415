fn peek(me, card) {
    me.tell("spare-seen", #{ card: card, role: spare_face_at(card) });
}

// As a bot, it looks at each card in turn.
fn sensible_peeks(me, options) {
    options[me.told("spare-seen").len % options.len]
}
