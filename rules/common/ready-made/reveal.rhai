fn show_card(me, settings) {
    me.shown_role = me.believed_card();
    me.vote_weight += settings.extra_votes;
    announce("card-shown", #{ who: me, role: me.believed_card(), votes: if settings.extra_votes > 0 { me.vote_weight } });
    me.trigger("votes_changed");
}

// As a bot, an honest player shows the card instead of only claiming it.
fn sensible_reveals(me, options) {
    me.has(honest()) && (me.claimed() != () || me.ask("speaks_up"))
}
