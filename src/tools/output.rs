//! What a tool has to say.

use pack::Text;
use serde_json::Value as Json;
use table::play::Reply;

/// A tool's result in both of its forms. A front end shows one of them, and then the warnings.
///
/// A tool that takes long gives its result in parts. A part may have nothing to say in one form.
#[derive(Default)]
pub struct Output {
    pub text: Reply,
    pub json: Json,
    pub warnings: Vec<Text>,
}

impl Output {
    pub fn new(text: Reply, json: Json) -> Output {
        Output { text, json, warnings: Vec::new() }
    }
}
