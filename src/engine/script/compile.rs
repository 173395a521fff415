//! Compiles a pack's scripts into one shared module and one per role.

use super::index::{CallSite, walk_ast};
use super::parsing::{Lines, Parsed, ParsedScript, report_syntax};
use super::{HookKind, replacing, sandbox};
use pack::state::{RoleIx, Str};
use pack::{Category, Content, Faults, Layer, PARTS_FOLDER, PackFile, Sources, Text, msg};
use rhai::{AST, Engine, Module, Position, Scope, ScriptFuncDef};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::rc::Rc;

/// The variable through which scripts reach the game's own properties.
pub const GAME: &str = "game";

/// The position of [`pack::COMMON`] among the layers.
pub const COMMON_LAYER: usize = 0;

/// The variables that every script may use without declaring them.
pub fn given_variables() -> Scope<'static> {
    let mut scope = Scope::new();
    scope.push(GAME, ());
    scope
}

/// A script function.
#[derive(Clone)]
pub struct Function {
    pub def: Rc<ScriptFuncDef>,
    /// The role, modifier or part whose file it is in, or none for a shared one.
    pub role: Option<RoleIx>,
    /// Its position among the layers of its sources.
    pub layer: usize,
    /// Its index in [`Scripts::functions`].
    pub index: usize,
}

impl Function {
    pub fn position(&self) -> Position {
        self.def.body.start_position()
    }

    /// Whether it is shared, or in a file that serves this role.
    pub fn is_in_reach_of(&self, role: Option<RoleIx>, content: &Content) -> bool {
        self.role.is_none_or(|home| role.is_some_and(|role| content.script_homes(role).any(|it| it == home)))
    }

    pub fn is_closure(&self) -> bool {
        !rhai::is_valid_function_name(&self.def.name)
    }
}

#[derive(Default)]
pub struct Scripts {
    pub lines: Rc<Lines>,
    /// The functions that no later pack replaced, in the order they were written.
    pub functions: Vec<Function>,
    /// For each name, its indexes in `functions`.
    by_name: FxHashMap<Str, Vec<usize>>,
    /// Every pack's `order_` functions, each with its name as written. Unlike other functions, none replaces another.
    pub orders: Vec<(Str, Function)>,
    /// Functions that a later pack replaced.
    pub replaced: Vec<Function>,
    /// Each file's unoptimised tree, which keeps dead code, with the file's role if it has one.
    pub written: Vec<(Option<RoleIx>, AST)>,

    /// What the scripts of unused parts call.
    pub idle_calls: FxHashSet<Str>,
    /// For each role, those whose files are searched for it, in order.
    homes: Vec<SmallVec<[RoleIx; 2]>>,
}

impl Scripts {
    /// None if any file has a syntax error.
    pub fn compile(
        engine: &Engine,
        parsed: Parsed,
        sources: &Sources,
        content: &Content,
        faults: &Faults,
    ) -> Option<Scripts> {
        let (mut scripts, mut all_compiled) = (Scripts { lines: Rc::new(parsed.lines), ..Scripts::default() }, true);
        for script in parsed.scripts {
            // The common scripts are the bots of games of deduction, and a part's script is for the roles that use it.
            let is_part = sources.layers[script.layer].declares_part_of(&script.source);
            let is_idle = match is_part {
                true => part_home(&script.source, content).is_none() || is_superseded(&script, sources, content),
                false => script.layer == COMMON_LAYER && !content.evidence.is_deduction,
            };
            match home_of(&script.source, content) {
                _ if is_idle && (is_part || sources.is_saved || script.written.is_ok()) => {
                    script.written.iter().for_each(|ast| scripts.note_idle_calls(ast))
                }
                Ok(role) => all_compiled &= scripts.add_script(engine, script, role, faults),
                Err(problem) => faults.error(&pack::Place::new(script.source.file, 0..0), problem),
            }
        }
        if !all_compiled {
            return None;
        }
        scripts.homes = content.roles.enumerate().map(|(role, _)| content.script_homes(role).rev().collect()).collect();
        scripts.link_bases(sources, content, faults);
        scripts.lend_to_copies(content);
        Some(scripts)
    }

    fn note_idle_calls(&mut self, script: &AST) {
        walk_ast(script, &mut |node| self.idle_calls.extend(CallSite::of(node).map(|it| it.call.name.clone())));
    }

