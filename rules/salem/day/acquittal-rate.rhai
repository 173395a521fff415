fn metric_acquittal_rate() {
    let trials = times_told("verdict");
    if trials > 0 { 100 * (trials - count("hanged")) / trials }
}
