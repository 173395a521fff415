// Those whom the team has not picked to die tonight.
fn not_picked_to_die(options) {
    prefer(options, options - acts("mafia-kill|follows-kill").targets)
}
