// Its step comes after the night's deaths.
// Ties go by seat: of two who take one card, the second gets what the first left there.
fn take_spare(me, card) {
    if !me.alive { return; }
    let own = me.card();
    me.learn_spare_card(card, me.believed_card());
    me.shown_role = ();
    me.change_role(spare_card_at(card));
    set_spare_card_at(card, own);
    me.tell("spare-taken", #{ card: card });
}
