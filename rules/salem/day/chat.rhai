// Talk. A seat's `channel` is where its `say` goes; with none it cannot speak.

fn open_day_chat() {
    seats("living").set("channel", "public");
    seats("living blackmailed").set("channel", "");
    seats("dead").set("channel", "dead");
}

fn open_night_chats() {
    seats("living").set("channel", "");
    seats("living mafia").set("channel", "mafia");
    seats("living vampire").set("channel", "vampire");
    seats("living channel=vampire").set("also-heard-by", ["any-vampire-hunter"]);
    seats("living hears-dead").set("channel", "dead");
    if option("coven-chat") { seats("living coven").set("channel", "coven"); }
}

// The accused has the floor during the defense and the last words.
fn has_the_floor(me) {
    let phase = game.phase;
    (phase != "defense" && phase != "last-words") || me.has("dead|on-trial")
}

fn say(me, text) {
    let signed = #{ who: me, text: text };
    let unsigned = #{ text: text };
    switch me.channel {
        "public" => announce("said", signed),
        "mafia" => seats("living mafia").tell("mafia-said", signed),
        "coven" => seats("living coven").tell("coven-said", signed),
        "vampire" => {
            seats("living vampire").tell("vampire-said", signed);
            seats("living hears-vampires").tell("vampire-overheard", unsigned);
        }
        "dead" => {
            let readers = seats("dead");
            if game.phase == "night" { readers += seats("living thinks:hears-dead"); }
            if me.alive { readers.tell("medium-said", unsigned); } else { readers.tell("dead-said", signed); }
        }
        "jail" => {
            if me.prisoner != () { pair(me, me.prisoner).tell("jailor-said", unsigned); }
            if me.jailed { pair(me, me.captor).tell("prisoner-said", signed); }
        }
    }
    // A seance is heard on top of any other channel.
    for seance in effects("seance") {
        let both = pair(seance.by, seance.target);
        if me == seance.by { both.tell("spirit-said", unsigned); }
        if me == seance.target { both.tell("seance-said", signed); }
    }
}

fn pair(one, other) {
    seats("nobody") + one + other
}

fn whisper(me, target, text) {
    announce("whisper-seen", #{ who: me, target: target });
    let readers = seats("thinks:reads-whispers") + me + target;
    readers.tell("whispered", #{ who: me, target: target, text: text });
}

fn signal_blackmail(me) {
    announce("blackmail-signalled", #{ who: me });
}

// Accusing and vouching are talk that bots understand. They have no effect on the rules.
fn accuse(me, target) {
    me.outspoken = true;
    target.accusers += me;
    target.backers -= me;
    announce("accused", #{ who: me, target: target });
}

fn vouch(me, target) {
    me.outspoken = true;
    target.backers += me;
    target.accusers -= me;
    announce("vouched", #{ who: me, target: target });
}
