//! Writes `docs/dials.md` from the declarations, and holds that the page is fresh.

use std::fmt::Write;

use itertools::Itertools;

use super::{BUILT_IN, Declared, Fallback, Kind, Scope, Section, declarations};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/dials.md");

const OPENING: &str = "\
# Dials

Every key of a [scenario](scenarios.md), with its default. `provender dials SCENARIO` lists the same with that \
scenario's values, and `--set PATH=VALUE` changes any of them for one command.

† marks what is ours; the rest is from the rule texts named in [the rules](rules.md). *Needs* is the module that must \
be on for a dial to matter. The word after a formula says which [names](formulas.md) it reads:
";

fn scope_word(scope: Scope) -> &'static str {
    match scope {
        Scope::Dice => "dice",
        Scope::Start => "start",
        Scope::Party => "party",
        Scope::Member => "member",
        Scope::Roll => "roll",
        Scope::Monster => "monster",
        Scope::Attacker => "creature",
        Scope::Blow | Scope::MonsterBlow => "blow",
    }
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = format!("{OPENING}\n| Word | Reads |\n|---|---|\n");
    let of_fights = [Scope::Monster, Scope::Attacker, Scope::Blow];
    for scope in [Scope::Dice, Scope::Start, Scope::Party, Scope::Member, Scope::Roll].into_iter().chain(of_fights) {
        writeln!(page, "| {} | {} |", scope_word(scope), scope.reads())?;
    }
    writeln!(page, "\n## The top level")?;
    rows(&mut page, super::Settings::section())?;

    // A table that stands in several places is given once, at the first.
    let tables = declarations().iter().filter_map(|listed| Some((listed, listed.declaration.kind.inner_section()?)));
    let tables =
        tables.map(|(listed, (infix, section))| (format!("{}{infix}", listed.path), listed, section)).collect_vec();
    for (path, Declared { declaration, .. }, section) in &tables {
        let places =
            tables.iter().filter(|(.., other)| std::ptr::eq(*other, *section)).map(|(path, ..)| path).collect_vec();
        if places[0] == path && !matches!(declaration.default, Fallback::Like(_)) {
            writeln!(page, "\n## `{path}`\n")?;
            match &places[1..] {
                [] => writeln!(page, "{}", declaration.meaning)?,
                others => {
                    writeln!(page, "The same keys serve {}.", others.iter().map(|path| format!("`{path}`")).join(", "))?
                }
            }
            rows(&mut page, section)?;
        }
    }
    writeln!(page, "\n## The built-in tables\n\n```toml\n{BUILT_IN}```")?;
    page += "\nThis page is made from the declarations in `src/dials/`, by `UPDATE_DOCS=1 cargo test --lib manual`.\n";
    Ok(page)
}

fn rows(page: &mut String, section: &Section) -> std::fmt::Result {
    writeln!(page, "\n| Key | Default | Takes | Needs | Meaning |\n|---|---|---|---|---|")?;
    for dial in &section.dials {
        let mark = if dial.is_ours() { " †" } else { "" };
        let reads = dial.kind.scope().map(|scope| format!(" ({})", scope_word(scope))).unwrap_or_default();
        let needs = dial.module.map_or("", |module| module.key());
        let (default, takes) = match (&dial.kind, dial.default) {
            (Kind::Section(_), Fallback::Value(_)) => (String::new(), "a table".to_owned()),
            _ => (dial.default.to_string(), format!("{}{reads}", dial.kind)),
        };
        writeln!(page, "| `{}`{mark} | {default} | {takes} | {needs} | {} |", dial.key, dial.meaning)?;
    }
    Ok(())
}

#[test]
fn the_page_is_fresh() {
    let page = page().unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    let written = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(written == page, "docs/dials.md is stale: run `UPDATE_DOCS=1 cargo test --lib manual`");
}
