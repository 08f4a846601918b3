//! Holds the source to the rules of ARCHITECTURE.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type ModulePath = Vec<String>;

/// Each package's source, with the heading of its table.
const PACKAGES: [(&str, &str); 2] = [("src", "\n## Folders"), ("kernel/src", "\n## The kernel's files")];

/// Each module's code, less its tests.
fn modules(source: &str) -> BTreeMap<ModulePath, String> {
    fn walk(folder: &Path, path: &[String], found: &mut BTreeMap<ModulePath, String>) {
        for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = entry.file_stem().unwrap().to_str().unwrap();
            let own = if stem == "mod" { path.to_vec() } else { [path, &[stem.to_owned()]].concat() };
            if stem.ends_with("tests") || ["testing", "internals", "lib", "main"].contains(&stem) {
                continue;
            } else if entry.is_dir() {
                walk(&entry, &own, found);
            } else if entry.extension().is_some_and(|extension| extension == "rs") {
                let code = fs::read_to_string(&entry).unwrap().replace('\r', "");
                found.insert(own, code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned());
            }
        }
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source), &[], &mut found);
    found
}

fn without_comments(code: &str) -> String {
    code.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
}

/// The paths that `text` starts with: one, or each within its braces. Also returns the rest.
fn expand(text: &str) -> (Vec<ModulePath>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut all = Vec::new();
        while !rest.trim_start().starts_with('}') {
            let (paths, after) = expand(rest);
            all.extend(paths);
            rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return (all, &rest.trim_start()[1..]);
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), expand);
    (tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect(), rest)
}

/// Every module that a module names, with a parent's re-exports followed to their homes.
fn imports(modules: &BTreeMap<ModulePath, String>, module: &[String]) -> BTreeSet<ModulePath> {
    let code = without_comments(&modules[module]);
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(at, _)| at);
    let starts = starts.filter(|&at| !code[..at].ends_with("::") && !code[..at].ends_with("(in "));
    let home = |path: ModulePath| {
        let mut home = module.to_vec();
        for name in path {
            match name.as_str() {
                "crate" => home.clear(),
                "super" => drop(home.pop()),
                _ if modules.contains_key(&[&home[..], std::slice::from_ref(&name)].concat()) => {
                    home.push(name)
                }
                _ => {
                    let parent = without_comments(modules.get(&home).map_or("", String::as_str));
                    let mut uses = parent.split("use ").skip(1).flat_map(|text| expand(text).0);
                    let child = uses.find(|path| path.len() > 1 && path.last() == Some(&name));
                    let child = child.map(|path| [&home[..], &path[..1]].concat());
                    return child.filter(|child| modules.contains_key(child)).unwrap_or(home);
                }
            }
        }
        home
    };
    starts.flat_map(|at| expand(&code[at..]).0).map(home).collect()
}

/// The table of folders: each with those that it may import.
fn table(heading: &str) -> BTreeMap<String, Vec<String>> {
    let mut table = BTreeMap::new();
    let mut above: Vec<String> = Vec::new();
    let (_, section) = include_str!("../ARCHITECTURE.md").split_once(heading).unwrap();
    let rows = section.lines().skip_while(|line| !line.starts_with("| `"));
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let names = |cell: &str| -> Vec<String> {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(|name| name.trim_end_matches('/').trim_end_matches(".rs").to_owned())
                .collect()
        };
        let allowed = if cells[3].contains("All above") { above.clone() } else { names(cells[3]) };
        assert!(allowed.iter().all(|name| above.contains(name)), "{row}");
        table.extend(names(cells[1]).into_iter().map(|folder| (folder, allowed.clone())));
        above.extend(names(cells[1]));
    }
    table
}

#[test]
fn every_import_follows_the_table() {
    for (source, heading) in PACKAGES {
        let (modules, table) = (modules(source), table(heading));
        let folders: BTreeSet<&String> = modules.keys().map(|module| &module[0]).collect();
        assert!(table.keys().eq(folders), "the table must list all that {source} holds");
        for module in modules.keys() {
            for import in imports(&modules, module) {
                let is_allowed = |folder: &String| *folder == module[0] || table[&module[0]].contains(folder);
                assert!(import.first().is_some_and(is_allowed), "{module:?} imports {import:?}");
            }
        }
    }
    let of_worker = imports(&modules("src"), &["runtime".into(), "worker".into()]);
    assert!(of_worker.contains(&vec!["tools".into(), "toolbox".into()]));
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    for (source, _) in PACKAGES {
        let modules = modules(source);
        let mut edges = BTreeSet::new();
        for module in modules.keys() {
            for import in imports(&modules, module) {
                if let Some(fork) = module.iter().zip(&import).position(|(ours, theirs)| ours != theirs) {
                    edges.insert((module[..=fork].join("/"), import[..=fork].join("/")));
                }
            }
        }
        assert!(edges.len() > modules.len());
        while let Some(leaf) = edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned()
        {
            edges.retain(|(_, to)| *to != leaf.1);
        }
        assert_eq!(edges, BTreeSet::new());
    }
}

#[test]
fn only_the_commands_and_the_fronts_name_a_command() {
    let mut modules = modules("src");
    modules.retain(|module, _| !["commands", "api", "cli", "python"].contains(&module[0].as_str()));
    for (module, code) in modules {
        // A field, many arguments and the key of a stored report happen to have such names.
        let code = code.replace("Count = \"count\"", "").replace("rename = \"bench\"", "");
        for name in [
            "solve", "count", "check", "generate", "shuffle", "dedup", "bench", "sample", "split", "score",
            "minimize", "fill",
        ] {
            assert!(
                !code.contains(&format!("\"{name}\""))
                    && (name == "count" || !code.contains(&format!("`{name}`"))),
                "{module:?}: {name}"
            );
        }
    }
}
