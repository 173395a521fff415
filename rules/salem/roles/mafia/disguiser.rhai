// A zombie Disguiser has no model, and only visits. Ties go by seat: the lowest's disguise counts.
fn disguise(me, member, model) {
    if model != () && member.model == () { member.model = model; }
}
