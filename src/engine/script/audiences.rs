//! Finds the selections whose seats are only addressed one by one, as in `for one in seats("mafia") { one.tell(...) }`.
//! Those go by what players believe they are. A set that is addressed whole needs no finding: see `selected`.

use super::chain::{self, ChainLink, LinkAccess};
use super::index::{ast_of, literal};
use pack::state::{PropertyIx, Str};
use pack::{Atom, Content};
use rhai::{ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a script does with some seats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    /// It tells them something.
    Tell,
    /// It puts them in a chat.
    Chat,
}

/// The calls in a function that go by belief, with what is done with their seats: those selections, and each `has` and
/// `tell` on the seat of such a loop.
pub fn find(def: &Rc<ScriptFuncDef>, content: &Content) -> Vec<(Position, Address)> {
    let (mut found, mut bound) = (Vec::new(), Vec::new());
    // For each variable: how it is addressed, or none once it has had any other use.
    let mut uses: FxHashMap<Str, Option<Address>> = FxHashMap::default();
    ast_of(def).walk(&mut |path| {
        let statements = || path.iter().filter_map(|it| if let ASTNode::Stmt(it) = it { Some(*it) } else { None });
        let its_loop = |name: &Str| statements().rfind(|it| matches!(it, Stmt::For(it, _) if it.0.name == *name));
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(it, ..))) => {
                bound.extend(last_selection(&it.1).map(|call| (it.0.name.clone(), call)));
            }
            Some(ASTNode::Stmt(each @ Stmt::For(it, _))) => {
                found.extend(last_selection(&it.2.expr).zip(loop_address(each, content)));
            }
            Some(ASTNode::Expr(Expr::Variable(variable, ..))) if its_loop(&variable.1).is_none() => {
                let address = statements().find_map(|it| only_address([it], &variable.1, false, content)?);
                uses.entry(variable.1.clone()).and_modify(|it| *it = it.and(address)).or_insert(address);
            }
            Some(ASTNode::Expr(whole)) => {
                if let (Expr::Variable(variable, ..), links) = chain::split(whole)
                    && let [ChainLink { access: LinkAccess::Method(call), position, .. }] = links[..]
                    && (call.name == "tell"
                        || (call.name == "has" && matches!(statements().next_back(), Some(Stmt::If(..)))))
                {
                    found.extend(
                        its_loop(&variable.1).and_then(|it| loop_address(it, content)).map(|how| (position, how)),
                    );
                }
                found.extend(addressed(whole, content).and_then(|(_, how)| Some((last_selection(whole)?, how))));
            }
            _ => {}
        }
        true
    });
    found.extend(bound.into_iter().filter_map(|(name, call)| Some((call, (*uses.get(&name)?)?))));
    found
}

/// How a loop addresses each of its seats, if it does nothing else.
fn loop_address(each: &Stmt, content: &Content) -> Option<Address> {
    let Stmt::For(it, _) = each else { return None };
    only_address(it.2.body.iter(), &it.0.name, true, content)?
}

/// None if the statements do anything but address a variable, and otherwise how they address it, if they do.
fn only_address<'a>(
    block: impl IntoIterator<Item = &'a Stmt>,
    name: &Str,
    is_its_loop: bool,
    content: &Content,
) -> Option<Option<Address>> {
    let to_it = |chain| addressed(chain, content).filter(|(to, _)| is_variable(to, name)).map(|(_, how)| Some(how));
    let is_other = &mut |path: &[ASTNode]| !matches!(path.last(), Some(ASTNode::Expr(it)) if is_variable(it, name));
    let mut address = |statement: &'a Stmt| match statement {
        Stmt::BreakLoop(None, ..) if is_its_loop => Some(None),
        Stmt::Var(it, ..) if is_its_loop && it.1.walk(&mut Vec::new(), is_other) => Some(None),
        Stmt::If(it, _) => only_address(it.body.iter().chain(it.branch.iter()), name, is_its_loop, content),
        Stmt::For(it, _) if is_variable(source(&it.2.expr), name) => loop_address(statement, content).map(Some),
        Stmt::Expr(it) => to_it(it),
        Stmt::Assignment(it) => to_it(&it.1.lhs),
        _ => None,
    };
    block.into_iter().try_fold(None, |latest, statement| Some(address(statement)?.or(latest)))
}

fn is_variable(expr: &Expr, name: &Str) -> bool {
    matches!(expr, Expr::Variable(it, ..) if it.1 == *name)
}

/// What an expression's seats are taken from: `team` in `team.only("living") - me`.
fn source(expr: &Expr) -> &Expr {
    match chain::split(expr).0 {
        Expr::FnCall(call, _) if is_set_operator(call) => source(&call.args[0]),
        root => root,
    }
}

fn is_set_operator(call: &FnCallExpr) -> bool {
    ["+", "-", "&"].contains(&call.name.as_str())
}

/// If a chain ends in an address, what it begins with. `one.channel` counts as one, as it does before `=`.
fn addressed<'a>(chain: &'a Expr, content: &Content) -> Option<(&'a Expr, Address)> {
    let (root, links) = chain::split(chain);
    let is_named_channel =
        |name| content.properties.position(&pack::spelling::id_of(name)).is_some_and(|it| is_channel(it, content));
    let address = match links.last()?.access {
        LinkAccess::Method(call) if call.name == "tell" => Address::Tell,
        LinkAccess::Method(call) if call.name == "set" && is_named_channel(literal(call.args.first()?)?.0) => {
            Address::Chat
        }
        LinkAccess::Property(name) if is_named_channel(name) => Address::Chat,
        _ => return None,
    };
    Some((source(root), address))
}

/// The call that gives an expression its seats: the last to `seats`, `only` or an operator, if no other call acts on them.
fn last_selection(expr: &Expr) -> Option<Position> {
    let (root, links) = chain::split(expr);
    let call = |link: &ChainLink| match link.access {
        LinkAccess::Method(call) if !["tell", "set"].contains(&call.name.as_str()) => {
            Some((call.name.clone(), link.position))
        }
        _ => None,
    };
    let first = || if let Expr::FnCall(call, position) = root { Some((call.name.clone(), *position)) } else { None };
    let (name, position) = links.iter().rev().find_map(call).or_else(first)?;
    ["seats", "only", "+", "-", "&"].contains(&name.as_str()).then_some(position)
}

/// Whether a property says which chat a seat is in: a chat action names it, or asks for it and only its holder sees it.
pub fn is_channel(ix: PropertyIx, content: &Content) -> bool {
    let is_private = matches!(content.properties[ix].seen_by.only_atom(), Some(Atom::Actor));
    content.actions.iter().filter(|action| action.presentation.is_chat).any(|action| {
        let mut atoms = action.who.words.iter().filter(|word| !word.negated).flat_map(|word| &word.atoms);
        action.presentation.channel == Some(ix)
            || (is_private && atoms.any(|(_, atom)| matches!(atom, Atom::Property(it) if *it == ix)))
    })
}
