//! Events that are results: their fields, and what each says about roles.

use super::evidence::read_deceit;
use super::*;

/// The default `misleads` percentage of a result that borrows another's meaning, since the two may differ a little.
const BORROWED_MISLEADS: i64 = 5;

/// The highest count that a result can give, unless it has a `max`.
const MOST_COUNTED: i64 = 20;

/// Reads the results. An event with `means` is one. So is an event that shares a tag with such an event: its fields
/// borrow the meanings of that event's fields of the same name.
pub(super) fn read_results(pack: Reader, content: &mut Content) {
    let events = || pack.node.entries("event").map(|(_, node)| node).zip(content.events.iter());
    let declared: Vec<_> = events().filter(|(node, _)| node.get("means").is_some()).collect();
    let mut results: Vec<_> =
        declared.iter().map(|(node, event)| read_result(node, event, content, pack.faults)).collect();
    let lenders = results.len();
    for (node, event) in events().filter(|(node, _)| node.get("means").is_none()) {
        let shares_tag = |at: &usize| declared[*at].1.tags.iter().any(|tag| event.tags.contains(tag));
        let models: Vec<usize> = (0..lenders).filter(shares_tag).collect();
        if models.is_empty() {
            if let Some(stray) = keys::RESULT.names().find_map(|key| node.get(key)) {
                let problem = msg!(
                    "this is for a result, so the event needs `means` too",
                    "esto es para un resultado, así que el suceso también necesita `means`"
                );
                pack.faults.error(&stray.key, problem);
            }
            continue;
        }
        let mut result = read_result(node, event, content, pack.faults);
        for field in &mut result.fields {
            let mut namesakes = models.iter().filter_map(|&model| results[model].field(&field.name));
            if let Some(model) = namesakes.find(|_| field.name != TARGET) {
                *field = model.clone();
            }
        }
        if node.get("misleads").is_none() {
            result.misleads.percent = BORROWED_MISLEADS;
        }
        results.push(result);
    }
    content.evidence.results = results.into_iter().collect();
}

fn read_result(node: &Node, event: &EventText, content: &Content, faults: &Faults) -> ResultForm {
    let mut fields = Vec::new();
    for lang in Lang::OWN {
        collect_fields(event.sentence(lang), &mut fields);
    }
    let table = Reader::new(node, &keys::RESULT, faults);
    let meanings: Vec<_> = table.entries("means").collect();
    for (name, meaning) in &meanings {
        if !fields.iter().any(|field| field.name == **name) {
            faults.warn(
                &meaning.key,
                msg!("the event's sentences have no `{{{name}}}`", "las frases del suceso no llevan `{{{name}}}`"),
            );
            fields.push(plain_field(name.as_str().into(), Type::Seats));
        }
    }
    fields.retain(|field| !["event", "round"].contains(&field.name.as_str()));
    fields.sort_by_key(|field| field.name != TARGET);
    let names: Vec<Id> = fields.iter().map(|field| field.name).collect();
    for (name, meaning) in meanings {
        if let Some(field) = fields.iter_mut().find(|field| field.name == *name) {
            MeaningReader { content, faults, names: &names }.read(meaning, field);
        }
    }
    ResultForm {
        label: event.label.clone(),
        fields,
        misleads: table.table("misleads", |misleads| read_deceit(misleads, content)).unwrap_or_default(),
        false_for: table.roles("false-for", content).unwrap_or_default(),
        relayed_by: table.roles("relayed-by", content).unwrap_or_default(),
    }
}

fn plain_field(name: Id, ty: Type) -> ResultField {
    ResultField { name, ty: if name == TARGET { Type::Seat } else { ty }, same: None, clues: Vec::new() }
}

/// Collects a sentence's fields, guessing each type from its use: `{x?a|b}` is a flag, `{x:role}` a role, `{x}` seats.
fn collect_fields(sentence: &Sentence, fields: &mut Vec<ResultField>) {
    for piece in &sentence.0 {
        let field = match piece {
            Piece::Literal(_) => continue,
            Piece::Field(name, category) => plain_field(*name, category.map_or(Type::Seats, Type::Entry)),
            Piece::Choice(name, ..) => plain_field(*name, Type::Bool),
        };
        match fields.iter_mut().find(|known| known.name == field.name) {
            Some(known) if known.ty == Type::Bool => *known = field,
            Some(_) => {}
            None => fields.push(field),
        }
        if let Piece::Choice(_, yes, no) = piece {
            collect_fields(yes, fields);
            collect_fields(no, fields);
        }
    }
}

struct MeaningReader<'a> {
    content: &'a Content,
    faults: &'a Faults,
    /// The event's fields.
    names: &'a [Id],
}

