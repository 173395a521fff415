fn investigate(me, target) {
    let bucket = apparent_bucket(target);
    listener(me).tell("investigated", #{
        target: house_of(target),
        bucket: bucket,
        roles: roles("bucket=" + bucket),
    });
}

fn apparent_bucket(target) {
    if target.has("framed|hexed") { return 6; }  // the Framer's
    if target.doused { return 11; }              // the Arsonist's
    let seen_as = target.model ?? target;
    seen_as.bucket
}
