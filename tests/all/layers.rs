//! Imports point down the layers only, and never in a circle.

mod sources;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use sources::{Crate, Name};

/// From the bottom up. Layers on one row do not import each other.
const LAYERS: [&[&str]; 9] = [
    &["geom"],
    &["raster"],
    &["scene"],
    &["formats"],
    &["ops", "probe", "render"],
    &["explain"],
    &["store"],
    &["editor"],
    &["cli", "ui"],
];

fn polylab() -> Crate {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Crate::parse(&|file| std::fs::read_to_string(folder.join(file)).ok())
}

fn height(layer: &str) -> usize {
    let row = LAYERS.iter().position(|row| row.contains(&layer));
    row.unwrap_or_else(|| panic!("`{layer}` is not among the layers"))
}

fn arrows<'a>(files: impl IntoIterator<Item = &'a Name>) -> String {
    let names: Vec<String> = files.into_iter().map(|file| file.join("::")).collect();
    names.join(" -> ")
}

/// The imports that reach a higher layer, or another on the same row.
fn upward_imports(code: &Crate) -> Vec<String> {
    let mut found = Vec::new();
    for (file, imported) in code.imports() {
        for other in &imported {
            if let (Some(from), Some(to)) = (file.first(), other.first())
                && from != to
                && height(from) <= height(to)
            {
                found.push(arrows([&file, other]));
            }
        }
    }
    found
}

/// The shortest circle that starts with one import, and avoids the parents of both its files.
fn circle_through<'a>(
    file: &'a Name,
    imported: &'a Name,
    imports: &'a BTreeMap<Name, BTreeSet<Name>>,
) -> Option<Vec<&'a Name>> {
    let holds_both = |other: &Name| file.starts_with(other) && imported.starts_with(other);
    if holds_both(file) || holds_both(imported) {
        return None;
    }

    let mut seen = BTreeSet::from([imported]);
    let mut ways = VecDeque::from([vec![file, imported]]);
    while let Some(way) = ways.pop_front() {
        let last = way[way.len() - 1];
        if last == file {
            return Some(way);
        }
        for next in &imports[last] {
            if !holds_both(next) && seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

/// Circles of imports, but for those that are made of a parent and files in its own folder.
fn circles(code: &Crate) -> Vec<String> {
    let imports = code.imports();
    let mut found = Vec::new();
    let mut reported = BTreeSet::new();
    for (file, others) in &imports {
        for imported in others {
            if let Some(circle) = circle_through(file, imported, &imports)
                && reported.insert(BTreeSet::from_iter(circle.clone()))
            {
                found.push(arrows(circle));
            }
        }
    }
    found
}

#[test]
fn imports_point_down() {
    assert_eq!(upward_imports(&polylab()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let found = circles(&polylab());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn only_the_ui_uses_egui() {
    let users = polylab().users_of(&["egui", "egui_plot", "eframe"]);
    assert!(!users.is_empty());
    for file in users {
        assert!(file.split("::").next() == Some("ui"), "{file} uses egui");
    }
}

#[test]
fn one_file_uses_the_overlay_library() {
    assert_eq!(
        polylab().users_of(&["i_overlay"]),
        ["geom::overlay::last_resort"]
    );
}

/// The checks themselves, on made-up crates.
mod checks {
    use super::*;

    fn made_up(files: &[(&str, &str)]) -> Crate {
        Crate::parse(&|wanted| {
            let (_, text) = files.iter().find(|(name, _)| *name == wanted)?;
            Some(text.to_string())
        })
    }

    fn two_layers(lower: &str, higher: &str, text: &str) -> Crate {
        made_up(&[
            ("lib.rs", &format!("mod {lower}; mod {higher};")),
            (&format!("{lower}.rs"), text),
            (&format!("{higher}.rs"), "pub struct Thing;"),
        ])
    }

    /// A layer in which `a` imports `b`, and `b` has this text.
    fn siblings(b: &str) -> Crate {
        let parent = "mod a; mod b; pub use a::{A, A as Other}; pub struct Own;";
        made_up(&[
            ("lib.rs", "mod geom;"),
            ("geom/mod.rs", parent),
            ("geom/a.rs", "use super::b::B; pub struct A;"),
            ("geom/b.rs", b),
        ])
    }

    #[test]
    fn an_upward_import_is_found_however_it_is_written() {
        for text in [
            "use crate::scene::Thing;",
            "use crate::{scene::{self}};",
            "use super::scene::*;",
            "fn f(_: Vec<crate::scene::Thing>) {}",
            "fn f() { use crate::scene::Thing; }",
            "fn f() { vec![(1, crate::scene::Thing)]; }",
            "mod inner { use super::super::scene::Thing; }",
        ] {
            let found = upward_imports(&two_layers("geom", "scene", text));
            assert_eq!(found, ["geom -> scene"], "{text}");
        }
    }

    #[test]
    fn an_import_along_a_row_is_found() {
        let code = two_layers("ops", "probe", "use crate::probe::Thing;");
        assert_eq!(upward_imports(&code), ["ops -> probe"]);
    }

    #[test]
    fn tests_and_comments_are_skipped() {
        for text in [
            "#[cfg(test)] mod tests { use crate::scene::Thing; }",
            "#[cfg(test)] mod in_a_file_that_is_never_read;",
            "#[cfg(test)] use crate::scene::Thing;",
            "impl A { #[cfg(test)] fn f(_: crate::scene::Thing) {} }",
            "/// See [`crate::scene::Thing`].\nstruct A;",
        ] {
            let found = upward_imports(&two_layers("geom", "scene", text));
            assert_eq!(found, [""; 0], "{text}");
        }
    }

    #[test]
    fn a_circle_is_found_through_re_exports() {
        for text in [
            "use super::a::A;",
            "use super::A;",
            "use crate::geom::Other;",
            "use crate::geom; fn f(_: geom::A) {}",
            "use super::*; fn f(_: A) {}",
        ] {
            let found = circles(&siblings(text));
            assert_eq!(found, ["geom::a -> geom::b -> geom::a"], "{text}");
        }
    }

    #[test]
    fn a_circle_of_three_is_found() {
        let code = made_up(&[
            ("lib.rs", "mod a; mod b; mod c;"),
            ("a.rs", "use crate::b;"),
            ("b.rs", "use crate::c;"),
            ("c.rs", "use crate::a;"),
        ]);
        assert_eq!(circles(&code), ["a -> b -> c -> a"]);
    }

    #[test]
    fn a_circle_that_leaves_a_folder_is_found_through_its_parent() {
        let code = made_up(&[
            ("lib.rs", "mod a; mod b;"),
            ("a.rs", "use crate::b::B;"),
            ("b/mod.rs", "mod child; pub struct B(child::Child);"),
            ("b/child.rs", "use crate::a::A;"),
        ]);
        assert_eq!(circles(&code), ["a -> b -> b::child -> a"]);
    }

    #[test]
    fn a_parent_and_its_child_may_import_each_other() {
        assert_eq!(circles(&siblings("use super::Own;")), [""; 0]);
    }

    #[test]
    fn a_library_is_found_without_a_use() {
        let code = two_layers("geom", "scene", "fn f(_: egui::Ui) {}");
        assert_eq!(code.users_of(&["egui"]), ["geom"]);
    }
}
