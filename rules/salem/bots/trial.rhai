// Sensible bots in court: go after the accused, spare the trusted and the team, and reach a trial.

fn sensible_nominate(me, options) {
    let fair = options & fair_game(me);
    let suspect = fair.only("accusers").first;
    if suspect != () { return suspect; }
    (acts("nominate").tally().leaders & fair).first ?? fair
}

fn sensible_guilty(me, options) {
    game.on_trial in fair_game(me)
}

fn sensible_innocent(me, options) {
    true
}

// Whom I would see hanged. The Town spares those who lead it or are vouched for, while others are left.
fn fair_game(me) {
    let others = me.seats("living !ally");
    if me.has("town") { prefer(others, others - others.only("backers|outspoken !accusers")) } else { others }
}
