// What `moonrule check` verifies in this pack's content, beyond the types of its fields.

fn audit_characters() {
    for id in roles("hero|monster") {
        let character = content("role", id);
        if character.weapon == () {
            fault("role", id, #{
                en: "a character needs a `weapon`",
                es: "un personaje necesita un arma, en `weapon`",
            });
        } else if "weapon" !in content("item", character.weapon).tags {
            fault("role", id, #{
                en: `the item "${character.weapon}" is not tagged "weapon"`,
                es: `el objeto "${character.weapon}" no lleva la etiqueta "weapon"`,
            });
        }
        if character.hp < 1 {
            fault("role", id, #{
                en: "a character needs an `hp` of at least 1",
                es: "un personaje necesita un `hp` de 1 como mínimo",
            });
        }
        require_stats("role", id, character.growth.keys());
    }
}

fn audit_effects() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let entry = content(kind, id);
            require_stats(kind, id, entry.effect.keys());
            if entry.script != () {
                require_params(kind, id, entry.script, entry.params);
            } else if entry.effect.is_empty() && !has_damage_range(entry) {
                fault(kind, id, #{
                    en: "it does nothing: give it an `effect`, `damage` or a `script`",
                    es: "no hace nada: dale un `effect`, un `damage` o un `script`",
                });
            }
        }
    }
    for id in content("condition") {
        let condition = content("condition", id);
        require_stats("condition", id, condition.each_turn.keys() + condition.boost.keys());
    }
}

fn audit_damage_ranges() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let range = content(kind, id).damage;
            if !range.is_empty() && (range.len != 2 || range[0] < 0 || range[0] > range[1]) {
                fault(kind, id, #{
                    en: "`damage` is the least and the most that it deals, such as [20, 30]",
                    es: "`damage` es el daño mínimo y el máximo, como [20, 30]",
                });
            }
        }
    }
}

fn audit_set_encounters() {
    for id in content("encounter") {
        let roles = content("encounter", id).monsters;
        if roles.is_empty() {
            fault("encounter", id, #{ en: "it needs at least one monster", es: "necesita al menos un monstruo" });
        }
        for role in roles {
            if !role_has(role, "monster") {
                fault("encounter", id, #{ en: `"${role}" is not a monster`, es: `"${role}" no es un monstruo` });
            }
        }
    }
}

fn require_stats(kind, id, names) {
    let known = stats() + stats_without_maxima();
    for stat in stats() { known.push("max-" + stat); }
    for name in names {
        if name !in known {
            fault(kind, id, #{
                en: `"${name}" is not one of the stats ${known}`,
                es: `"${name}" no es uno de los atributos ${known}`,
            });
        }
    }
}

// Only the scripts that `script_params` lists are checked.
fn require_params(kind, id, script, params) {
    let wanted = script_params().get(script);
    if wanted == () { return; }
    for name in wanted {
        if name !in params {
            fault(kind, id, #{
                en: `the script "${script}" needs params.${name}`,
                es: `el script "${script}" necesita params.${name}`,
            });
        }
    }
    for name in params.keys() {
        let value = params[name];
        if name !in wanted {
            fault(kind, id, #{
                en: `the script "${script}" takes ${wanted}, not "${name}"`,
                es: `el script "${script}" lleva ${wanted}, no "${name}"`,
            });
        } else if name == "stat" {
            require_stats(kind, id, [value]);
        } else if name == "condition" && value !in content("condition") {
            fault(kind, id, #{ en: `there is no condition "${value}"`, es: `no existe el estado "${value}"` });
        } else if name in ["amount", "percent", "turns"] && type_of(value) != "i64" {
            fault(kind, id, #{
                en: `params.${name} must be a whole number`,
                es: `params.${name} debe ser un número entero`,
            });
        } else if name == "turns" && value < 1 {
            fault(kind, id, #{ en: "params.turns must be at least 1", es: "params.turns debe valer 1 como mínimo" });
        }
    }
}
