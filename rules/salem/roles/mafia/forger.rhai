fn forge(me, target, role, text) {
    target.pend("forgery", #{ by: me, shows: role ?? "forger", text: text ?? "" });
}
