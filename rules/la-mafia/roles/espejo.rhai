// Moves every effect that earlier steps recorded, whichever role it comes from. Swaps go by seat.
fn swap(me, target, second) {
    effects().swap(target, second);
}
