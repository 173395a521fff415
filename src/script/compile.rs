//! Compiles a pack's scripts into one shared module and one per role.

use super::privacy::{self, Privacy};
use super::replacing::{self, BASE};
use super::sandbox::{self, Compiled, SyntaxError};
use crate::base::{Faults, Place, SourceFile, Text, limits, msg, spelling};
use crate::pack::{Category, Content, PARTS_FOLDER, PackFile, Sources, is_common};
use crate::state::{Origin, RoleIx, Str};
use rhai::{AST, Engine, Module, ParseErrorType, Position, Scope, ScriptFuncDef};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{rc::Rc, sync::Arc};

/// The variable through which scripts reach the game's own properties.
pub const GAME: &str = "game";

/// The bots' shared script for claims and reports. It is the lowest layer of every pack that has claims.
const COMMON: (&str, &str) = ("rules/common/claims.rhai", include_str!("../../rules/common/claims.rhai"));
/// The layer of [`COMMON`]. The base pack is layer 1.
pub const COMMON_LAYER: usize = 0;

/// The variables that every script may use without declaring them.
pub fn given_variables() -> Scope<'static> {
    let mut scope = Scope::new();
    scope.push(GAME, ());
    scope
}

/// Turns Rhai's positions into files and lines.
///
/// A position has no file, so each file is compiled as if it came after the one before, and a line number
/// alone tells them apart. Line 1 is kept for a typed expression.
#[derive(Debug, Default)]
pub struct Lines {
    /// Each file with the number of lines before it.
    files: Vec<(usize, Arc<SourceFile>)>,
}

impl Lines {
    pub fn origin(&self, position: Position) -> Option<Origin> {
        let line = position.line()?;
        let (before, file) = self.files[..self.files.partition_point(|(before, _)| *before < line)].last()?;
        Some(Origin { file: file.clone(), line: line - before })
    }

    pub fn place(&self, position: Position) -> Option<Place> {
        let Origin { file, line } = self.origin(position)?;
        Some(Place::at(&file, line, position.position().unwrap_or(1)))
    }
}

/// A script function.
#[derive(Clone)]
pub struct Function {
    pub def: Rc<ScriptFuncDef>,
    /// The role, modifier or part whose file it is in, or none for a shared one.
    pub role: Option<RoleIx>,
    /// Which pack in the chain of `extends` defines it, counting from the base.
    pub layer: usize,
    /// It was written `private fn`.
    pub is_private: bool,
    /// Its index in [`Scripts::functions`].
    pub index: usize,
}

