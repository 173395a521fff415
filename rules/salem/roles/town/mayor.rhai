fn reveal(me) {
    me.revealed = true;
    me.vote_weight = 3;
    me.shown_role = me.believed_card();
    announce("mayor-revealed", #{ who: me });
    // A vote already cast may now make a majority.
    let vote = me.acts("nominate").first;
    if vote != () { chose_nominate(me, vote.target); }
}

fn sensible_reveal(me, options) {
    game.round >= 3 || me.has("on-trial")
}
