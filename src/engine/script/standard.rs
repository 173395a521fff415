//! The functions of Rhai's standard library whose behaviour we rely on.

/// What a standard function does to its first argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mutation {
    Reads,
    Changes,
}

#[rustfmt::skip]
const READERS: [&str; 30] = [
    "abs", "contains", "debug", "ends_with", "extract", "get", "index_of", "is_empty", "is_even", "is_odd", "is_zero",
    "keys", "len", "max", "min", "parse_int", "print", "sign", "starts_with", "sub_string", "to_debug", "to_int",
    "to_lower", "to_string", "to_upper", "type_of", "values", "to_binary", "to_hex", "to_octal",
];

#[rustfmt::skip]
const CHANGERS: [&str; 21] = [
    "append", "chop", "clear", "crop", "fill_with", "insert", "make_lower", "make_upper", "mixin", "pad", "pop",
    "push", "remove", "replace", "reverse", "set", "shift", "splice", "split", "trim", "truncate",
];

/// None for a function that is not listed here. The arity counts the value before the dot.
pub fn effect(name: &str, arity: usize) -> Option<Mutation> {
    match (name, arity) {
        ("order" | "order_desc", 1) => Some(Mutation::Reads),
        ("sort" | "sort_desc" | "dedup", 1) => Some(Mutation::Changes),
        _ if READERS.contains(&name) => Some(Mutation::Reads),
        _ => CHANGERS.contains(&name).then_some(Mutation::Changes),
    }
}
