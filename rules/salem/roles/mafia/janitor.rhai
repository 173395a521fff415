fn clean(me, target) {
    target.pend("cleaning", #{ by: me });
}

// Runs only if the target dies tonight.
fn commit_cleaning(body, cleaning) {
    let reader = listener(cleaning.by);
    reader.tell("role-learned", #{ target: body, role: body.role });
    if body.last_will != "" { reader.tell("will-read", #{ who: body, text: body.last_will }); }
    body.read_will(body, reader);
}
