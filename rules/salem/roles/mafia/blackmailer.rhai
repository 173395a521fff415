fn blackmail(me, target) {
    target.blackmailed = true;
    notify(target, "blackmailed");
}

// As a bot, the Blackmailer silences someone who will live to see the day.
fn sensible_blackmail(me, options) {
    sensible_hinders(me, not_doomed(options))
}