impl Function {
    pub fn position(&self) -> Position {
        self.def.body.start_position()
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
    pub privacy: Privacy,
    /// For each role, those whose files are searched for it, in order.
    homes: Vec<SmallVec<[RoleIx; 2]>>,
}

impl Scripts {
    /// None if any file has a syntax error.
    pub fn compile(engine: &Engine, sources: &Sources, content: &Content, faults: &Faults) -> Option<Scripts> {
        let (mut scripts, mut lines) = (Scripts::default(), Lines::default());
        let (mut before, mut all_compiled) = (1, true);
        let given = given_variables();
        let common = Arc::new(SourceFile { path: COMMON.0.into(), text: COMMON.1.into() });
        let common =
            content.evidence.has_claims.then_some((COMMON_LAYER, PackFile { file: &common, folder: None, stem: "" }));
        let own = sources.layers.iter().zip(COMMON_LAYER + 1..).flat_map(|(layer, at)| {
            let is_needed = |it: &PackFile| !layer.declares_part_of(it) || part_home(it, content).is_some();
            layer.rhai().filter(is_needed).map(move |it| (at, it))
        });
        let files: Vec<_> = common.into_iter().chain(own).collect();
        scripts.privacy = Privacy::of(files.iter().map(|(layer, rhai)| (*layer, rhai.file.text.as_str())));
        // A pack that has its own function called `base` keeps it.
        let is_base_free = files.iter().all(|(_, rhai)| privacy::definitions(&rhai.file.text).all(|it| it.0 != BASE));
        for (layer, rhai) in files {
            let top = Place::new(rhai.file, 0..0);
            let role = match home_of(&rhai, content) {
                Ok(role) => role,
                Err(problem) => {
                    faults.error(&top, problem);
                    continue;
                }
            };
            let text = "\n".repeat(before) + &*scripts.privacy.rename_clashes(layer, &rhai.file.text);
            lines.files.push((before, rhai.file.clone()));
            before += rhai.file.text.lines().count() + 1;
            if before - 1 > limits::SCRIPT_LINES {
                faults.error(
                    &top,
                    msg!(
                        "this pack is over the limit of {} lines of Rhai",
                        "este paquete supera el límite de {} líneas de Rhai",
                        limits::SCRIPT_LINES
                    ),
                );
                return None;
            }
            let at = |position| lines.place(position).unwrap_or_else(|| top.clone());
            let compiled = sandbox::compile(engine, &given, &text).and_then(|compiled| {
                let report = |position, problem| faults.error(&at(position), problem);
                let may_call_base = is_base_free && rhai.file.text.contains(BASE);
                let rewritten =
                    may_call_base.then(|| replacing::rewrite(&text, &compiled.written, (layer, role), report));
                rewritten.flatten().map_or(Ok(compiled), |text| sandbox::compile(engine, &given, &text))
            });
            let ast = match compiled {
                Ok(Compiled { written, optimised }) => {
                    scripts.written.push((role, written));
                    optimised
                }
                Err(error) => {
                    report_syntax(&error, &at(error.position()), faults);
                    all_compiled = false;
                    continue;
                }
            };
            if let Some(statement) = ast.statements().first() {
                faults.error(
                    &at(statement.position()),
                    msg!(
                        "a script holds only functions, so this would never run. Move it into one",
                        "un script solo contiene funciones, así que esto nunca se ejecutaría. Mételo en una"
                    ),
                );
            }
            let mut defs: Vec<_> = ast.iter_fn_def().cloned().collect();
            defs.sort_by_key(|def| def.body.start_position());
            for def in defs {
                let is_private = def.access == rhai::FnAccess::Private;
                let function = Function { def, role, layer, is_private, index: 0 };
                if let Some(twin) = scripts.add(function.clone()) {
                    let name = &function.def.name;
                    faults.error(
                        &at(function.position()),
                        msg!(
                            "`{name}` is already defined at {}",
                            "`{name}` ya está definida en {}",
                            at(twin.position())
                        ),
                    );
                }
            }
        }
        scripts.lines = Rc::new(lines);
        scripts.homes = content.roles.enumerate().map(|(role, _)| content.script_homes(role).rev().collect()).collect();
        all_compiled.then(|| scripts.link_bases(sources, content, faults))?;
        scripts.lend_to_copies(content);
        Some(scripts)
    }

