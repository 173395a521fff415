// A Hypnotist who is forced to act has picked no notice, and only visits.
fn hypnotize(me, target, notice) {
    if notice == () { return; }
    if notice == "roleblocked" && target.has("roleblock-immune") {
        notify(target, "roleblock-resisted");
    } else if notice == "controlled" && target.has("control-immune") {
        notify(target, "control-resisted");
    } else {
        notify(target, notice);
    }
}
