fn lift(me, target) {
    me.tell("mask-seen", #{ target: target, role: target.mask });
    swap_masks(me, me, target);
    me.last_seen = me.mask;
}

fn sensible_lift(me, options) { true }
