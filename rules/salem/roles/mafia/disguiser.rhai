// A zombie Disguiser has no model, and only visits. Ties go by seat: the lowest's disguise counts.
fn disguise(me, member, model) {
    if model != () && member.model == () { member.model = model; }
}

// The partner whom the table doubts most passes for the player whom it doubts least.
fn sensible_disguise(me, options) {
    [likeliest(options, threat(), 5), likeliest(me.seats("living !ally"), honest(), 10)]
}
