#!/usr/bin/env python3
"""The yardstick for `moonrule sim`: what a designer might write in an afternoon, with no engine.

It plays one fixed La Mafia table on one thread, with the choices that `blind` bots make: three Mafia,
a Médico, a Policía, a Trabajadora and nine Civiles. Usage: baseline.py GAMES. It prints the civil win rate.
"""

import random
import sys
from collections import Counter

TABLE = 3 * ["mafia"] + ["medico", "policia", "trabajadora"] + 9 * ["civil"]
dice = random.Random(1)


def verdict(cards: list[str], living: list[int], day_is_over: bool) -> str | None:
    left = Counter(cards[seat] for seat in living)
    if not left["mafia"]:
        return "civil"
    lead = len(living) - 2 * left["mafia"]
    is_doomed = day_is_over and not left["medico"] and left["trabajadora"] < left["mafia"]
    return "mafia" if lead <= 0 or (lead == 1 and is_doomed) else None


def night(cards: list[str], living: list[int], findings: list[bool]) -> None:
    victim = dice.choice([seat for seat in living if cards[seat] != "mafia"])
    picks = {}
    for seat in living:
        card = cards[seat]
        if card == "mafia":
            picks[seat] = victim
        elif card != "civil":
            picks[seat] = dice.choice(living if card == "medico" else [s for s in living if s != seat])
    held = {pick for seat, pick in picks.items() if cards[seat] == "trabajadora"}
    moves = [(cards[seat], pick) for seat, pick in picks.items() if seat not in held]
    findings += [cards[pick] == "mafia" for card, pick in moves if card == "policia"]
    for chosen, _ in Counter(pick for card, pick in moves if card == "mafia").most_common(1):
        if ("medico", chosen) not in moves:
            living.remove(chosen)


def day(living: list[int]) -> None:
    accused = dice.choice(living)
    [(executed, _)] = Counter({seat: accused for seat in living}.values()).most_common(1)
    living.remove(executed)


def game() -> str:
    cards, living = dice.sample(TABLE, len(TABLE)), list(range(len(TABLE)))
    findings: list[bool] = []
    while True:
        night(cards, living, findings)
        if won := verdict(cards, living, False):
            return won
        day(living)
        if won := verdict(cards, living, True):
            return won


games = int(sys.argv[1])
print(sum(game() == "civil" for _ in range(games)) / games)
