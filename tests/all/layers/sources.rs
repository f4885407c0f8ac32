//! What the files of a crate import, with each name followed to the file that defines it.
//!
//! Code under `#[cfg(test)]` is left out. Only paths count: a method call names no file.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, UseTree};

/// The segments of a path. The name of a module starts below the crate's root.
pub type Name = Vec<String>;

/// Gives the text of a file, by its path below `src`.
type Reader<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Default)]
struct Module {
    /// The module whose file this is in: itself, unless it is inline.
    file: Name,
    /// The path behind each name that a `use` brings in.
    aliases: BTreeMap<String, Name>,
    /// The paths before each `::*`.
    globs: Vec<Name>,
    /// Every path in it, as written.
    paths: BTreeSet<Name>,
}

/// The modules of a library.
pub struct Crate {
    modules: BTreeMap<Name, Module>,
}

impl Crate {
    /// Reads `lib.rs`, and every module that it leads to.
    pub fn parse(read: Reader) -> Crate {
        let mut parser = Parser {
            read,
            modules: BTreeMap::new(),
            current: Name::new(),
        };
        parser.parse_file(&read("lib.rs").unwrap());
        Crate {
            modules: parser.modules,
        }
    }

    /// For each file, the other files that it imports.
    pub fn imports(&self) -> BTreeMap<Name, BTreeSet<Name>> {
        let mut imports = BTreeMap::<Name, BTreeSet<Name>>::new();
        for (name, module) in &self.modules {
            let imported = imports.entry(module.file.clone()).or_default();
            for path in &module.paths {
                if let Some(target) = self.resolve(name, path) {
                    imported.insert(self.modules[&target.module].file.clone());
                }
            }
            imported.remove(&module.file);
        }
        imports
    }

    /// The modules that name any of these libraries.
    pub fn users_of(&self, libraries: &[&str]) -> Vec<String> {
        let is_theirs = |path: &Name| libraries.contains(&path[0].as_str());
        self.modules
            .iter()
            .filter(|(_, module)| module.paths.iter().any(is_theirs))
            .map(|(name, _)| name.join("::"))
            .collect()
    }

    /// Where a path leads from a module, or `None` if it is a local name or another crate's.
    fn resolve(&self, from: &Name, path: &[String]) -> Option<Target> {
        let mut module = from.clone();
        for (position, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ => match self.look_up(&module, segment, position + 1 == path.len()) {
                    Some(target) if target.is_item => return Some(target),
                    Some(target) => module = target.module,
                    None if position == 0 => return None,
                    None => {
                        return Some(Target {
                            module,
                            is_item: true,
                        });
                    }
                },
            }
        }
        Some(Target {
            module,
            is_item: false,
        })
    }

    /// What a name means in a module, unless it is an item of the module's own.
    fn look_up(&self, within: &Name, name: &str, is_last: bool) -> Option<Target> {
        let module = &self.modules[within];
        let child = [&within[..], &[name.to_owned()]].concat();
        let is_child = self.modules.contains_key(&child);

        // A function may have the name of a module, as `geom::point` does, and ends a path.
        if let Some(path) = module.aliases.get(name)
            && path != &[name]
            && (is_child && is_last || !is_child && path[0] != name)
        {
            return self.resolve(within, path);
        }
        if is_child {
            return Some(Target {
                module: child,
                is_item: false,
            });
        }

        // A glob of a module further in is an import of that module, whatever is taken from it.
        let outer = module.globs.iter();
        outer
            .filter(|glob| ["crate", "super"].contains(&glob[0].as_str()))
            .filter_map(|glob| self.resolve(within, glob))
            .filter(|target| !target.is_item && target.module != *within)
            .find_map(|target| self.look_up(&target.module, name, is_last))
    }
}

/// A module, or an item that it defines.
struct Target {
    module: Name,
    is_item: bool,
}

struct Parser<'a> {
    read: Reader<'a>,
    modules: BTreeMap<Name, Module>,
    current: Name,
}

impl Parser<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn parse_file(&mut self, text: &str) {
        self.module().file = self.current.clone();
        match syn::parse_file(text) {
            Ok(file) => self.visit_file(&file),
            Err(error) => panic!("{}: {error}", self.current.join("::")),
        }
    }

    fn add_use(&mut self, mut path: Name, tree: &UseTree) {
        let (ident, rename) = match tree {
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
            UseTree::Path(branch) => {
                path.push(branch.ident.to_string());
                return self.add_use(path, &branch.tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree);
                }
                return;
            }
            UseTree::Glob(_) => {
                self.module().globs.push(path.clone());
                self.module().paths.insert(path);
                return;
            }
        };

        if ident != "self" {
            path.push(ident.to_string());
        }
        let name = rename.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().aliases.insert(name, path.clone());
        self.module().paths.insert(path);
    }

    /// A macro's arguments have no grammar, so any words that are joined by `::` are a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut paths: Vec<Name> = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(word) => match paths.last_mut() {
                    Some(path) if colons == 2 => path.push(word.to_string()),
                    _ => paths.push(vec![word.to_string()]),
                },
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
            colons = 0;
        }
        paths.retain(|path| path.len() > 1);
        self.module().paths.extend(paths);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let condition = attribute.parse_args::<syn::Ident>();
        attribute.path().is_ident("cfg") && condition.is_ok_and(|word| word == "test")
    })
}

impl Visit<'_> for Parser<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        let attributes: &[Attribute] = match item {
            syn::Item::Const(item) => &item.attrs,
            syn::Item::Enum(item) => &item.attrs,
            syn::Item::Fn(item) => &item.attrs,
            syn::Item::Impl(item) => &item.attrs,
            syn::Item::Mod(item) => &item.attrs,
            syn::Item::Struct(item) => &item.attrs,
            syn::Item::Use(item) => &item.attrs,
            _ => &[],
        };
        if !is_for_tests(attributes) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let file = self.module().file.clone();
        self.current.push(item.ident.to_string());
        if item.content.is_some() {
            self.module().file = file;
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.current.join("/");
            let text = (self.read)(&format!("{stem}.rs"))
                .or_else(|| (self.read)(&format!("{stem}/mod.rs")));
            self.parse_file(&text.unwrap_or_else(|| panic!("{stem} has no file")));
        }
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Name::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let name = path.segments.iter().map(|part| part.ident.to_string());
        self.module().paths.insert(name.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
