// A block acts at once and leaves no effect, so a swap cannot move it.
fn block(me, target) {
    target.acts("!unblockable").cancel();
    target.blocked = true;
}
