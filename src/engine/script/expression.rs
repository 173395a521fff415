//! A piece of Rhai that someone typed: `eval`, `expect that`, `--where`.

use super::host::Access;
use super::index::{self, ScriptIndex};
use super::{Rules, compile, from_script, sandbox};
use pack::state::{SeatId, State, Value};
use pack::{Error, Result, spelling};
use rhai::{AST, Scope};
use std::rc::Rc;

/// An expression, compiled against a pack.
pub struct Expression {
    ast: AST,
    variables: Scope<'static>,
    /// The dice labels, effects and fields that it declares by using them, as a pack's scripts do.
    script_index: Rc<ScriptIndex>,
}

impl Rules {
    /// Compiles a typed expression, in which these names stand for seats.
    pub fn expression(&self, text: &str, seats: &[(&str, SeatId)]) -> Result<Expression> {
        let mut variables = Scope::new();
        for (name, seat) in seats.iter().filter(|(name, _)| *name != compile::GAME) {
            variables.push(spelling::script_name("", name), *seat);
        }
        let mut declared = compile::given_variables();
        declared.extend(variables.iter().map(|(name, _, value)| (name.to_owned(), value)));
        let text = text.replace(['\n', '\u{a0}'], " ");
        let written = sandbox::parse(&self.engine, &declared, &text)
            .1
            .map_err(|error| Error::input(spelling::with_typography_hint(error.text(), &text)))?;
        let optimised = sandbox::optimise(&self.engine, &declared, &written);
        let script_index = Rc::new(ScriptIndex::of_expression([&optimised, &written], &self.content));

        let (linter, mut problems) = (self.linter(), Vec::new());
        let mut check = |node: &rhai::ASTNode| linter.check_node(node, None, &mut |_, problem| problems.push(problem));
        self.with_typed(&script_index, || index::walk_ast(&optimised, &mut check));
        if let Some(problem) = problems.into_iter().next() {
            return Err(Error::input(problem));
        }
        let ast = AST::new_from_module(self.modules[0].clone()).merge(&optimised);
        Ok(Expression { ast, variables, script_index })
    }

    /// Evaluates an expression on a copy of the state. The copy is returned too, since the value may be a seat that the
    /// expression added.
    pub fn evaluate(&self, state: &Rc<State>, expression: &Expression) -> Result<(Value, Rc<State>)> {
        self.begin_move();
        let run = || self.engine.eval_ast_with_scope(&mut expression.variables.clone(), &expression.ast);
        let (result, after) = self
            .lend(state.clone(), Access::Change, || self.finish(self.with_typed(&expression.script_index, run), None));
        let result = result?;
        let value = from_script(&result).unwrap_or_else(|problem| {
            Value::Text(if result.is_float() { result.to_string() } else { problem.en }.into())
        });
        Ok((value, after))
    }

    fn with_typed<T>(&self, script_index: &Rc<ScriptIndex>, work: impl FnOnce() -> T) -> T {
        self.host.typed.replace(Some(script_index.clone()));
        let result = work();
        self.host.typed.take();
        result
    }
}
