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

// Whom I would see hanged. The Town spares those vouched for, while anyone else is left.
fn fair_game(me) {
    if !me.has("town") { return me.seats("living other !ally|independent"); }
    let strangers = me.seats("living !ally !backers|accusers");
    if strangers.is_empty { me.seats("living !ally") } else { strangers }
}
