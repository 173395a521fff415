// Ties go by seat: of two who take one card, the second gets what the first left there.
fn take_spare(me, card) {
    if !me.alive { return; }
    let own = me.card();
    me.shown_role = ();
    me.change_role(spare_card_at(card));
    set_spare_card_at(card, own);
    me.tell("spare-taken", #{ card: card, role: me.believed_card() });
    me.trigger("joined");
}

fn spare_numbers(me) {
    let numbers = [];
    for number in 1..=min(count_spare_cards(), 20) { numbers.push(number); }
    numbers
}
