// A zombie Disguiser has no model, and only visits. Of several disguises, the lowest seat's counts.
fn disguise(me, member, model) {
    if model != () && member.model == () { member.model = model; }
}
