//! An action's arguments.

use super::*;

const KIND_KEYS: [&str; 6] = ["seat", "seats", "one-of", "kind", "number", "text"];

/// A wrong selector still makes an argument, so that the action's function is not faulted for taking one.
fn seat_selector(text: Written, content: &Content, faults: &Faults) -> Selector {
    parse_selector(text, content, faults).unwrap_or_default()
}

pub(super) fn read_args(table: Reader, content: &Content) -> Vec<Arg> {
    let faults = table.faults;
    let mut seats: Vec<_> =
        table.strings("targets").into_iter().map(|text| seat_selector(text, content, faults)).collect();
    let single = table.string("target").map(|text| seat_selector(text, content, faults));
    if seats.len() > 2 || (single.is_some() && !seats.is_empty()) {
        table.error(msg!(
            "an action has one `target` or two `targets`; further seats go in `args`",
            "una acción lleva un `target` o dos `targets`; los demás asientos van en `args`"
        ));
    }
    seats.extend(single);
    let named = [TARGET, "second"].into_iter().zip(seats);
    let mut args: Vec<_> = named.map(|(name, seats)| Arg::new(name, Text::default(), ArgKind::Seat(seats))).collect();
    let Some(list) = table.get("args") else { return args };
    let Item::List(nodes) = &list.item else {
        let problem = msg!(
            "expected a list of tables: `args = [{{ name = \"...\", ... }}]`",
            "aquí va una lista de tablas: `args = [{{ name = \"...\", ... }}]`"
        );
        faults.error(&list.place, problem);
        return args;
    };
    for node in nodes {
        let Some(arg) = read_arg(table.inner("args", node), content) else { continue };
        let problem = match args.last() {
            _ if args.iter().any(|earlier| earlier.name == arg.name) => {
                msg!("two arguments have this name", "hay dos argumentos con este nombre")
            }
            Some(Arg { kind: ArgKind::Text { .. }, .. }) => msg!(
                "a text takes the rest of the line, so no argument can follow it",
                "un texto ocupa el resto de la línea, así que no puede seguirle otro argumento"
            ),
            Some(Arg { optional: true, .. }) if !arg.optional => msg!(
                "an argument after an optional one must be optional too",
                "un argumento que sigue a uno opcional también debe ser opcional"
            ),
            _ => {
                args.push(arg);
                continue;
            }
        };
        faults.error(&node.place, problem);
    }
    args
}

fn read_arg(table: Reader, content: &Content) -> Option<Arg> {
    let faults = table.faults;
    let (name, words) = (table.id("name"), table.ids("one-of"));
    let category = |key: &str| {
        let unknown = || content.catalog.unknown_category(["kind", "la clase"], key, &[]);
        content.catalog.category(&spelling::fold(key)).ok_or_else(unknown)
    };
    let kinds = [
        table.string("seat").map(|text| ArgKind::Seat(seat_selector(text, content, faults))),
        table.string("seats").map(|text| ArgKind::Team(seat_selector(text, content, faults), read_size(table))),
        table
            .get("number")
            .map(|node| ArgKind::Number(faults.or_report(&node.place, read_numbers(node)).unwrap_or(0..=0))),
        (!words.is_empty()).then_some(ArgKind::OneOf(words)),
        table.parsed("kind", category).map(ArgKind::Entry),
        table.number_up_to("text", limits::TEXT_CHARS).map(|most_chars| ArgKind::Text { most_chars }),
    ];
    let (prompt, options, optional) = (table.text("prompt"), table.spanned("options"), table.flag("optional"));
    let first = table.spanned("first");
    table.finish_with(&[], if table.get("seats").and_then(Node::as_str).is_some() { &[] } else { &["size"] });
    let written = KIND_KEYS.iter().filter(|key| table.has(key)).count();
    if written != 1 || name.is_none() {
        table.error(msg!(
            "an argument needs a `name`, and exactly one of `seat`, `seats`, `one-of`, `kind`, `number` and `text`",
            "un argumento necesita un `name` y una sola de estas claves: `seat`, `seats`, `one-of`, `kind`, \
                 `number` o `text`"
        ));
    }
    let (name, kind) = (name?, kinds.into_iter().flatten().next()?);
    if ["by", "kind", "cancelled"].contains(&name.as_str()) || (name == TARGET && !matches!(kind, ArgKind::Seat(_))) {
        table.error(msg!(
            "every act has its own `{name}`; give this argument another name",
            "todo acto tiene ya su propio `{name}`; ponle otro nombre a este argumento"
        ));
    }
    Some(Arg { options, first, optional, ..Arg::new(&name, prompt, kind) })
}

fn read_size(table: Reader) -> TeamSize {
    match table.get("size") {
        Some(size) if size.as_str().is_some() && size.as_number().is_none() => {
            table.spanned("size").map_or(TeamSize::Fixed(1), TeamSize::Function)
        }
        Some(_) => TeamSize::Fixed(table.number_up_to("size", limits::SEATS).unwrap_or(1)),
        None => {
            table.error(msg!(
                "`seats` needs a `size`: a number, or a function that gives one",
                "`seats` necesita un `size`: un número, o una función que lo dé"
            ));
            TeamSize::Fixed(1)
        }
    }
}

fn read_numbers(node: &Node) -> Result<std::ops::RangeInclusive<i64>, Text> {
    let span = limits::NUMBER_SPAN;
    match node.items().iter().map(Node::as_number).collect::<Vec<_>>()[..] {
        [Some(low), Some(high)] if low <= high && high.abs_diff(low) <= span => Ok(low..=high),
        _ => Err(msg!(
            "expected two numbers up to {span} apart, the lower first: [1, 10]",
            "aquí van dos números que disten {span} como mucho, el menor primero: [1, 10]"
        )),
    }
}
