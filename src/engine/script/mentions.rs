//! The names and numbers in a function and in all that it calls. They are an upper bound on what it can read.

use super::compile::Function;
use super::index::{self, CallSite, Named};
use super::{Hook, Rules};
use pack::spelling::{id_of, script_name};
use pack::state::Value;
use rhai::{ASTNode, Expr};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// Properties, functions and the words in strings, each with `-` for `_`.
    pub words: BTreeSet<String>,
    pub numbers: BTreeSet<i64>,
    /// Whether a property, a selector or a function is named by a computed value, so that `words` may be incomplete.
    pub is_open: bool,
}

impl Rules {
    pub fn mentions_in<'a>(&self, hooks: impl IntoIterator<Item = &'a Hook>) -> Mentions {
        self.mentions_in_each(hooks.into_iter().map(|hook| hook.index), |_| true)
    }

    /// As [`Rules::mentions_in`], for functions by index. It enters a called function only if `follows` accepts it.
    pub(super) fn mentions_in_each(
        &self,
        functions: impl IntoIterator<Item = usize>,
        follows: impl Fn(&Function) -> bool,
    ) -> Mentions {
        let (mut mentions, mut walked) = (Mentions::default(), BTreeSet::new());
        let mut waiting: Vec<usize> = functions.into_iter().collect();
        while let Some(index) = waiting.pop() {
            if walked.insert(index) {
                index::walk(&self.scripts.functions[index].def, &mut |node| {
                    let name = script_name("", &mentions.visit(node).unwrap_or_default());
                    waiting.extend(self.scripts.named(&name).filter(|it| follows(it)).map(|it| it.index));
                });
            }
        }
        mentions
    }
}

impl Mentions {
    /// Whether the functions may use something of this name.
    pub fn may_use(&self, word: &str) -> bool {
        self.is_open || self.words.contains(word)
    }

    /// Records a node's words and numbers. Returns its name or text if that could name a function.
    fn visit(&mut self, node: &ASTNode) -> Option<String> {
        if let Some(site) = CallSite::of(node) {
            self.is_open |=
                matches!(site.named(), Some((Named::Function | Named::Property, at)) if site.literal(at).is_none());
            self.add_words(&site.call.name);
            return Some(site.call.name.to_string());
        }
        match node {
            ASTNode::Expr(Expr::StringConstant(text, _)) => {
                self.add_words(text);
                return Some(text.to_string());
            }
            ASTNode::Expr(Expr::Variable(variable, ..)) => return Some(variable.1.to_string()),
            ASTNode::Expr(Expr::DynamicConstant(value, _)) => match value.read_lock::<rhai::FnPtr>() {
                Some(pointer) => return Some(pointer.fn_name().to_owned()),
                None => self.add_value(&super::from_script(value).unwrap_or_default()),
            },
            ASTNode::Expr(Expr::Property(property, _)) => self.add_words(&property.2),
            ASTNode::Expr(Expr::IntegerConstant(number, _)) => self.add_value(&Value::Int(*number)),
            ASTNode::Expr(Expr::Index(index, ..)) => {
                let key =
                    if let Expr::Dot(rest, ..) | Expr::Index(rest, ..) = &index.rhs { &rest.lhs } else { &index.rhs };
                self.is_open |= !key.is_constant();
            }
            _ => {}
        }
        None
    }

    pub fn add_value(&mut self, value: &Value) {
        index::walk_value(value, &mut |part| match part {
            Value::Int(number) => self.numbers.extend([*number]),
            Value::Text(text) => self.add_words(text),
            _ => {}
        });
    }

    /// Adds the words and numbers of a text, such as a selector.
    pub fn add_words(&mut self, text: &str) {
        for word in pack::spelling::words(text) {
            self.numbers.extend(word.parse::<i64>());
            self.words.insert(id_of(word));
        }
    }
}