    /// Gives each role that is `like` another, or `thinks` that it is, the functions of that role that it lacks.
    fn lend_to_copies(&mut self, content: &Content) {
        for (copy, _) in content.declared_roles().filter(|(_, role)| role.model.is_some()) {
            let lent: Vec<Function> = self.models_functions(content, copy).cloned().collect();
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
        let is_lent =
            move |it: &&Function| !is_believer || !["on_", "at_"].iter().any(|hook| it.def.name.starts_with(hook));
        let models =
            std::iter::successors(content.roles[role].model, |&it| content.roles[it].model).take(content.roles.len());
        models.flat_map(|model| self.functions.iter().filter(move |it| it.role == Some(model))).filter(is_lent)
    }

    /// Adds a function. Returns the one that it clashes with, if the same pack has defined it already.
    fn add(&mut self, mut function: Function) -> Option<Function> {
        let written = function.def.name.clone();
        let is_order = function.role.is_none() && written.starts_with("order_") && function.def.params.len() <= 1;
        if is_order {
            Rc::make_mut(&mut function.def).name = format!("{written}__{}", function.layer).into();
        }
        let twin = self.own(function.role, &function.def.name, function.def.params.len()).map(|twin| twin.index);
        function.index = twin.unwrap_or(self.functions.len());
        self.orders.extend(is_order.then(|| (written, function.clone())));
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
    let unknown = |category: Category| {
        let noun = Text::each(|lang| category.noun(lang).into());
        msg!(
            "a script in {category}s/ is named after its {noun}:",
            "un script de {category}s/ se llama como su {noun}:",
            noun = noun
        )
        .then(content.catalog.unknown(category, rhai.stem))
    };
    // In a pack with no modifiers of its own, `modifiers/` is a folder like any other.
    let has_modifiers = || content.modifiers.iter().any(|modifier| !is_common(&modifier.label.latest));
    match rhai.folder {
        Some("roles") => content
            .catalog
            .get(Category::Role, rhai.stem)
            .map(|_| content.roles.position(rhai.stem))
            .ok_or_else(|| unknown(Category::Role)),
        Some("modifiers") if has_modifiers() => {
            content.modifiers.get(rhai.stem).map(|it| Some(it.home)).ok_or_else(|| unknown(Category::Modifier))
        }
        _ => Ok(part_home(rhai, content)),
    }
}

/// Where a script belongs if it is that of a ready-made part in use.
fn part_home(rhai: &PackFile, content: &Content) -> Option<RoleIx> {
    content.parts.get(rhai.stem).filter(|_| rhai.folder == Some(PARTS_FOLDER))?.home
}

/// The position of a role's module among [`Scripts::modules`].
pub fn module_of(role: Option<RoleIx>) -> usize {
    role.map_or(0, |role| usize::from(role) + 1)
}

/// Reports the scripts' syntax errors, for a pack whose content could not be read.
pub fn check_syntax(engine: &Engine, sources: &Sources, faults: &Faults) {
    for rhai in sources.layers.iter().flat_map(|layer| layer.rhai()) {
        if let Err(error) = sandbox::compile(engine, &given_variables(), &rhai.file.text) {
            let (line, column) = (error.position().line(), error.position().position());
            report_syntax(&error, &Place::at(rhai.file, line.unwrap_or(1), column.unwrap_or(1)), faults);
        }
    }
}

fn report_syntax(error: &SyntaxError, place: &Place, faults: &Faults) {
    let error = match error {
        SyntaxError::Rhai(error) => error,
        SyntaxError::TooDeep(..) => return faults.error(place, error.text()),
    };
    if let Some(advice) = super::advice::habit(error.err_type(), place) {
        return faults.error(place, advice);
    }
    let text = &place.file.text;
    let before = &text[..place.span.start];
    let line = text.lines().nth(place.line() - 1).unwrap_or_default();
    match error.err_type() {
        ParseErrorType::VariableUndefined(name) => {
            let function = before.rsplit("fn ").next().unwrap_or_default();
            let words = function.split(|c: char| !c.is_alphanumeric() && c != '_').chain([GAME]);
            let advice = match spelling::nearest(name, words.filter(|word| word != name && !word.is_empty())) {
                Some(near) => msg!("Did you mean `{near}`?", "¿Quisiste decir `{near}`?"),
                None => msg!(
                    "An id needs quotes, and a new variable is made with `let {name} = ...;`",
                    "Un id va entre comillas, y una variable nueva se crea con `let {name} = ...;`"
                ),
            };
            faults.error(
                place,
                msg!(
                    "unknown variable `{name}`. {advice}",
                    "no existe la variable `{name}`. {advice}",
                    advice = advice
                ),
            );
        }
        // Rhai reports a missing `;` at the next statement, so point to the end of the previous line of code instead.
        ParseErrorType::MissingToken(token, _)
            if token == ";" && before.rsplit('\n').next().is_some_and(|start| start.trim().is_empty()) =>
        {
            let code = before.lines().rev().map(|line| line.split("//").next().unwrap_or_default().trim_end());
            let (skipped, last) = code.enumerate().find(|(_, code)| !code.is_empty()).unwrap_or_default();
            let place = Place::at(&place.file, before.lines().count() - skipped, last.chars().count() + 1);
            faults
                .error(&place, msg!("a `;` is missing at the end of this line", "falta un `;` al final de esta línea"));
        }
        ParseErrorType::AssignmentToInvalidLHS(_) => {
            faults.error(
                place,
                msg!(
                    "this cannot be assigned to. Go through a variable: `let one = ...; one.hp = 3;`",
                    "a esto no se le puede asignar un valor. Usa una variable: `let uno = ...; uno.hp = 3;`"
                ),
            );
        }
        ParseErrorType::Reserved(word) if word.starts_with(char::is_alphabetic) => {
            faults.error(
                place,
                msg!(
                    "Rhai reserves the word `{word}`; pick another name",
                    "Rhai se reserva la palabra `{word}`; elige otro nombre"
                ),
            );
        }
        other => faults.error(place, spelling::with_typography_hint(super::rhai_errors::of_syntax(other), line)),
    }
}
