// Stuns, summons and phases that could not work. As in requirements.rhai, every command refuses a pack that has any.

fn audit_load_lost_turns() {
    for id in content("condition") {
        if content("condition", id, "loses-turn") && content("condition", id, "strikes-back") > 0 {
            fault("condition", id, #{
                en: "with `loses-turn` nobody strikes back, so `strikes-back` would do nothing",
                es: "con `loses-turn` nadie contraataca, así que `strikes-back` no haría nada",
            });
        }
    }
}

fn audit_load_calling_in() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let called = content(kind, id, "calls-in");
            if called.is_empty() { continue; }
            require_roles_of_sides(kind, id, called, if kind == "item" { "hero" } else { "hero|monster" });
            if "weapon" in content(kind, id, "tags") {
                fault(kind, id, #{
                    en: "a weapon calls nobody in: put `calls-in` on a spell or on another item",
                    es: "un arma no invoca a nadie: pon `calls-in` en un hechizo o en otro objeto",
                });
            }
        }
    }
    for id in roles("hero|monster spells") {
        require_spells_that_call("role", id, content("role", id, "spells"), content("role", id, "side"));
    }
}

// Whoever is called in joins their own side, so a spell that only calls the other side's roles could never be cast.
fn require_spells_that_call(kind, id, spells, side) {
    for spell in spells {
        if !does_nothing_but_call(content("spell", spell)) { continue; }
        let would_come = false;
        for role in content("spell", spell, "calls-in") {
            if content("role", role, "side") == side { would_come = true; }
        }
        if !would_come {
            fault(kind, id, #{
                en: `the spell "${spell}" calls in no role of the side "${side}", so it could never be cast`,
                es: `el hechizo "${spell}" no invoca a ningún rol del bando "${side}", así que nunca se podría lanzar`,
            });
        }
    }
}

fn require_roles_of_sides(kind, id, roles, sides) {
    for role in roles {
        if !role_has(role, sides) {
            fault(kind, id, #{
                en: `"${role}" cannot be called in here: calls-in takes roles that fit "${sides}"`,
                es: `aquí no se puede invocar a "${role}": calls-in lleva roles que encajen con "${sides}"`,
            });
        }
    }
}

fn audit_load_battle_phases() {
    for id in content("battle-phase") {
        let phase = content("battle-phase", id);
        require_stats("battle-phase", id, phase.effect.keys());
        require_roles_of_sides("battle-phase", id, phase.calls_in, "monster");
        require_spells_that_call("battle-phase", id, phase.spells ?? [], "monster");
        if phase.weapon != () && "weapon" !in content("item", phase.weapon, "tags") {
            fault("battle-phase", id, #{
                en: `the item "${phase.weapon}" is not tagged "weapon"`,
                es: `el objeto "${phase.weapon}" no lleva la etiqueta "weapon"`,
            });
        }
        for condition in phase.conditions.keys() {
            if phase.conditions[condition] < 1 || condition in (phase.shrugs_off ?? []) {
                fault("battle-phase", id, #{
                    en: `"${condition}" would never begin: it needs at least 1 turn, and cannot be shrugged off too`,
                    es: `"${condition}" no empezaría nunca: necesita al menos 1 turno, y no estar en shrugs-off`,
                });
            }
        }
    }
    for card in cards("battle-phases") { require_phases_in_order(card); }
}

fn require_phases_in_order(card) {
    let role = content("role", card);
    if role.side != "monster" {
        return fault("role", card, #{
            en: "only a monster has `battle-phases`",
            es: "solo los monstruos tienen `battle-phases`",
        });
    }
    let before = 101;
    for id in role.battle_phases {
        let at = content("battle-phase", id, "at");
        if at >= before {
            fault("battle-phase", id, #{
                en: `"${card}" has it at ${at}% after a phase at ${before}%: each must be lower than the last`,
                es: `"${card}" la tiene al ${at}% tras una fase al ${before}%: cada una debe ser menor que la anterior`,
            });
        }
        before = at;
    }
}
