fn forge(me, target, role, text) {
    target.pend("forgery", #{ by: me, shows: role ?? "forger", text: text ?? "" });
}

// As a bot, the Forger passes tonight's victim off as a partner, so that the town miscounts the Mafia.
fn sensible_forge(me, options) {
    [sensible_follows_kill(me, options), pick("forgery", roles("random-mafia !godfather !mafioso"))]
}