    /// Adds the functions of one file. False if it has a syntax error.
    fn add_script(&mut self, engine: &Engine, script: ParsedScript, role: Option<RoleIx>, faults: &Faults) -> bool {
        let (ParsedScript { layer, source, text, written }, lines) = (script, self.lines.clone());
        let at = |position| lines.place_in(source.file, position);
        let with_bases = written.and_then(|written| {
            let report = |position, problem| faults.error(&at(position), problem);
            let rewritten = replacing::rewrite(&text, &written, (layer, role), report);
            rewritten.map_or(Ok(written), |text| sandbox::parse(engine, &given_variables(), &text).1)
        });
        let Ok(written) = with_bases.map_err(|error| report_syntax(&error, &at(error.position()), faults)) else {
            return false;
        };
        let ast = sandbox::optimise(engine, &given_variables(), &written);
        self.written.push((role, written));
        if let Some(statement) = ast.statements().first() {
            let problem = msg!(
                "a script holds only functions, so this would never run. Move it into one",
                "un script solo contiene funciones, así que esto nunca se ejecutaría. Mételo en una"
            );
            faults.syntax_error(&at(statement.position()), problem);
        }
        let mut defs: Vec<_> = ast.iter_fn_def().cloned().collect();
        defs.sort_by_key(|def| def.body.start_position());
        for def in defs {
            let (name, here) = (def.name.clone(), def.body.start_position());
            if let Some(twin) = self.add(Function { def, role, layer, index: 0 }).map(|twin| at(twin.position())) {
                let problem = msg!("`{name}` is already defined at {twin}", "`{name}` ya está definida en {twin}");
                faults.error(&at(here), problem);
            }
        }
        true
    }

    /// Gives each role that is `like` another, or `thinks` that it is, the functions of that role that it lacks.
    fn lend_to_copies(&mut self, content: &Content) {
        let drawn = content.declared_roles().flat_map(|(_, role)| role.beliefs.iter().copied());
        // Each drawn belief first gets the role's own functions, before others have been lent to that.
        for copy in drawn.chain(content.declared_roles().map(|(role, _)| role)) {
            let plain = Some(content.roles[copy].plain).filter(|plain| *plain != copy);
            let own =
                plain.into_iter().flat_map(|plain| self.functions.iter().filter(move |it| it.role == Some(plain)));
            // Its own may call, through `base`, a function of another belief, which has a `base` in turn.
            let bases = plain.into_iter().flat_map(|plain| self.models_functions(content, plain));
            let bases = bases.filter(|it| super::replacing::aliased(&it.def.name).is_some());
            let lent: Vec<Function> = own.chain(self.models_functions(content, copy)).chain(bases).cloned().collect();
            for function in lent {
                if self.own(Some(copy), &function.def.name, function.def.params.len()).is_none() {
                    self.add(Function { role: Some(copy), ..function });
                }
            }
        }
    }

