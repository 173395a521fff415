// Those whom the team has not picked to die tonight.
private fn not_doomed(options) {
    prefer(options, options - acts("mafia-kill|follows-kill").targets)
}
