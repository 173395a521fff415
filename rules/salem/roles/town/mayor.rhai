fn reveal(me) {
    me.revealed = true;
    me.vote_weight = 3;
    me.shown_role = me.believed_card();
    announce("mayor-revealed", #{ who: me });
    me.trigger("votes_changed");
}

// As a bot, the Mayor reveals instead of only claiming.
fn sensible_reveal(me, options) {
    me.claimed() != () || me.ask("speaks_up")
}
