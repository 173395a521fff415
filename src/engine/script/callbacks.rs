//! The standard functions that take a condition or a comparison. Rhai's own pass over one that fails or gives nonsense.

use super::raising::raise;
use pack::{problem, state::Str};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, Map, NativeCallContext as Context};

type Checked<T> = Result<T, Box<EvalAltResult>>;

pub fn install(engine: &mut Engine) {
    install_for::<FnPtr>(engine, Ok);
    install_for::<Str>(engine, FnPtr::new);
    // These are replaced only for a function itself, since `index_of("x")` may be a search for that text.
    engine
        .register_fn("filter", |c: Context, map: &mut Map, test: FnPtr| part_map(&c, map, &test).map(|it| it.0))
        .register_fn("find", |c: Context, items: &mut Array, test: FnPtr| find(c, items, test, 0))
        .register_fn("find", find)
        .register_fn("index_of", |c: Context, items: &mut Array, test: FnPtr| index_of(c, items, test, 0))
        .register_fn("index_of", index_of);
    for (name, keeps_fitting) in SIFTERS {
        changer(name).register_into_engine(engine, move |c: Context, map: &mut Map, test: FnPtr| {
            part_map(&c, map, &test).map(|parts| keep(map, parts, keeps_fitting))
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |c: Context, items: Array, compare: FnPtr| sorted(&c, &items, &compare));
    }
    changer("sort_by").register_into_engine(engine, sort);
}

/// Each gives what it has taken out. With each, whether it keeps what fits.
const SIFTERS: [(&str, bool); 2] = [("retain", true), ("drain", false)];

fn changer(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}

/// Those that take a function or its name, for one of the two. A condition may change its item through `this`.
fn install_for<F: Clone + 'static>(engine: &mut Engine, pointer: fn(F) -> Checked<FnPtr>) {
    engine.register_fn("filter", move |c: Context, items: &mut Array, test: F| {
        part(&c, items, &pointer(test)?).map(|it| it.0)
    });
    for (name, wanted) in [("some", true), ("all", false)] {
        engine.register_fn(name, move |c: Context, items: &mut Array, test: F| {
            first(&c, items, &pointer(test)?, 0, wanted).map(|it| it.is_some() == wanted)
        });
    }
    for (name, keeps_fitting) in SIFTERS {
        changer(name).register_into_engine(engine, move |c: Context, items: &mut Array, test: F| {
            part(&c, items, &pointer(test)?).map(|parts| keep(items, parts, keeps_fitting))
        });
    }
    for (name, change) in [("dedup", dedup as fn(Context, &mut Array, FnPtr) -> Checked<()>), ("sort", sort)] {
        changer(name).register_into_engine(engine, move |c: Context, items: &mut Array, compare: F| {
            change(c, items, pointer(compare)?)
        });
    }
}

fn as_condition(c: &Context, answer: Dynamic) -> Checked<bool> {
    answer.as_bool().map_err(|_| {
        let (name, found) = (c.fn_name(), c.engine().map_type_name(answer.type_name()));
        let problem = problem!(
            "the condition of `{name}` must give true or false, and it gave a value of the type `{found}`",
            "la condición de `{name}` debe dar true o false, y dio un valor del tipo `{found}`"
        );
        raise(problem, c.call_position())
    })
}

fn holds(c: &Context, test: &FnPtr, item: &mut Dynamic, at: usize) -> Checked<bool> {
    as_condition(c, test.call_raw_with_extra_args(c.fn_name(), c, Some(item), [], [(at as i64).into()], Some(0))?)
}

/// Those that fit, and the rest.
fn part(c: &Context, items: &mut Array, test: &FnPtr) -> Checked<(Array, Array)> {
    let (mut fitting, mut rest) = (Array::new(), Array::new());
    for (at, item) in items.iter_mut().enumerate() {
        (if holds(c, test, item, at)? { &mut fitting } else { &mut rest }).push(item.clone());
    }
    Ok((fitting, rest))
}

