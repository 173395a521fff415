// The swap waits for the night's deaths, so one who is killed dies with their own card.
fn take_spare(me, card) {
    me.pend("spare-swap", for_survivors(#{ card: card }));
}

// Ties go by seat: of two who take one card, the second gets what the first left there.
fn commit_spare_swap(me, swap) {
    let own = me.card();
    me.learn_spare_card(swap.card, me.believed_card());
    me.shown_role = ();
    me.change_role(spare_card_at(swap.card));
    set_spare_card_at(swap.card, own);
    me.tell("spare-taken", #{ card: swap.card, role: me.believed_card() });
    me.trigger("joined");
}
