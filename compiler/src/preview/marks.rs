//! The values that nothing checks: marked where they are shown, and listed.

use std::collections::BTreeSet;

use railspec_dsl::Span;
use railspec_engine::draw::Escaped;
use railspec_engine::model::Kind;

use super::Preview;
use super::problems::touch;
use crate::english::capital;
use crate::lower::RowKey;
use crate::proof::{Checklist, Line, Mark, Unpinned};

/// How a written value is framed, and a blank that could have been one.
const WRITTEN: &str = "fill:#7b2fd6;fill-opacity:.16;stroke:#7b2fd6;stroke-width:3";
const UNWRITTEN: &str = "stroke:#7b2fd6;stroke-width:2;stroke-dasharray:4 7";

impl Preview {
    /// Has the page and its pictures show what a checklist leaves to the proof-reader.
    pub fn mark(&mut self, checklist: Checklist) {
        self.checklist = Some(checklist);
    }

    fn unpinned(&self) -> impl Iterator<Item = &Unpinned> {
        self.checklist.iter().flat_map(|checklist| &checklist.unpinned)
    }

    pub(super) fn is_unpinned(&self, row: RowKey, field: &str) -> bool {
        let is_its =
            |mark: &Mark| matches!(mark, Mark::Field(its_row, its_field) if *its_row == row && its_field == field);
        self.unpinned().any(|it| it.is_in_base && it.marks.iter().any(is_its))
    }

    pub(super) fn has_unpinned_in(&self, span: Span) -> bool {
        self.unpinned().any(|it| touch(it.place.0, span))
    }

    /// A picture with frames round the hexes, cells and tiles that have such values.
    pub(super) fn marked(&self, svg: String) -> String {
        let selector = |mark: &Mark| match *mark {
            Mark::Cell(cell) => Some(format!("[data-cell=\"{} {}\"]", cell.row, cell.column)),
            Mark::Field(Some((kind @ (Kind::Hex | Kind::Tile), index)), _) => {
                Some(format!("[data-{}=\"{}\"]", kind.word(), Escaped(self.title.entries(kind).nth(index)?.id)))
            }
            Mark::Field(..) => None,
        };
        let rule = |(is_unwritten, style): (bool, &str)| {
            let values = self.unpinned().filter(|it| it.is_in_base && it.is_unwritten == is_unwritten);
            let selectors: BTreeSet<_> = values.flat_map(|it| &it.marks).filter_map(selector).collect();
            let is_here = |selector: &String| svg.contains(selector.trim_matches(['[', ']']));
            let selectors: Vec<_> = selectors.into_iter().filter(is_here).collect();
            (!selectors.is_empty()).then(|| format!("{}{{{style}}}", selectors.join(",")))
        };
        let solid = format!("{WRITTEN};stroke-dasharray:none");
        let rules: String = [(true, UNWRITTEN), (false, &solid)].into_iter().filter_map(rule).collect();
        match svg.rsplit_once("</svg>").filter(|_| !rules.is_empty()) {
            Some((picture, end)) => format!("{picture}<style>{rules}</style></svg>{end}"),
            None => svg,
        }
    }

    /// What the marks mean, for the top of the page.
    pub(super) fn key_to_marks(&self) -> String {
        let Some(checklist) = &self.checklist else { return String::new() };
        let (open, all) = (checklist.unpinned.len(), checklist.unpinned.len() + checklist.pinned);
        format!(
            "<p>Nothing checks {open} of its {all} values. They are <span class=\"unpinned\">marked</span>, and listed at the end. \
             A dashed frame means that something could be missing there.</p>"
        )
    }

    pub(super) fn checklist(&self) -> String {
        let Some(checklist) = &self.checklist else { return String::new() };
        let line = |Line { subject, items, place }: &Line| {
            let (subject, items) = (capital(subject), items.join("; "));
            let (subject, items, place) = (Escaped(&subject), Escaped(&items), Escaped(place));
            format!("<label><input type=\"checkbox\"> <b>{subject}</b>: {items} <small>{place}</small></label>\n")
        };
        let chapters = checklist.by_chapter(&self.compilation.sources).into_iter();
        chapters
            .map(|(it, lines)| format!("<h3>{}</h3>\n{}", it.heading(), lines.iter().map(line).collect::<String>()))
            .collect()
    }
}
