// Moves every effect that earlier steps recorded, whichever role it comes from.
fn swap(me, target, second) {
    effects().swap(target, second);
}
