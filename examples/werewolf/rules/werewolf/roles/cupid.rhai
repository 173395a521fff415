fn pair(me, target, second) {
    target.lover = second;
    second.lover = target;
    target.tell("in-love", #{ who: second });
    second.tell("in-love", #{ who: target });
}
