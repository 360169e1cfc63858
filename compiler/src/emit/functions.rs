//! A Rust function for each formula that the title uses. Formulas that come out the same share one.

use std::collections::HashMap;
use std::sync::Arc;

use super::expression::{Expressions, context_name};
use super::identifiers::{Case, Namespace};
use super::names::Names;
use super::prose::{code, doc_comment};
use crate::formula::Tree;

pub(super) struct Functions<'a> {
    trees: &'a [Arc<Tree>],
    namespace: Namespace,
    /// The name of each function, by the code that follows it.
    known: HashMap<String, String>,
    items: Vec<String>,
}

impl<'a> Functions<'a> {
    pub(super) fn new(trees: &'a [Arc<Tree>]) -> Self {
        Functions { trees, namespace: Namespace::new(Case::Snake, &[]), known: HashMap::new(), items: Vec::new() }
    }

    /// Gives the constructor of `Formula` that takes this formula's function, and the path of that function.
    pub(super) fn add(&mut self, serial: usize, text: &str, names: &Names) -> Option<(&'static str, String)> {
        let (tree, expressions) = (self.trees.get(serial)?, Expressions(names));
        let (constructor, result, body) = match tree.list {
            true => ("Formula::compiled_list", "List", expressions.list(&tree.node).body()),
            false => ("Formula::compiled", "Value", expressions.value(&tree.node).body()),
        };
        let function = format!("({}: &Context) -> {result} {{ {body} }}", context_name(&body));
        let name = self.known.entry(function).or_insert_with_key(|function| {
            let name = self.namespace.identifier(&tree.purpose, "formula");
            self.items.push(format!("{}pub(super) fn {name}{function}", doc_comment("", &[code(text)])));
            name
        });
        Some((constructor, format!("formulas::{name}")))
    }

    /// `src/title/formulas.rs`
    pub(super) fn module(&self) -> Result<String, String> {
        let mut text = "//! The title's formulas. Each is named after its first use.\n\nuse super::*;\n".to_owned();
        for item in &self.items {
            let file = syn::parse_file(item).map_err(|error| format!("{error} in the Rust for a formula: {item}"))?;
            text += &format!("\n{}", prettyplease::unparse(&file));
        }
        Ok(text)
    }
}
