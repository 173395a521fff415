//! Every example in the README and under `docs/` runs, and the generated pages are current.
//!
//! Each page gets an empty folder, and its fences run in order. On a page called `*.es.md` they run with `--lang es`.
//!
//! | Fence | What is done with it |
//! |---|---|
//! | `toml`, `rhai` or `play` that starts with a comment holding only a path | Written to that path |
//! | One that starts with the comment `From PATH` | Must be part of that file of the project |
//! | Any other `play` | Played with no error. One with no `game` line goes on from the one before it |
//! | Any other `toml` or `rhai` | Parsed |
//! | `console` | Each `$ moonrule ...` is run, and must print the lines under it, in order, among others |
//! | `sh` | Each `moonrule ...` must be a well-formed call. It is not run, since it may wait for people |

use crate::support::{Folder, ROOT, Run};
use std::{fs, path::Path};

struct Fence<'a> {
    language: &'a str,
    /// `docs/page.md:LINE`.
    place: String,
    lines: Vec<&'a str>,
}

fn fences<'a>(page: &str, text: &'a str) -> Vec<Fence<'a>> {
    let (mut found, mut lines) = (Vec::new(), text.lines().enumerate());
    while let Some((at, line)) = lines.next() {
        if let Some(language) = line.trim_start().strip_prefix("```") {
            let body = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
            found.push(Fence { language, place: format!("{page}:{}", at + 1), lines: body.collect() });
        }
    }
    found
}

