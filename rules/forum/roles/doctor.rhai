fn protect(me, target) {
    target.pend("protect", #{ by: me });
}
