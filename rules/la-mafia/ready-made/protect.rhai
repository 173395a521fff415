// It is no dose of medicine, so it plays no part in an overdose.
fn shelter(me, target, settings) {
    target.pend("shelter", #{ by: me, dies_instead: settings.dies_instead, cures: settings.cures });
}

// Nobody dies in the place of a player whom another protects at no cost. Of several who would, it goes by seat.
fn commit_shelter(target, shelter) {
    let blows = target.effects("kill|cut");
    let is_needed = !blows.is_empty && target.effects("shelter").having("dies-instead", false).is_empty;
    if shelter.dies_instead && is_needed { shelter.by.kill(); }
    blows.cancel();
    if shelter.cures { cure(target); }
}