/// The arguments of a call to `moonrule`, up to any comment, pipe or redirection.
fn arguments(line: &str) -> Option<Vec<String>> {
    let mut words = vec![String::new()];
    let mut quote = None;
    for c in line.strip_prefix("moonrule").filter(|rest| rest.is_empty() || rest.starts_with(' '))?.chars() {
        match (quote, c) {
            (None, '#' | '|' | '<' | '>' | '&') => break,
            (None, '\'' | '"') => quote = Some(c),
            (None, ' ') => words.push(String::new()),
            (Some(open), _) if c == open => quote = None,
            _ => words.last_mut()?.push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    Some(words)
}

#[derive(Default)]
struct Page {
    /// The `play` fences since the last that began a game.
    game: String,
    is_spanish: bool,
}

impl Page {
    /// Runs the program in the page's language, unless the call names one.
    fn call(&self, folder: &Folder, args: &[String], input: &str) -> Run {
        let needs_lang = self.is_spanish && !args.iter().any(|arg| arg.starts_with("--lang"));
        let lang = ["--lang", "es"].into_iter().filter(|_| needs_lang);
        folder.pipe(&args.iter().map(String::as_str).chain(lang).collect::<Vec<_>>(), input)
    }

    fn run(&mut self, folder: &Folder, Fence { language, lines, .. }: &Fence) -> Result<(), String> {
        let text = lines.join("\n") + "\n";
        let comment =
            lines.first().and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// "))).unwrap_or_default();
        let is_path = |path: &str| !path.contains(' ') && path.ends_with(&format!(".{language}"));
        if let Some(path) = comment.strip_prefix("From ").filter(|path| is_path(path)) {
            let file = fs::read_to_string(Path::new(ROOT).join(path)).map_err(|cause| cause.to_string())?;
            return file.contains(&lines[1..].join("\n")).then_some(()).ok_or(format!("{path} no longer has this"));
        }
        if is_path(comment) {
            folder.write(comment, &text);
            // Scripts and content are checked by the commands that follow, since a page may show a slip.
            if *language != "play" {
                return Ok(());
            }
        }
        match *language {
            "play" => {
                if lines.iter().any(|line| line.starts_with("game ") || line.starts_with("juego ")) {
                    self.game.clear();
                }
                self.game += &text;
                let run = self.call(folder, &["play".into()], &self.game);
                (run.status == 0).then_some(()).ok_or(run.err)
            }
            "toml" => text.parse::<toml::Table>().map(drop).map_err(|cause| cause.to_string()),
            "rhai" => rhai::Engine::new().compile(&text).map(drop).map_err(|cause| cause.to_string()),
            "console" => {
                lines.chunk_by(|_, next| !next.starts_with("$ ")).try_for_each(|call| self.console(folder, call))
            }
            "sh" => lines.iter().filter_map(|line| arguments(line)).try_for_each(|args| {
                let run = folder.run(&args.iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>());
                (run.status == 0).then_some(()).ok_or(run.err)
            }),
            _ => Ok(()),
        }
    }

    fn console(&self, folder: &Folder, call: &[&str]) -> Result<(), String> {
        let Some(args) = call[0].strip_prefix("$ ").and_then(arguments) else { return Ok(()) };
        let input = call[0].split_once(" < ").map(|(_, path)| folder.read(path.trim())).unwrap_or_default();
        let run = self.call(folder, &args, &input);
        let mut printed = run.out.lines().chain(run.err.lines()).map(str::trim);
        let mut shown = call[1..].iter().map(|line| line.trim()).filter(|line| !line.is_empty() && *line != "...");
        let shows_failure =
            shown.clone().any(|line| ["error", "FAIL", "No value"].iter().any(|it| line.starts_with(it)));
        match shown.find(|line| !printed.any(|other| other == *line)) {
            None if (run.status != 0) == shows_failure => Ok(()),
            missing => Err(format!("{}: exit {}, missing {missing:?}\n{}{}", call[0], run.status, run.out, run.err)),
        }
    }
}

fn failures(page: &str, text: &str) -> Vec<String> {
    let (folder, mut state) = (Folder::new(), Page { is_spanish: page.ends_with(".es.md"), ..Page::default() });
    let failed = |fence: &Fence| state.run(&folder, fence).err().map(|problem| format!("{}: {problem}", fence.place));
    fences(page, text).iter().filter_map(failed).collect()
}

#[test]
fn every_example_runs() {
    let docs = walkdir::WalkDir::new(Path::new(ROOT).join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let pages: Vec<_> = docs
        .chain(["README.md", "README.es.md"].map(|page| Path::new(ROOT).join(page)))
        .filter(|path| path.extension() == Some("md".as_ref()))
        .collect();
    assert!(["tutorial.md", "tutorial.es.md"].iter().all(|name| pages.iter().any(|page| page.ends_with(name))));
    let run =
        |path: &Path| failures(&path.strip_prefix(ROOT).unwrap().to_string_lossy(), &fs::read_to_string(path).unwrap());
    let failed: Vec<_> = pages.iter().flat_map(|path| run(path)).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n\n"));
}

#[test]
fn a_wrong_example_of_each_kind_is_caught() {
    for fence in [
        "play\ngame rpg\nstart\nexpect dead mage",
        "toml\nname = Ours",
        "rhai\nfn (",
        "rhai\n// From rules/rpg/battle.rhai\nfn gone() {}",
        "console\n$ moonrule check rpg\nrpg: 7 error(s), 0 warning(s)",
        "console\n$ moonrule check nothing",
        "sh\nmoonrule check --no-such-flag",
    ] {
        assert_eq!(failures("page.md", &format!("```{fence}\n```\n")).len(), 1, "{fence}");
    }
}

#[test]
fn a_spanish_page_runs_in_spanish() {
    let fence = "```console\n$ moonrule show la-mafia policia\nPolicía (rol policia)\n```\n";
    assert_eq!(failures("page.es.md", fence), [""; 0]);
    assert_eq!(failures("page.md", fence).len(), 1);
}

#[test]
fn the_generated_references_are_current() {
    for (args, page) in [(&["api"][..], "docs/script-api.md"), (&["api", "--definitions"], "docs/moonrule.d.rhai")] {
        let (printed, kept) =
            (Folder::new().run(args).exits(0).out, fs::read_to_string(Path::new(ROOT).join(page)).unwrap());
        assert!(printed == kept.replace("\r\n", "\n"), "run `moonrule {} > {page}`", args.join(" "));
    }
}