impl MeaningReader<'_> {
    fn read(&self, node: &Node, field: &mut ResultField) {
        match &node.item {
            Item::Text(text) => self.read_flag((text, &node.place), None, field),
            Item::List(tables) => tables.iter().for_each(|table| self.read_table(table, field)),
            _ => self.read_table(node, field),
        }
    }

    /// A selector alone: the field is true exactly when the target fits it.
    fn read_flag(&self, text: Written, receivers: Option<RoleSet>, field: &mut ResultField) {
        let Some(selector) = parse_selector(text, self.content, self.faults) else { return };
        let fitting = selector.roles(self.content);
        let others = RoleSet::of(self.content, |role, _| !fitting.contains(role));
        for (flag, roles) in [(true, fitting), (false, others)] {
            let (says, when, receivers) = (Says::Each(roles), When::Flag(field.name, flag), receivers.clone());
            field.clues.push(Clue { about: vec![TARGET.into()], enough: None, says, when, receivers });
        }
        field.ty = Type::Bool;
        if let Err(problem) = self.field(TARGET) {
            let about = msg!("this is about the event's target:", "esto trata del objetivo del suceso:");
            self.faults.warn(text.1, about.then(problem));
        }
    }

    /// The same, where each role that gets the result has its own selector in a property.
    fn read_flag_by_role(&self, (id, place): Written, field: &mut ResultField) {
        let property = self.content.catalog.meant(Category::Property, id).ok();
        let property = property.and_then(|id| self.content.properties.get(&id));
        let Some(property) = property.filter(|it| it.ty == Type::Text && !it.on_game) else {
            let problem = msg!(
                "`{id}` must be a seat's property that holds a selector, as text",
                "`{id}` debe ser una propiedad de asiento que guarde un selector, como texto"
            );
            return self.faults.error(place, problem);
        };
        let selectors: indexmap::IndexSet<&str> =
            property.by_role.iter().chain([&property.default]).filter_map(|it| it.as_str()).collect();
        for selector in selectors.into_iter().filter(|selector| !selector.is_empty()) {
            let receivers = RoleSet::of(self.content, |role, _| property.for_role(role).as_str() == Some(selector));
            self.read_flag((selector, place), Some(receivers), field);
        }
    }

    fn field(&self, name: &str) -> Result<Id, Text> {
        let found = self.names.iter().copied().find(|known| *known == name);
        found.ok_or_else(|| spelling::unknown(["field", "el campo"], name, self.names.iter().map(Id::as_str)))
    }

    fn read_table(&self, node: &Node, field: &mut ResultField) {
        let (content, table) = (self.content, Reader::new(node, &keys::MEANING, self.faults));
        let is_typed = table.has("type") || table.has("one-of");
        if is_typed {
            field.ty = values::read_fixed_type(table, &content.catalog).0;
            if !can_be_reported(&field.ty) {
                table.error(msg!(
                    "a result holds flags, numbers, seats, ids and lists of ids",
                    "un resultado guarda valores true o false, números, asientos, ids y listas de ids"
                ));
            }
        }
        if let Some(property) = table.string("selector-in") {
            self.read_flag_by_role(property, field);
        }
        field.same = field.same.or(table.entry("same", content));
        if field.same.is_some() {
            field.ty = Type::List(Box::new(Type::Entry(Category::Role)));
        }
        // Only a warning: another pack may have rewritten the sentence without this field. The clue then never applies.
        let name_in = |key| {
            let (text, place) = table.string(key)?;
            let name = text.trim_start_matches('!');
            if let Err(problem) = self.field(name) {
                self.faults.warn(place, problem);
            }
            Some((Id::from(name), !text.starts_with('!')))
        };
        let when = match (name_in("if"), name_in("if-died")) {
            (Some((flag, holds)), _) => When::Flag(flag, holds),
            (_, Some((seats, _))) => When::Died(seats),
            _ => When::Always,
        };
        let size = table.number_up_to("size", limits::SEATS).unwrap_or_default();
        let fields_in = |key| table.each(key, |name| self.field(name));
        let (named, team) = (table.strings("role-of"), |key| Some(fields_in(key)).filter(|it| !it.is_empty()));
        for (name, place) in &named {
            self.field(name).err().into_iter().for_each(|problem| self.faults.warn(place, problem));
        }
        let (counted, of, own) = (table.roles("count", content), fields_in("among"), || vec![field.name]);
        let spoiled = team("spoiled");
        if !is_typed && (counted.is_some() || spoiled.is_some()) {
            field.ty = Type::Int { min: 0, max: if of.is_empty() && spoiled.is_none() { 2 } else { MOST_COUNTED } };
        }
        let clues = [
            (!named.is_empty()).then(|| (named.iter().map(|(name, _)| Id::from(name)).collect(), Says::Named)),
            table.roles("each", content).map(|roles| (own(), Says::Each(roles))),
            table.roles("some", content).map(|roles| (own(), Says::Some(roles, size))),
            counted.map(|roles| (of, Says::Count(roles))),
            spoiled.map(|team| (team, Says::Spoiled)),
            team("backs").map(|team| (team, Says::Stand { is_for: true })),
            team("opposes").map(|team| (team, Says::Stand { is_for: false })),
        ];
        let enough = fields_in("enough").pop();
        for (about, says) in clues.into_iter().flatten() {
            field.clues.push(Clue { about, enough, says, when, receivers: None });
        }
        table.finish_with(&[], &Vec::from_iter(keys::TYPED.names().filter(|_| !is_typed)));
    }
}

fn can_be_reported(ty: &Type) -> bool {
    match ty {
        Type::List(of) => matches!(**of, Type::Entry(_) | Type::OneOf(_)),
        _ => matches!(ty, Type::Bool | Type::Int { .. } | Type::Seat | Type::Seats | Type::Entry(_) | Type::OneOf(_)),
    }
}
