//! Carries an error's two languages through Rhai.
//!
//! A script that catches one of our errors gets its English as a string, and a saved game may rely on that. So Rhai is
//! given only the English, and the rest waits here until the error comes out at the other end.

use pack::{Problem, Text};
use rhai::{Dynamic, EvalAltResult, Map, Position};
use std::cell::Cell;

thread_local! {
    static LATEST: Cell<Option<Problem>> = const { Cell::new(None) };
}

/// A problem as Rhai's error.
#[cold]
pub fn raise(problem: Problem, position: Position) -> Box<EvalAltResult> {
    let error = EvalAltResult::ErrorRuntime(problem.en.as_str().into(), position);
    LATEST.set(Some(problem));
    Box::new(error)
}

/// The text of a value that was thrown: by [`raise`], or by a script's own `throw`.
pub fn thrown(value: &Dynamic) -> Text {
    let own = value.read_lock::<Map>().and_then(|map| text_of_map(&map));
    own.unwrap_or_else(|| {
        let english = value.to_string();
        LATEST.take().filter(|latest| latest.en == english).map_or_else(|| english.into(), Text::from)
    })
}

/// `#{ en: "...", es: "..." }` as a text. It may lack one of them, and can have nothing else.
pub fn text_of_map(map: &Map) -> Option<Text> {
    let is_text = map.iter().all(|(key, value)| ["en", "es"].contains(&key.as_str()) && value.is_string());
    let [en, es] = ["en", "es"].map(|key| map.get(key).map(Dynamic::to_string).unwrap_or_default());
    Some(Text::new(en, es)).filter(|text| is_text && !text.is_empty())
}
