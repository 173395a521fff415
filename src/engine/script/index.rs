//! An index of the scripts: the effects, dice labels and fields that they declare by using them, and the names that
//! they mention.

use super::chain::{self, ChainLink, LinkAccess};
use super::compile::Scripts;
use super::counts;

use pack::spelling::{id_of, script_name};
use pack::state::{RoleIx, Str, Value};
use pack::{Content, Id, Labelled};
use rhai::{AST, ASTNode, Expr, FnCallExpr, Map, Module, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Debug, Default)]
pub struct ScriptIndex {
    /// The kinds that some script records with `pend`.
    pub effects: Vec<Id>,
    /// The labels that some script draws with.
    pub dice: Vec<Id>,
    /// The reactions that some script triggers.
    pub triggers: Vec<Id>,
    /// Every key that a map in a script, an argument or a content table has, spelt both with `_` and with `-`.
    pub fields: FxHashSet<Str>,
    /// All words in strings, and the names of variables, which may stand for functions.
    pub mentions: FxHashSet<Str>,
    /// Each function that is called, directly or through `ask` or `run`, with its number of arguments.
    pub calls: FxHashSet<(Str, usize)>,
    /// Each kind of effect, with a role whose file records it or with none for a shared file.
    pub pends: FxHashSet<(Id, Option<RoleIx>)>,
    /// Each link of a chain that another follows, such as `b` in `a.b.c()`, by its position.
    pub inner_links: FxHashMap<Position, InnerLink>,
}

/// What a chain goes on to do with the value of one of its links.
#[derive(Clone, Debug)]
pub struct InnerLink {
    /// The next link is a property or an index.
    pub is_looked_into: bool,
    /// The first method after it, with its arity.
    pub method: Option<(Str, usize)>,
}

/// A call in a script.
pub struct CallSite<'a> {
    pub call: &'a FnCallExpr,
    /// Whether it is written `a.f(b)`, so that `a` is not among the arguments.
    pub is_method: bool,
    pub position: Position,
}

/// What an argument of one of the API's functions names.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Function,
    /// A property, or a selector that may hold some.
    Property,
    Event,
    /// These three are declared by being used.
    Effect,
    Reaction,
    Draw,
}

impl<'a> CallSite<'a> {
    /// What the call names, if the scripts' analyses must know, and in which argument.
    pub fn named(&self) -> Option<(Named, usize)> {
        Some(match self.call.name.as_str() {
            "run" => (Named::Function, 0),
            "ask" | "foresee" => (Named::Function, 1),
            "has" | "only" | "sum" | "most" | "least" | "ranked" => (Named::Property, 1),
            "seats" | "count" | "exists" => (Named::Property, self.arity().checked_sub(1)?),
            "announce" | "refuse" | "bot_phrase" => (Named::Event, 0),
            "tell" => (Named::Event, 1),
            "pend" => (Named::Effect, 1),
            "trigger" => (Named::Reaction, 1),
            "roll" | "pick" | "shuffle" => (Named::Draw, 0),
            _ => return None,
        })
    }

    pub fn of(node: &ASTNode<'a>) -> Option<CallSite<'a>> {
        let (call, is_method, position) = match node {
            ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) => {
                (call, false, position)
            }
            ASTNode::Expr(Expr::MethodCall(call, position)) => (call, true, position),
            _ => return None,
        };
        Some(CallSite { call, is_method, position: *position })
    }

    /// How many arguments it has, counting the one before the dot.
    pub fn arity(&self) -> usize {
        self.call.args.len() + usize::from(self.is_method)
    }

    /// An argument, counting the one before the dot.
    pub fn arg(&self, at: usize) -> Option<&'a Expr> {
        self.call.args.get(at.checked_sub(usize::from(self.is_method))?)
    }

    pub fn literal(&self, at: usize) -> Option<(&'a Str, Position)> {
        literal(self.arg(at)?)
    }
}

pub fn literal(expr: &Expr) -> Option<(&Str, Position)> {
    if let Expr::StringConstant(text, position) = expr { Some((text, *position)) } else { None }
}

/// The keys of a map literal.
pub fn map_keys(expr: &Expr) -> Option<Vec<Str>> {
    match expr {
        Expr::Map(map, _) => Some(map.0.iter().map(|(key, _)| key.name.clone()).collect()),
        Expr::DynamicConstant(value, _) => {
            Some(value.read_lock::<Map>()?.keys().map(|key| key.as_str().into()).collect())
        }
        _ => None,
    }
}

pub fn walk_ast(ast: &AST, visit: &mut impl FnMut(&ASTNode)) {
    ast.walk(&mut |path: &[ASTNode]| {
        path.last().into_iter().for_each(&mut *visit);
        true
    });
}

/// One function as a tree, which is all that Rhai lets us walk.
pub fn ast_of(def: &Rc<ScriptFuncDef>) -> AST {
    let mut module = Module::new();
    module.set_script_fn(def.clone());
    AST::new_from_module(module)
}

/// Visits every node of one function.
pub fn walk(def: &Rc<ScriptFuncDef>, visit: &mut impl FnMut(&ASTNode)) {
    walk_ast(&ast_of(def), visit);
}

/// Visits a value and all that it holds.
pub fn walk_value(value: &Value, visit: &mut dyn FnMut(&Value)) {
    visit(value);
    match value {
        Value::List(items) => items.iter().for_each(|item| walk_value(item, visit)),
        Value::Map(map) => map.values().for_each(|item| walk_value(item, visit)),
        _ => {}
    }
}

