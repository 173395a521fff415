fn blackmail(me, target) {
    target.blackmailed = true;
    notify(target, "blackmailed");
}