fn part_map(c: &Context, map: &mut Map, test: &FnPtr) -> Checked<(Map, Map)> {
    let (mut fitting, mut rest) = (Map::new(), Map::new());
    for (key, item) in map {
        let answer = test.call_raw_with_extra_args(c.fn_name(), c, Some(item), [key.into()], [], Some(1))?;
        (if as_condition(c, answer)? { &mut fitting } else { &mut rest }).insert(key.clone(), item.clone());
    }
    Ok((fitting, rest))
}

fn keep<T>(whole: &mut T, (fitting, rest): (T, T), keeps_fitting: bool) -> T {
    let (kept, taken) = if keeps_fitting { (fitting, rest) } else { (rest, fitting) };
    *whole = kept;
    taken
}

/// The first item that gives the wanted answer. A negative `start` counts from the end.
fn first(c: &Context, items: &mut Array, test: &FnPtr, start: i64, wanted: bool) -> Checked<Option<(usize, Dynamic)>> {
    let length = items.len() as i64;
    let skipped = (if start < 0 { length + start } else { start }).clamp(0, length) as usize;
    for (at, item) in items.iter_mut().enumerate().skip(skipped) {
        if holds(c, test, item, at)? == wanted {
            return Ok(Some((at, item.clone())));
        }
    }
    Ok(None)
}

fn find(c: Context, items: &mut Array, test: FnPtr, start: i64) -> Checked<Dynamic> {
    Ok(first(&c, items, &test, start, true)?.map(|(_, item)| item).unwrap_or_default())
}

fn index_of(c: Context, items: &mut Array, test: FnPtr, start: i64) -> Checked<i64> {
    Ok(first(&c, items, &test, start, true)?.map_or(-1, |(at, _)| at as i64))
}

fn dedup(c: Context, items: &mut Array, is_same: FnPtr) -> Checked<()> {
    let mut kept = Array::new();
    for item in items.iter() {
        let answer = kept.last().map(|last| is_same.call_raw(&c, None, [last.clone(), item.clone()])).transpose()?;
        if !as_condition(&c, answer.unwrap_or(Dynamic::FALSE))? {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(())
}

fn sort(c: Context, items: &mut Array, compare: FnPtr) -> Checked<()> {
    sorted(&c, items, &compare).map(|sorted| *items = sorted)
}

fn sorted(c: &Context, items: &[Dynamic], compare: &FnPtr) -> Checked<Array> {
    let goes_before = |a: &Dynamic, b: &Dynamic| {
        let answer = compare.call_raw(c, None, [a.clone(), b.clone()])?;
        let is_less = answer.as_int().map(|it| it < 0).or(answer.as_float().map(|it| it < 0.0)).or(answer.as_bool());
        is_less.map_err(|_| {
            let problem = problem!(
                "a comparison must give a number, such as `a - b`, or true or false",
                "una comparación debe dar un número, como `a - b`, o true o false"
            );
            raise(problem, c.call_position())
        })
    };
    let sorted = merge_sort(items, &goes_before)?;
    for pair in sorted.windows(2) {
        if goes_before(&pair[1], &pair[0])? && !goes_before(&pair[0], &pair[1])? {
            let problem = problem!(
                "this comparison contradicts itself. For a random order, use `shuffle`",
                "esta comparación se contradice. Para un orden al azar, usa `shuffle`"
            );
            return Err(raise(problem, c.call_position()));
        }
    }
    Ok(sorted)
}

/// Rust's own sort cannot stop at an error, and may panic if the order is not a true one.
fn merge_sort(items: &[Dynamic], goes_before: &impl Fn(&Dynamic, &Dynamic) -> Checked<bool>) -> Checked<Array> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, mut right) = (merge_sort(left, goes_before)?, merge_sort(right, goes_before)?.into_iter().peekable());
    let mut merged = Array::with_capacity(items.len());
    for item in left {
        while right.peek().map_or(Ok(false), |other| goes_before(other, &item))? {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
