//! `add`'s questions as a form. The whole interview is run for each change, with the usual answer for any that is missing.

use engine::script::Rules;
use pack::{Error, Lang, Library, Result, Text};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::{collections::BTreeMap, ops::RangeInclusive};
use tools::scaffold::{self, Answer, Asker};

#[derive(Deserialize)]
pub struct Filled {
    kind: String,
    /// By each field's key.
    answers: BTreeMap<String, String>,
    /// Someone's own words for the power, if they have not picked one since.
    idea: Option<String>,
    writes: bool,
}

#[derive(Default, Serialize)]
struct Field {
    /// The question in English, so that answers outlast a change of language.
    key: String,
    question: String,
    value: String,
    choices: Vec<Json>,
    range: Option<RangeInclusive<i64>>,
    takes_idea: bool,
    is_optional: bool,
    note: Option<String>,
    problem: Option<String>,
}

struct Form<'a> {
    filled: &'a Filled,
    lang: Lang,
    fields: Vec<Field>,
}

impl Filled {
    /// The form's fields, and what was written if that was asked for and no field has a problem.
    pub fn answer(&self, library: &Library, rules: &Rules, lang: Lang) -> Result<Json> {
        let mut form = Form { filled: self, lang, fields: Vec::new() };
        let wish = scaffold::interview(&mut form, &rules.content, &self.kind, None)?;
        let is_ready = self.writes && form.fields.iter().all(|field| field.problem.is_none());
        let written = is_ready.then(|| wish.write(library, rules, lang)).transpose()?;
        Ok(json!({ "fields": form.fields, "written": written.map(|it| it.json) }))
    }
}

impl Form<'_> {
    fn ask(&mut self, question: &Text) -> &mut Field {
        let (key, question) = (question.get(Lang::En).to_owned(), question.get(self.lang).to_owned());
        let value = self.filled.answers.get(&key).map_or("", |it| it.trim()).to_owned();
        self.fields.push_mut(Field { key, question, value, ..Field::default() })
    }

    /// `wanted` outranks what was answered.
    fn offer(
        &mut self,
        question: &Text,
        answers: &[Answer],
        wanted: Option<usize>,
        usual: usize,
    ) -> (usize, &mut Field) {
        let (lang, field) = (self.lang, self.ask(question));
        let id = |it: &Answer| it.id.map_or(it.name.get(Lang::En), |id| id.as_str()).to_owned();
        let at = wanted.or_else(|| answers.iter().position(|it| id(it) == field.value)).unwrap_or(usual);
        field.choices = answers
            .iter()
            .map(|it| json!({ "id": id(it), "name": it.name.get(lang), "about": it.about.get(lang) }))
            .collect();
        field.value = answers.get(at).map(id).unwrap_or_default();
        (at, field)
    }
}

impl Asker for Form<'_> {
    type Stop = Error;

    fn choose(&mut self, question: Text, answers: &[Answer], usual: Option<usize>) -> Result<usize> {
        Ok(self.offer(&question, answers, None, usual.unwrap_or(0)).0)
    }

    fn choose_or_describe(
        &mut self,
        question: Text,
        answers: &[Answer],
        nearest: &dyn Fn(&str) -> Option<usize>,
    ) -> Result<usize> {
        let (lang, nearest) = (self.lang, self.filled.idea.as_deref().map(nearest));
        let (at, field) = self.offer(&question, answers, nearest.flatten(), 0);
        field.takes_idea = true;
        field.note = nearest.map(|nearest| match scaffold::about_idea(nearest.is_some()) {
            [verdict, _] if nearest.is_some() => verdict.get(lang).to_owned(),
            [verdict, reading] => verdict.then(reading).get(lang).to_owned(),
        });
        Ok(at)
    }

    fn number(&mut self, question: Text, range: RangeInclusive<i64>, usual: i64) -> Result<i64> {
        let (lang, field) = (self.lang, self.ask(&question));
        let number = scaffold::read_number(&field.value, &range, usual);
        match &number {
            Ok(number) => field.value = number.to_string(),
            Err(error) => field.problem = Some(error.message(lang).to_owned()),
        }
        field.range = Some(range);
        Ok(number.unwrap_or(usual))
    }

    fn name(&mut self, question: Text, check: &dyn Fn(&str) -> Result<()>) -> Result<String> {
        let (lang, field) = (self.lang, self.ask(&question));
        field.problem = check(&field.value).err().map(|error| error.message(lang).to_owned());
        Ok(field.value.clone())
    }

    fn card(&mut self, question: Text) -> Result<String> {
        let field = self.ask(&question);
        field.is_optional = true;
        Ok(field.value.clone())
    }
}
