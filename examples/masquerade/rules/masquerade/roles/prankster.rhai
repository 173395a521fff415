fn muddle(me, target, second) {
    swap_masks(me, target, second);
}

fn sensible_muddle(me, options) { true }