impl ScriptIndex {
    pub fn of(scripts: &Scripts, content: &Content) -> ScriptIndex {
        let mut script_index = ScriptIndex::default();
        // What a replaced function declared still counts, since the rest of its pack may refer to it.
        for function in scripts.functions.iter().chain(&scripts.replaced) {
            walk(&function.def, &mut |node| script_index.visit(node, function.role, content));
        }
        for (role, file) in &scripts.written {
            walk_ast(file, &mut |node| script_index.visit(node, *role, content));
        }
        let args = content.actions.iter().flat_map(|action| &action.args).map(|arg| arg.name);
        let kinds = content.kinds.iter().flat_map(|kind| &kind.fields).map(|(id, _)| *id);
        let used_parts = content.parts.iter().filter(|part| part.home.is_some());
        let kinds = kinds.chain(used_parts.flat_map(|part| &part.settings).map(|setting| setting.label.id));
        let built_in = ["id", "tags", "groups", "event", "round"].map(Id::from);
        for id in args.chain(kinds).chain(built_in).chain(content.properties.iter().map(Labelled::id)) {
            script_index.add_field(&id);
        }
        let entries = content.kinds.iter().flat_map(|kind| kind.entries.iter()).flat_map(|entry| &entry.values);
        let properties =
            content.properties.iter().flat_map(|property| property.by_role.iter().chain([&property.default]));
        for value in entries.chain(properties).chain(content.options.iter().map(|option| &option.default)) {
            script_index.add_value(value);
        }
        script_index
    }

    /// What a typed expression declares for itself.
    pub fn of_expression(trees: [&AST; 2], content: &Content) -> ScriptIndex {
        let mut script_index = ScriptIndex::default();
        for ast in trees {
            walk_ast(ast, &mut |node| script_index.visit(node, None, content));
        }
        script_index
    }

    /// Whether some script calls a function, or mentions its name and so might call it indirectly.
    pub fn reaches(&self, name: &str, arity: usize) -> bool {
        self.calls.contains(&(name.into(), arity))
            || self.mentions.contains(name)
            || self.mentions.contains(id_of(name).as_str())
    }

    fn add_field(&mut self, name: &str) {
        self.fields.extend([script_name("", name).into(), id_of(name).into()]);
    }

    fn add_value(&mut self, value: &Value) {
        walk_value(value, &mut |part| match part {
            Value::Text(text) => self.add_words(text),
            Value::Map(map) => map.keys().for_each(|key| self.add_field(key)),
            _ => {}
        });
    }

    fn add_words(&mut self, text: &str) {
        self.mentions.extend(pack::spelling::words(text).map(Str::from));
    }

    fn add_chain(&mut self, links: &[ChainLink], content: &Content) {
        for (at, pair) in links.windows(2).enumerate() {
            let method = links[at + 1..].iter().find_map(|link| match link.access {
                LinkAccess::Method(call) => Some((call.name.clone(), call.args.len() + 1)),
                _ => None,
            });
            let inner = InnerLink { is_looked_into: !matches!(pair[1].access, LinkAccess::Method(_)), method };
            self.inner_links.extend([(pair[0].position, inner.clone()), (pair[0].index_position, inner)]);

            let owner = match pair[0].access {
                LinkAccess::Property(name) => Some(name),
                LinkAccess::Index(index) => literal(index).map(|(name, _)| name),
                LinkAccess::Method(_) => None,
            };
            if let LinkAccess::Property(key) = pair[1].access
                && let Some(property) = owner.and_then(|name| content.properties.position(&id_of(name)))
                && counts::key_for(content, property, key).is_some()
            {
                self.add_field(key);
            }
        }
    }

    fn visit(&mut self, node: &ASTNode, role: Option<RoleIx>, content: &Content) {
        match node {
            ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => self.add_chain(&chain::split(chain).1, content),
            ASTNode::Expr(Expr::StringConstant(text, _)) => self.add_words(text),
            ASTNode::Expr(Expr::Variable(variable, ..)) => drop(self.mentions.insert(variable.1.clone())),
            ASTNode::Expr(Expr::DynamicConstant(value, _)) => match value.read_lock::<rhai::FnPtr>() {
                Some(pointer) => self.add_words(pointer.fn_name()),
                None => self.add_value(&super::from_script(value).unwrap_or_default()),
            },
            ASTNode::Expr(map @ Expr::Map(..)) => {
                map_keys(map).into_iter().flatten().for_each(|key| self.add_field(&key))
            }
            _ => {}
        }
        let Some(site) = CallSite::of(node) else { return };
        self.calls.insert((site.call.name.clone(), site.call.args.len()));
        let Some((named, (text, _))) = site.named().and_then(|(named, at)| Some((named, site.literal(at)?))) else {
            return;
        };
        let list = match named {
            Named::Function => {
                self.calls.insert((script_name("", text).into(), site.arity() - 1));
                return;
            }
            Named::Effect => {
                self.pends.insert((text.as_str().into(), role));
                &mut self.effects
            }
            Named::Reaction => &mut self.triggers,
            Named::Draw => &mut self.dice,
            Named::Property | Named::Event => return,
        };
        if !list.iter().any(|id| id == text.as_str()) {
            list.push(text.as_str().into());
        }
    }
}
