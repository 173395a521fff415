// Swaps go by seat, each moving the effects from where the last left them.
fn swap(me, target, second) {
    effects().swap(target, second);
}
