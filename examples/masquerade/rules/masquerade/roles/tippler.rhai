// Ties go by seat: of two Tipplers who pick one mask, the second gets the first one's.
fn fumble(me, card) {
    let own = me.mask;
    me.mask = spare_card_at(card);
    set_spare_card_at(card, own);
}

fn sensible_fumble(me, options) { true }
