//! Takes one family's part out of the engine's sources.
//!
//! A line that is only `@Eighteen`, `@Boom` or `@Both`, with or without `//` before it, opens a section. The section
//! lasts until the next such line at its depth, or until the text is indented less than its mark.

use railspec_engine::{Family, Section};

fn mark(line: &str) -> Option<Section> {
    let name = line.trim().trim_start_matches("// ").strip_prefix('@')?;
    [Section::Both, Section::Eighteen, Section::Boom].into_iter().find(|section| format!("{section:?}") == name)
}

/// A text without its marks, and without the sections of other families.
pub(super) fn keep(family: Family, text: &str) -> String {
    let (mut kept, mut open) = (Vec::<&str>::new(), Vec::<(usize, Section)>::new());
    // Whether lines have been left out since the last one with any text, and so may have left a gap behind.
    let mut has_cut = false;
    for line in text.lines() {
        let (content, marked) = (line.trim_start(), mark(line));
        let indent = line.len() - content.len();
        open.retain(|&(depth, _)| content.is_empty() || depth < indent || depth == indent && marked.is_none());
        open.extend(marked.map(|section| (indent, section)));
        let is_ours = marked.is_none() && open.iter().all(|&(_, section)| family.has(section));
        // A gap is kept even from another family's section, where it parts what comes before and after.
        let is_gap =
            content.is_empty() && (!has_cut || kept.last().is_some_and(|it| !it.is_empty() && !it.ends_with('{')));
        if is_gap || is_ours && !content.is_empty() {
            kept.pop_if(|last| has_cut && last.is_empty() && content.starts_with('}'));
            kept.push(line);
        }
        has_cut = !is_ours || has_cut && content.is_empty();
    }
    kept.join("\n").trim_end().to_owned() + "\n"
}

/// The files that the family's part of `src/lib.rs` leads to, each cut down to that part.
pub(super) fn carried<'a>(family: Family, sources: &[(&'a str, &str)]) -> Vec<(&'a str, String)> {
    let (mut files, mut wanted) = (Vec::new(), vec!["src/lib.rs".to_owned()]);
    while let Some(path) = wanted.pop() {
        let Some(&(path, text)) = sources.iter().find(|(known, _)| *known == path) else { continue };
        let text = keep(family, text);
        let folder = path.trim_end_matches(".rs").trim_end_matches("/mod").trim_end_matches("/lib");
        for line in text.lines().filter(|line| !line.starts_with(['/', ' '])) {
            if let [.., "mod", name] = line.strip_suffix(';').unwrap_or_default().split(' ').collect::<Vec<_>>()[..] {
                wanted.extend([format!("{folder}/{name}.rs"), format!("{folder}/{name}/mod.rs")]);
            }
        }
        files.push((path, text));
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_ends_at_the_next_mark_or_with_its_block() {
        let text =
            "a\n\n// @Boom\n\nb {\n    // @Eighteen\n    c\n}\n\n// @Both\nd {\n    e\n\n    @Eighteen\n    f\n}\n";
        assert_eq!(keep(Family::Boom, text), "a\n\nb {\n}\n\nd {\n    e\n}\n");
        assert_eq!(keep(Family::Eighteen, text), "a\n\nd {\n    e\n\n    f\n}\n");
    }

    #[test]
    fn a_module_goes_with_the_line_that_declares_it() {
        let root = "mod a;\n// @Boom\npub mod b;\n";
        let sources = [("src/lib.rs", root), ("src/a.rs", ""), ("src/b/mod.rs", "mod c;"), ("src/b/c.rs", "")];
        let paths = |family| carried(family, &sources).into_iter().map(|(path, _)| path).collect::<Vec<_>>();
        assert_eq!(paths(Family::Eighteen), ["src/lib.rs", "src/a.rs"]);
        assert_eq!(paths(Family::Boom), ["src/lib.rs", "src/b/mod.rs", "src/b/c.rs", "src/a.rs"]);
    }
}
