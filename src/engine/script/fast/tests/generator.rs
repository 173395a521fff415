//! Makes up scripts from a grammar. Most are well typed, so that they run to their end, and many have side effects
//! inside expressions, so that the order of evaluation shows.

use pack::state::Rng;

/// Every script begins with a variable of each type...
const OPENING: &str = r#"let i = game.round; let j = 3; let b = i > 0; let s = "ab" + i; let a = [i, 5, 2]; let c = [];
let m = #{ x: i, y: 4, list: [7, 8], who: me }; let p = seat(2); let g = seats("living"); let n = seats("dead").first;
let w = me.pend("mark", #{ by: p, x: 1, y: 2, list: [1], word: "w", who: p }); const K = [i, 9]; const N = 2;
me.friend = p; p.friend = p;
"#;

/// ...and ends by showing them all. The change of role shows what has been written to the seat.
const CLOSING: &str = r#"show([i, j, b, s, a, c, m, p, g, n, K]); me.change_role("weak"); show([me.power, me.cards]);"#;

/// For each kind of hole, what may fill it. `$` and a capital letter is another hole. Forms with no holes come first.
#[rustfmt::skip]
const GRAMMAR: [(char, &[&str]); 10] = [
    ('I', &[
        "i", "j", "0", "1", "2", "-1", "7", "N", "K[0]", "game.round", "game.turns", "game.board.blue", "m.x", "w.x",
        "a.len", "a.len()", "len(a)", "a.pop()", "a.shift()", "K.len", "w.list.len", "m.list.len()", "m[\"y\"]",
        "roll(\"die\", 0, 2)", "{ i += 1; i }", "game[\"board.dark-red\"]", "tag_of(tagged(j))", "9223372036854775807",
        "($I + $I)", "($I - $I)", "($I * $I)", "($I / $I)", "($I % $I)", "(-$I)", "($I ** 2)", "($I & $I)", "($I << 1)",
        "$P.power", "$P[\"power\"]", "$P.number", "$P.bag.blue", "$P.cards.len()", "$P.cards[0]", "poke($P)",
        "$P.ask(\"poke\")", "run(\"twice\", $I)", "$A[$I % 2]", "$A.len", "$A.index_of($I)", "$S.len", "$G.len",
        "$G.sum(\"power\")", "max($I, $I)", "abs($I)", "first(i, $I)", "second($X, $I)", "twice($I)", "guarded($I)",
        "down($I % 5 + 58)", "$P.ask(\"deeper\", $I % 3 + 14)", "(if $B { $I } else { $I })", "($U ?? $I)",
        "{ let i = $I; i + j }", "{ $T $I }", "(switch $X { 0 | 1 => $I, 2..6 => $I, \"ab1\" => 8, () => 9, _ => $I })",
    ]),
    ('B', &[
        "b", "true", "false", "a.is_empty()", "c.is_empty", "g.is_empty", "w.cancelled", "exists(\"dead\")",
        "($I < $I)", "($I >= $I)", "($X == $X)", "($X != $X)", "($X <= $X)", "(!$B)", "($B && $B)", "($B || $B)",
        "($B ^ $B)", "($I in $A)", "($S in $A)", "($S !in $M)", "($P in $G)", "($U in $G)", "($P < $P)", "($I in 0..4)",
        "$P.alive", "$P.has(\"strong\")", "$P.kill()", "$P.cards.contains($I)", "$S.starts_with($S)", "$I.is_even",
    ]),
    ('S', &[
        "s", "\"\"", "\"x\"", "\"blue\"", "w.word", "w.kind", "game.phase", "game.round.to_string()", "[\"x\", s][1]",
        "($S + $X)", "($X + $S)", "($S - $S)", "`<${$X}|${$X}>`", "$X.to_string()", "type_of($X)", "$P.note", "$P.name",
        "$P.role", "$P.power.to_string()", "$P.note.to_upper()", "$S.sub_string($I)", "twice($S)", "$P.role.to_debug()",
    ]),
    ('A', &[
        "a", "c", "K", "[]", "[1, 2]", "[\"x\", \"blue\"]", "m.list", "w.list", "m.keys()", "a.split(1)",
        "[$I, $I]", "[$X, $X, $X]", "($A + $A)", "$P.cards", "$G.list", "$M.values()", "$A.extract($I)", "twice($A)",
        "first(a, $X)", "doubled($A)", "shuffle(\"deck\", $A)", "$P.bag.keys()", "$A.order()", "$P.told(\"shown\")",
    ]),
    ('M', &[
        "m", "#{}", "#{ x: 1 }", "game.board", "content(\"role\", \"strong\")",
        "#{ y: $X, x: $X }", "($M + $M)", "$P.bag", "$P.stuff", "first(m, $X)",
    ]),
    ('P', &[
        "me", "p", "seat(1)", "seat(3)", "m.who", "w.by", "w.who", "w.target", "me.friend", "g.first", "g.list[0]",
        "pick(\"who\", $G)", "($U ?? $P)", "first(p, $X)", "{ p = $P; p }", "effects(\"mark\")[0].target",
    ]),
    ('G', &[
        "g", "seats(\"strong\")", "seats(\"anyone\")", "effects(\"mark\").targets",
        "($G + $P)", "($G - $P)", "($G & \"living\")", "($G + $U)", "($P + $P)", "$P.friends", "$P.seats(\"other\")",
    ]),
    ('U', &[
        "()", "n", "n?.power", "n?.friend.power", "m?.who", "n?[0]", "c.pop()", "m.get(\"z\")", "w.who?.friend?.friend",
        "n?.uses(s + $S)", "$A.get($I)", "$P.friend?.number", "(if $B { $X })",
    ]),
    ('X', &["i", "s", "a", "w", "$I", "$I", "$B", "$S", "$A", "$M", "$P", "$G", "$U", "($I..$I)"]),
    ('T', &[
        "a.reverse();", "a.sort();", "s.make_upper();", "w.cancel();", "m.list.push(1);", "me.cards.pop();", "K.get(0);",
        "i = $I;", "j $O $I;", "let j = $I;", "const j = $I;", "b = $B;", "b &= $B;", "s = $S;", "s += $X;", "s -= $S;",
        "a = $A;", "a += $X;", "c += $A;", "a.push($X);", "push(c, $X);", "push(K, $I);", "a.insert($I, $X);",
        "a.truncate($I);", "c.pad($I % 9, $X);", "s.replace($S, $S);", "s.pad($I % 9, $S);", "a[$I % 2] = $X;",
        "a[$I % 2] $O $I;", "a[0] += $X;", "m.x = $X;", "m.y $O $I;", "m[$S] = $X;", "m[$S] += $X;", "m += $M;",
        "m.list[0] = $I;", "m.list += $X;", "m.who.power $O $I;", "m.remove($S);", "p = $P;", "g = $G;", "g -= $P;",
        "g += $G;", "n = $U;", "n += $S;", "me.power = $I;", "p.power $O $I;", "me[\"power\"] $O $I;", "me.note += $X;",
        "me.cards += $I;", "me.cards += $A;", "p.cards = [$I];", "me.friends += $P;", "me.friend = $P;",
        "me.friend.friend = $P;", "p.friend.friend.power += $I;", "me.stuff = $M;", "me.stuff += $M;", "w.x = $X;",
        "w.y $O $I;", "w.list += $X;", "w.word += $X;", "w.who = $P;", "w.who.power = $I;", "w.target = $P;",
        "game.turns $O $I;", "game[\"board.blue\"] += $I;", "me[\"bag.\" + \"blue\"] = $I;", "me.bag.blue += $I;",
        "$G.set(\"power\", $I);", "$P.pend(\"mark\", #{ y: $X, x: $X, by: $P });", "w = $P.pend(\"mark\", $M);",
        "$P.tell(\"shown\", #{ text: $S });", "$X;", "show($X);", "show($X);", "print($X);", "{ $T $T }",
        "if $B { $T } else { $T }", "if $B { $T $T }", "if $B { show(i); return; }", "if $B && $B && $B { throw 1; }",
        "for i in $A { $T }", "for (p, j) in $G { $T if $B { continue; } $T }", "for j in 0..$I % 4 { $T }",
        "for w in effects(\"mark\") { $T if $B { break; } }", "{ let k = 0; while k < 3 && $B { k += 1; $T } }",
        "{ let k = 0; loop { k += 1; if k > 2 { break; } $T } }",
    ]),
];

const OPERATORS: [&str; 6] = ["+=", "+=", "-=", "*=", "/=", "%="];

/// From this depth on, a hole is filled only by a form with no holes.
const DEPTH: usize = 4;

pub fn body(dice: &mut Rng) -> String {
    let statements: Vec<_> = (0..1 + dice.below(3)).map(|_| fill('T', 0, dice)).collect();
    format!("{OPENING}{}\n{CLOSING}", statements.join("\n"))
}

fn fill(mut hole: char, depth: usize, dice: &mut Rng) -> String {
    if hole == 'O' {
        return OPERATORS[dice.below(OPERATORS.len())].into();
    }
    if hole != 'T' && dice.below(40) == 0 {
        hole = 'X';
    }
    let (_, forms) = GRAMMAR.iter().find(|(kind, _)| *kind == hole).unwrap();
    let choices = if depth < DEPTH { forms.len() } else { forms.iter().take_while(|form| !form.contains('$')).count() };
    let (mut text, mut letters) = (String::new(), forms[dice.below(choices)].chars().peekable());
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '$' && next.is_ascii_uppercase()) {
            Some(inner) => text += &fill(inner, depth + 1, dice),
            None => text.push(letter),
        }
    }
    text
}
