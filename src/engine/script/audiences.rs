//! Finds the selections whose seats are only addressed one by one, as in `for one in seats("mafia") { one.tell(...) }`
//! or `if one.has("mafia") { one.tell(...) }`. Those go by what players believe they are.
//! A set that is addressed whole needs no finding: see `selected`.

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

/// Where each such selection ends in a function, and what is done with its seats.
pub fn find(def: &Rc<ScriptFuncDef>, content: &Content) -> Vec<(Position, Address)> {
    let (mut found, mut bound) = (Vec::new(), Vec::new());
    // For each variable, by its name and its loop: how it is addressed, or none once it has had any other use.
    let mut uses: FxHashMap<(Str, Position), Option<Address>> = FxHashMap::default();
    ast_of(def).walk(&mut |path| {
        let statements = || path.iter().filter_map(|it| if let ASTNode::Stmt(it) = it { Some(*it) } else { None });
        // How a variable is addressed here, if a statement around this place does nothing else.
        let address = |name: &Str| {
            statements().find_map(|statement| match statement {
                Stmt::For(it, _) if it.0.name == *name => only_address(it.2.body.iter(), name, content)?,
                _ => only_address([statement], name, content)?,
            })
        };
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(it, ..))) => {
                bound.extend(last_selection(&it.1).map(|call| ((it.0.name.clone(), Position::NONE), call)));
            }
            Some(ASTNode::Stmt(Stmt::For(it, at))) => {
                bound.extend(last_selection(&it.2.expr).map(|call| ((it.0.name.clone(), *at), call)));
            }
            Some(ASTNode::Expr(Expr::Variable(variable, ..))) => {
                let name = &variable.1;
                let its_loop = statements().rfind(|it| matches!(it, Stmt::For(it, _) if it.0.name == *name));
                let address = address(name);
                let key = (name.clone(), its_loop.map_or(Position::NONE, Stmt::position));
                uses.entry(key).and_modify(|it| *it = it.and(address)).or_insert(address);
            }
            Some(ASTNode::Expr(chain)) => {
                if let (Expr::Variable(variable, ..), [link]) = (chain::split(chain).0, &chain::split(chain).1[..])
                    && matches!(link.access, LinkAccess::Method(call) if call.name == "has")
                    && matches!(statements().next_back(), Some(Stmt::If(..)))
                {
                    found.extend(address(&variable.1).map(|how| (link.position, how)));
                }
                found.extend(addressed(chain, content).and_then(|(_, how)| Some((last_selection(chain)?, how))));
            }
            _ => {}
        }
        true
    });
    found.extend(bound.into_iter().filter_map(|(variable, call)| Some((call, (*uses.get(&variable)?)?))));
    found
}

/// None if the statements do anything but address a variable, and otherwise how they address it, if they do.
fn only_address<'a>(
    block: impl IntoIterator<Item = &'a Stmt>,
    name: &Str,
    content: &Content,
) -> Option<Option<Address>> {
    let address = |statement: &Stmt| match statement {
        Stmt::BreakLoop(None, ..) => Some(None),
        Stmt::If(it, _) => only_address(it.body.iter().chain(it.branch.iter()), name, content),
        Stmt::For(it, _) if is_variable(source(&it.2.expr), name) => {
            only_address(it.2.body.iter(), &it.0.name, content)
        }
        Stmt::Expr(it) => addressed(it, content).filter(|(to, _)| is_variable(to, name)).map(|(_, how)| Some(how)),
        Stmt::Assignment(it) => {
            addressed(&it.1.lhs, content).filter(|(to, _)| is_variable(to, name)).map(|it| Some(it.1))
        }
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
