// Content that could not be played. The names begin with `audit_load_`, so every command refuses a pack that has any.

fn audit_load_characters() {
    for id in roles("hero|monster") {
        let character = content("role", id);
        if character.weapon == () {
            fault("role", id, #{
                en: "a character needs a `weapon`",
                es: "un personaje necesita un arma, en `weapon`",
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

fn audit_load_effects() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let entry = content(kind, id);
            require_stats(kind, id, entry.effect.keys());
            if entry.script != () { require_params(kind, id, entry.script, entry.params); }
        }
    }
    for id in content("condition") {
        let condition = content("condition", id);
        require_stats("condition", id, condition.each_turn.keys() + condition.boost.keys());
    }
}

fn audit_load_damage_ranges() {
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

fn audit_load_encounters() {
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

// A stat is any property that is a number, a pack's own included. The party's gold and score are nobody's stats.
fn require_stats(kind, id, names) {
    for name in names {
        let key = `${name}`;
        key.replace("-", "_");
        if type_of(content("role", "party").get(key)) != "i64" || name in ["gold", "battles-won"] {
            fault(kind, id, #{
                en: `"${name}" is not a number that a character has, such as "hp" or "max-hp"`,
                es: `"${name}" no es un atributo numérico de los personajes, como "hp" o "max-hp"`,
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
        } else if name == "amount" && value < 0 {
            fault(kind, id, #{ en: "params.amount cannot be below 0", es: "params.amount no puede ser menor que 0" });
        }
    }
}
