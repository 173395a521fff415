// What bots write in a private chat, and are asked only at a table with people. In public they claim, report and give reasons instead.

fn sensible_chats(me, options) {
    if !is_by_night() { return; }
    let victim = intended_victim(me);
    if victim != () && !me.seats("living other ally").is_empty { bot_phrase("bot-means-to-kill", #{ who: victim }) }
}
