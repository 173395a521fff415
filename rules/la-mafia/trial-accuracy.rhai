fn metric_trial_accuracy() {
    let executed = died_in("vote");
    if !executed.is_empty { 100 * executed.only("!civil").len / executed.len }
}
