// Jail. Roles never test for it: it stops every act tagged `aimed`, unless it `storms-jail`.

fn take_prisoners() {
    for act in acts("jail").from("living") {
        if can_meet(act.by, act.target) {
            imprison(act.by, act.target);
        } else {
            act.by.tell("jail-empty");
        }
    }
    for act in acts("needs-free-target").at("jailed|dead") {
        if act.target.jailed { act.by.tell("target-jailed"); }
        act.cancel();
    }
}

fn can_meet(me, other) {
    me.has("living !jailed") && other.has("living !jailed")
}

// Jailors go by seat, so the lowest gets a prisoner whom several want.
fn imprison(jailor, prisoner) {
    jailor.prisoner = prisoner;
    jailor.channel = "jail";
    jailor.tell("prisoner-taken", #{ who: prisoner });
    prisoner.jailed = true;
    prisoner.captor = jailor;
    prisoner.channel = "jail";
    prisoner.tell("jailed");
    shield(jailor, prisoner, 2, "jail");
    if prisoner.has("mafia|coven|vampire") {
        prisoner.seats("living other ally").tell("ally-jailed", #{ who: prisoner });
    }
}

fn before_commit() {
    acts("main|routine").from("jailed").cancel();
}

// The visits stand, but the abilities fail and spend no use.
fn turn_away_from_jail() {
    for act in acts("aimed").at("jailed") {
        notify(listener(act.by), "target-jailed");
        if act.has("storms-jail") { continue; }
        if act.has("attacks") { notify(act.target, "saved-by-jail"); }
        act.cancel();
    }
    for act in acts("visits-second") {
        if act.second != () && act.second.jailed {
            notify(listener(act.by), "target-jailed");
            act.cancel();
        }
    }
}

// A prisoner who outlives the execution step gets `on_spared(me, jailor)`.
fn before_attack() {
    for prisoner in seats("jailed") {
        if prisoner.captor in seats("dead") { continue; }  // the Jailor has left
        let execution = prisoner.effects("attack").having("cause", "execution").first;
        if execution == () || execution.power <= prisoner.defense {
            prisoner.trigger("spared", prisoner.captor);
        }
    }
}
