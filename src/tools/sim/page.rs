//! The file that `--html` names.

use super::Report;
use pack::{Lang, Library, Result, Writing, msg};
use std::path::Path;
use table::product::{Product, Seal};

#[derive(Clone, Copy)]
pub enum PageOf {
    Sim,
    Worth,
    Balance,
}

/// The page for a report on one pack. It takes the place of that command's earlier report on that pack, whatever its flags were.
pub struct ReportPage<'a> {
    pub library: &'a Library,
    pub of: PageOf,
    pub pack: &'a str,
    pub path: &'a Path,
}

impl ReportPage<'_> {
    /// Finds out before a long run that its page could not be written.
    pub fn check(&self) -> Result<()> {
        self.as_product(|page, _| page.check(self.path))
    }

    pub fn write(&self, report: &dyn Report, lang: Lang) -> Result<()> {
        let text = report.document(lang).html(&report.warnings());
        self.as_product(|page, seal| page.write(self.path, &seal.put_on(&text), Writing::Replace))
    }

    fn as_product(&self, then: impl FnOnce(Product, &Seal) -> Result<()>) -> Result<()> {
        let id = self.library.find(self.pack)?;
        let command = match self.of {
            PageOf::Sim => "sim",
            PageOf::Worth => "worth",
            PageOf::Balance => "balance",
        };
        let seal = Seal::for_page(format!("{command} {id}"));
        let name =
            msg!("an unedited report of `{command}` on `{id}`", "un informe de `{command}` sobre `{id}` sin editar");
        then(Product { platform: self.library.platform, name, is_earlier: &|old| seal.is_on(old) }, &seal)
    }
}
