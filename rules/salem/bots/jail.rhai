// What bots say in jail, when people can read it.

// A Jailor asks, and a prisoner answers with the role in its will.
fn sensible_chats(me, options) {
    if me.channel != "jail" { return base(me, options); }
    if me.has("prisoner") { return bot_phrase("bot-asks-role", #{}); }
    bot_phrase("bot-states-role", #{ role: me.claimed() ?? me.claimed_in_will() ?? me.card() })
}

// A liar in jail needs a story. It writes one in its will, and keeps to that from then on.
fn sensible_will_claim(me, options) {
    let needs_story = me.channel == "jail" && !me.has(honest()) && me.claimed() == () && me.claimed_in_will() == ();
    if needs_story { me.ask("cover_story") } else { base(me, options) }
}

fn cover_story(me) {
    me.claimed_in_will() ?? base(me)
}
