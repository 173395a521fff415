//! A sweep as JSON.

use super::{Setting, Sweep};
use crate::sim::report;
use serde_json::{Value, json};

/// Each point is the report of a plain run, with its `value`.
pub fn json(sweep: &Sweep) -> Value {
    let points = sweep.vary.values.iter().zip(&sweep.points).map(|(setting, point)| {
        let mut report = report::json(point);
        report["value"] = value(setting);
        report
    });
    json!({ "vary": sweep.vary.name(), "points": points.collect::<Vec<_>>(), "interrupted": sweep.was_interrupted() })
}

/// A number, true or false as itself, and anything else as the text that was typed.
pub(super) fn value(setting: &Setting) -> Value {
    match setting {
        Setting::Whole(number) => json!(number),
        Setting::Other(text) => {
            let plain = serde_json::from_str(text).ok().filter(|it: &Value| it.is_number() || it.is_boolean());
            plain.unwrap_or_else(|| json!(text))
        }
    }
}
