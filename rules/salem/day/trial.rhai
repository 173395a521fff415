// The day: discussion, up to three trials, and a hanging.

fn order_day() { ["adjourn"] }
fn order_nomination() { [] }
fn order_defense() { [] }
fn order_judgement() { ["verdict"] }
fn order_last_words() { ["hang", "aftermath", "nightfall"] }

fn step_adjourn() {
    if game.round == 1 { go_to("night"); }
}

fn chose_nominate(me, target) {
    let votes = acts("nominate").tally("vote-weight");
    if votes.top > count("living") / 2 { open_trial(votes.leaders.first); }
}

// A vote already cast may now make a majority.
fn on_votes_changed(voter) {
    let vote = voter.acts("nominate").first;
    if vote != () { chose_nominate(voter, vote.target); }
}

fn open_trial(accused) {
    game.on_trial = accused;
    announce("trial-opened", #{ who: accused, voters: acts("nominate").at(accused).sources });
    go_to("defense");
    close_phase();
}

fn step_verdict() {
    let accused = game.on_trial;
    if !accused.alive {
        game.on_trial = ();
        go_to("nomination");
        return;
    }
    let jury = seats("living !on-trial");
    let guilty = acts("guilty").sources & jury;
    let innocent = acts("innocent").sources & jury;
    let against = guilty.sum("vote-weight");
    let in_favour = innocent.sum("vote-weight");
    announce("verdict", #{
        who: accused,
        condemned: against > in_favour,
        guilty: guilty,
        guilty_weight: against,
        innocent: innocent,
        innocent_weight: in_favour,
        abstained: jury - guilty - innocent,
    });
    if against > in_favour {
        game.condemners = jury - innocent;
        return;
    }
    game.on_trial = ();
    game.acquittals += 1;
    go_to(if game.acquittals < option("trials") { "nomination" } else { "night" });
}

fn facing_execution() {
    seats("living on-trial")
}

fn step_hang() {
    let condemned = game.on_trial;
    if condemned.spared_by_pardon {
        announce("spared-by-pardon", #{ who: condemned });
        return;
    }
    if !condemned.kill() { return; }
    condemned.hanged = true;
    show_role(condemned);
    announce_death(condemned, ["hanging"]);
    condemned.trigger("hanged");
}

fn step_aftermath() {
    change_roles();
}

fn step_nightfall() {
    if exists("on-trial !hanged") { game.on_trial = (); }
    check_win();
}

fn metric_trial_accuracy() {
    let hanged = count("hanged");
    if hanged > 0 { 100 * count("hanged !town") / hanged }
}

fn metric_acquittal_rate() {
    let trials = times_told("verdict");
    if trials > 0 { 100 * (trials - count("hanged")) / trials }
}
