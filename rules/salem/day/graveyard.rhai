// Deaths, and what the town is shown of them.

fn on_death(seat) {
    game.last_death_round = game.round;
    seat.channel = "dead";
    if seat.book {
        seat.book = false;
        seat.astral = false;
    }
}

// A player's deed that kills at once. The town then carries on as when someone leaves.
fn kill_by_day(victims) {
    victims.set("fell-by-day", true);
    for victim in victims {
        victim.kill();
        show_role(victim);
        announce_death(victim, ["daylight"]);
    }
    victims.first.trigger("gone");
}

// Only a permanent defense counts by day.
fn withstands_day_shot(target, shooter) {
    max(shooter.attack, 1) <= target.defense
}

fn show_role(body) {
    if !option("reveal-roles") { return; }
    body.shown_role = body.role;
    mark_if_spent(body);
}

// Cleaned outranks stoned, which outranks forged.
fn prepare_body(body) {
    let cleaners = body.effects("cleaning");
    let forgery = body.effects("forgery").first;
    if !cleaners.is_empty {
        hide_role(body, "cleaned");
        cleaners.commit();
    } else if was_left(body, "stoned") {
        hide_role(body, "stoned");
    } else if forgery != () && option("reveal-roles") {
        body.shown_role = forgery.shows;
        mark_if_spent(body);
    } else {
        show_role(body);
    }
}

fn hide_role(body, how) {
    body.shown_role = how;
    body.unrecognizable = true;
}

fn was_left(body, how) {
    !body.effects("wound").having("leaves", how).is_empty
}

// Ties go by seat: the lowest killer's note is shown.
fn announce_night_deaths() {
    for body in effects("wound").targets {
        let wounds = body.effects("wound");
        let causes = [];
        for wound in wounds { causes.push(wound.cause); }
        causes.sort();  // their order would hint at the killers' seats
        announce_death(body, causes);
        if !exists("note") { continue; }
        // A convert keeps their old note, but a bite leaves none.
        let author = (wounds.sources - wounds.having("cause", "bite").sources).only("note !zombie").first;
        if author != () { announce("death-note-found", #{ who: body, text: author.note }); }
    }
}

// Ties go by seat: of several Forgers, the lowest is believed.
fn announce_death(body, causes) {
    let hidden = body.unrecognizable;
    announce("died", #{ who: body, causes: causes, role: body.shown_role, hidden: hidden });
    if hidden { return; }
    if was_left(body, "bloodied") {
        announce("will-bloodied", #{ who: body });
        return;
    }
    let forgery = body.effects("forgery").first;
    let text = forgery?.text ?? body.last_will;
    if text != "" { announce("will-read", #{ who: body, text: text }); }
    // A forged will has the claim and the results that the Forger had ready, in place of the victim's.
    body.read_will(forgery?.by ?? body);
}

fn will(me, text) {
    me.last_will = text;
}

fn death_note(me, text) {
    me.note = text;
}