    /// What a role may borrow, its nearest model's first. One that only thinks it is another gets none of its reactions
    /// or passive abilities.
    pub(super) fn models_functions<'a>(
        &'a self,
        content: &'a Content,
        role: RoleIx,
    ) -> impl Iterator<Item = &'a Function> {
        let is_believer = content.roles[role].seems != role;
        let is_lent = move |it: &&Function| {
            !is_believer || ![HookKind::On, HookKind::At].iter().any(|kind| kind.has(&it.def.name))
        };
        let chain = |role: RoleIx| {
            std::iter::successors(content.roles[role].model, |&it| content.roles[it].model).take(content.roles.len())
        };
        let drawn = content.as_held(role).filter(|&it| content.roles[it].plain != it);
        let models = chain(content.roles[role].plain).chain(drawn.flat_map(chain));
        models.flat_map(|model| self.functions.iter().filter(move |it| it.role == Some(model))).filter(is_lent)
    }

    /// Adds a function. Returns the one that it clashes with, if the same pack has defined it already.
    fn add(&mut self, mut function: Function) -> Option<Function> {
        let written = function.def.name.clone();
        let is_order = function.role.is_none() && HookKind::Order.has(&written) && function.def.params.len() <= 1;
        if is_order {
            Rc::make_mut(&mut function.def).name = format!("{written}__{}", function.layer).into();
        }
        let twin = self.own(function.role, &function.def.name, function.def.params.len()).map(|twin| twin.index);
        function.index = twin.unwrap_or(self.functions.len());
        if is_order {
            self.orders.push((written, function.clone()));
        }
        let Some(at) = twin else {
            self.by_name.entry(function.def.name.clone()).or_default().push(function.index);
            self.functions.push(function);
            return None;
        };
        let clashes = self.functions[at].layer == function.layer && !function.is_closure();
        self.replaced.push(std::mem::replace(&mut self.functions[at], function));
        self.replaced.last().filter(|_| clashes).cloned()
    }

    /// The functions that a script can call by name, which leaves out closures and `order_` functions.
    pub fn callable(&self) -> impl Iterator<Item = &Function> + Clone {
        self.functions.iter().filter(|function| !function.is_closure() && !self.is_order(function))
    }

    pub fn is_order(&self, function: &Function) -> bool {
        self.orders.iter().any(|(_, order)| order.def.name == function.def.name)
    }

    /// Every function with this name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Function> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|&at| &self.functions[at])
    }

    /// The function defined in this role's own file, or in a shared file if `role` is none.
    pub fn own(&self, role: Option<RoleIx>, name: &str, arity: usize) -> Option<&Function> {
        self.named(name).find(|function| function.role == role && function.def.params.len() == arity)
    }

    /// The function of one of the role's modifiers, or else the role's, a part's or the shared one.
    pub fn find(&self, role: Option<RoleIx>, name: &str, arity: usize) -> Option<&Function> {
        let mut homes = role.into_iter().flat_map(|role| &self.homes[usize::from(role)]);
        homes.find_map(|&home| self.own(Some(home), name, arity)).or_else(|| self.own(None, name, arity))
    }

    /// Where a function is written.
    pub fn place_of(&self, function: &Function) -> Option<pack::Place> {
        self.lines.place(function.position())
    }

    /// The shared module, then one for each role.
    pub fn modules(&self, roles: usize) -> Vec<Rc<Module>> {
        let mut modules = vec![Module::new(); roles + 1];
        for function in &self.functions {
            modules[module_of(function.role)].set_script_fn(function.def.clone());
        }
        modules.into_iter().map(Rc::new).collect()
    }
}

/// The role, modifier or part that a script belongs to, or none for a shared script.
fn home_of(rhai: &PackFile, content: &Content) -> Result<Option<RoleIx>, Text> {
    let (category, home) = match rhai.folder {
        Some("roles") => (Category::Role, content.roles.position(rhai.stem)),
        Some("modifiers") => (Category::Modifier, content.modifiers.get(rhai.stem).map(|it| it.home)),
        _ => return Ok(part_home(rhai, content)),
    };
    content.catalog.require(category, rhai.stem).map(|_| home).map_err(|unknown| {
        let es = category.noun(pack::Lang::Es);
        msg!(
            "a script in {category}s/ is named after its {category}:",
            "un script de {category}s/ se llama como su {es}:"
        )
        .then(unknown)
    })
}

/// Whether a part's script gives way: a later layer has begun that part anew, or it is common and the game has its own.
fn is_superseded(script: &ParsedScript, sources: &Sources, content: &Content) -> bool {
    let (&PackFile { folder, stem, .. }, later) = (&script.source, &sources.layers[script.layer + 1..]);
    let is_begun_in =
        |layer: &Layer| content.parts.get(stem).is_some_and(|it| layer.files.contains(&it.label.place.file));
    let has_its_own = |layer: &Layer| layer.rhai().any(|it| (it.folder, it.stem) == (folder, stem));
    later.iter().any(is_begun_in) || (script.layer == COMMON_LAYER && later.first().is_some_and(has_its_own))
}

/// Where a script belongs if it is that of a ready-made part in use.
fn part_home(rhai: &PackFile, content: &Content) -> Option<RoleIx> {
    content.parts.get(rhai.stem).filter(|_| rhai.folder == Some(PARTS_FOLDER))?.home
}

/// The position of a role's module among [`Scripts::modules`].
pub fn module_of(role: Option<RoleIx>) -> usize {
    role.map_or(0, |role| usize::from(role) + 1)
}
