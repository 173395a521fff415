// Content that can be played, and cannot be what its author meant. `moonrule check` reports it.

fn audit_characters() {
    for id in roles("hero|monster") {
        let character = content("role", id);
        if character.weapon != () && "weapon" !in content("item", character.weapon).tags {
            fault("role", id, #{
                en: `the item "${character.weapon}" is not tagged "weapon"`,
                es: `el objeto "${character.weapon}" no lleva la etiqueta "weapon"`,
            });
        }
        if character.side == "hero" && (character.gold > 0 || !character.inventory.is_empty()) {
            fault("role", id, #{
                en: "the heroes share their `gold` and `inventory`: set them in [role.party]",
                es: "los héroes comparten `gold` e `inventory`: ponlos en [role.party]",
            });
        }
    }
}

fn audit_effects() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let entry = content(kind, id);
            if entry.script == () && entry.effect.is_empty() && !has_damage_range(entry) && entry.calls_in.is_empty() {
                fault(kind, id, #{
                    en: "it does nothing: give it an `effect`, `damage`, `calls-in` or a `script`",
                    es: "no hace nada: dale un `effect`, un `damage`, `calls-in` o un `script`",
                });
            }
            if is_power_for_no_blow(entry) {
                fault(kind, id, #{
                    en: "its boost of `power` would end before its bearer strikes: give it at least 2 `turns`",
                    es: "su cambio de `power` terminaría antes de que su portador golpee: dale al menos 2 en `turns`",
                });
            }
        }
    }
}

// A condition ends as its last turn begins.
fn is_power_for_no_blow(entry) {
    if entry.script != "inflict" || entry.params.get("turns") != 1 { return false; }
    let id = entry.params.get("condition");
    id in content("condition") && "power" in content("condition", id).boost
}
