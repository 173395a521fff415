fn on_start() {
    base();
    let one = pick("lovers", seats("living"));
    let other = pick("lovers", seats("living") - one);
    fall_for(one, other);
    fall_for(other, one);
}

fn fall_for(me, beloved) {
    me.lover = beloved;
    me.tell("in-love", #{ who: beloved });
}

// A lover dies on hearing the news.
fn announce_death(body, causes) {
    base(body, causes);
    let lover = body.lover;
    if lover == () || !lover.kill() { return; }
    show_role(lover);
    announce_death(lover, ["grief"]);
}
