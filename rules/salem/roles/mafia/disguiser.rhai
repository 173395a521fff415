// A zombie Disguiser has no model, and only visits. Ties go by seat: the lowest's disguise counts.
fn disguise(me, member, model) {
    if model != () && member.model == () { member.model = model; }
}

// The partner whom the table doubts most passes for the player whom it doubts least.
// Visiting that player is a risk, so the bot waits until somebody claims to investigate.
fn sensible_disguise(me, options) {
    if claimants("sheriff|investigator").only("living").is_empty { return; }
    [likeliest(options, threat(), 5), likeliest(safe_to_visit(me.seats("living !ally")), honest(), 10)]
}
