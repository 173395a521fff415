fn wash(me, target) {
    let pair = shuffle("wash", [target, pick("decoy", me.seats("living other") - target)]);
    me.tell("washed", #{ first: pair[0], second: pair[1], role: target.role });
}
