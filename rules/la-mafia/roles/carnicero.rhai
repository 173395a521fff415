fn cut(me, target, part) {
    target.pend("cut", #{ by: me, part: part });
}

fn commit_cut(target, cut) {
    if !is_whole(target) {
        target.kill();
    } else if cut.part == "hand" {
        target.can_vote = false;
        target.news = "lost-hand";
    } else {
        target.can_speak = false;
        target.news = "lost-tongue";
    }
}
