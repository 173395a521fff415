//! Finds the calls to `seats` and `only` that only pick who is told something. Those go by what players believe they are.

use super::chain::{self, ChainLink, LinkAccess};
use super::index::{literal, walk};
use pack::state::Str;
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

/// Each such call in a function: `seats("mafia").tell(...)`, or the same through a variable that has no other use.
pub fn find(def: &Rc<ScriptFuncDef>, content: &Content) -> Vec<(Position, Address)> {
    let (mut found, mut bound) = (Vec::new(), Vec::new());
    // For each variable, how many of its uses are not in an address, and the latest that is.
    let mut uses: FxHashMap<Str, (i64, Option<Address>)> = FxHashMap::default();
    walk(def, &mut |node| match node {
        ASTNode::Stmt(Stmt::Var(it, ..)) => bound.extend(selections(&it.1).map(|call| (it.0.name.clone(), call))),
        ASTNode::Stmt(Stmt::For(it, _)) => bound.extend(selections(&it.2.expr).map(|call| (it.0.name.clone(), call))),
        ASTNode::Stmt(Stmt::Assignment(it)) => {
            if let (Expr::Variable(variable, ..), links) = chain::split(&it.1.lhs)
                && let [link] = &links[..]
                && matches!(link.access, LinkAccess::Property(name) if is_channel(name, content))
            {
                count(uses.entry(variable.1.clone()).or_default(), Address::Chat);
            }
        }
        ASTNode::Expr(Expr::Variable(variable, ..)) => uses.entry(variable.1.clone()).or_default().0 += 1,
        ASTNode::Expr(whole @ Expr::Dot(..)) => {
            let (root, links) = chain::split(whole);
            let [before @ .., ChainLink { access: LinkAccess::Method(last), .. }] = &links[..] else { return };
            let Some(address) = address_of(last, content) else { return };
            found.extend(selections_in(root, before).map(|call| (call, address)));
            if let (Expr::Variable(variable, ..), []) = (root, before) {
                // The seats may be among the fields of what they are told.
                let usage = uses.entry(variable.1.clone()).or_default();
                let is_it =
                    |node: &ASTNode| matches!(node, ASTNode::Expr(Expr::Variable(it, ..)) if it.1 == variable.1);
                count(usage, address);
                for arg in &last.args {
                    arg.walk(&mut Vec::new(), &mut |path| {
                        usage.0 -= i64::from(path.last().is_some_and(is_it));
                        true
                    });
                }
            }
        }
        _ => {}
    });
    let only_use = |name: &Str| uses.get(name).filter(|(others, _)| *others <= 0)?.1;
    found.extend(bound.into_iter().filter_map(|(name, call)| Some((call, only_use(&name)?))));
    found
}

fn count(usage: &mut (i64, Option<Address>), address: Address) {
    *usage = (usage.0 - 1, Some(address));
}

/// Where the calls are that give an expression its seats: one to `seats`, and any to `only` after it.
fn selections(expr: &Expr) -> impl Iterator<Item = Position> {
    let (root, links) = chain::split(expr);
    selections_in(root, &links)
}

fn selections_in(root: &Expr, links: &[ChainLink]) -> impl Iterator<Item = Position> + use<> {
    let first =
        if let Expr::FnCall(call, position) = root { (call.name.as_str(), *position) } else { ("", Position::NONE) };
    let rest = links.iter().map(|link| match link.access {
        LinkAccess::Method(call) => (call.name.as_str(), link.position),
        _ => ("", link.position),
    });
    let mut calls = Vec::from_iter([first].into_iter().chain(rest));
    let start = calls.iter().rposition(|(name, _)| *name != "only").unwrap_or_default();
    calls.drain(..start + usize::from(calls[start].0 != "seats"));
    Vec::from_iter(calls.into_iter().map(|(_, position)| position)).into_iter()
}

fn address_of(call: &FnCallExpr, content: &Content) -> Option<Address> {
    match call.name.as_str() {
        "tell" => Some(Address::Tell),
        "set" => is_channel(literal(call.args.first()?)?.0, content).then_some(Address::Chat),
        _ => None,
    }
}

/// Whether a property says which chat a seat is in: a chat action names it, or asks for it and only its holder sees it.
fn is_channel(name: &str, content: &Content) -> bool {
    let Some(ix) = content.properties.position(&pack::spelling::id_of(name)) else { return false };
    let is_private = matches!(content.properties[ix].seen_by.only_atom(), Some(Atom::Actor));
    content.actions.iter().filter(|action| action.presentation.is_chat).any(|action| {
        let mut atoms = action.who.words.iter().filter(|word| !word.negated).flat_map(|word| &word.atoms);
        action.presentation.channel == Some(ix)
            || (is_private && atoms.any(|(_, atom)| matches!(atom, Atom::Property(it) if *it == ix)))
    })
}
