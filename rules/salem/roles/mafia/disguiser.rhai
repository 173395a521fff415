// A zombie Disguiser has no model, and only visits.
fn disguise(me, member, model) {
    if model != () { member.model = model; }
}
