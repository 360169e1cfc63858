//! Completion, hover, definitions, the outline and formatting.

use ls_types::*;
use railspec_compiler::internal::{Document, Heading, Meaning, Role, TITLE_TEXT, outline};

use super::Server;
use super::convert::{self, Lines};

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

impl Server {
    /// The text of an open document, unless it is larger than a title can be.
    fn text(&self, document: &TextDocumentIdentifier) -> Option<&str> {
        let text = self.open.get(&convert::path(&document.uri))?;
        (text.len() <= TITLE_TEXT).then_some(text)
    }

    /// The document of a cursor, with its text and the cursor's offset.
    fn at(&self, cursor: &TextDocumentPositionParams) -> Option<(Document, &str, usize)> {
        let text = self.text(&cursor.text_document)?;
        Some((
            Document::new(&convert::path(&cursor.text_document.uri), &self.open),
            text,
            convert::offset(text, cursor.position),
        ))
    }

    pub(super) fn completion(&mut self, params: CompletionParams) -> Option<Vec<CompletionItem>> {
        let (document, text, offset) = self.at(&params.text_document_position)?;
        let (typed, meanings) = document.completions(offset);
        let typed = convert::range(text, &typed);
        let item = |(rank, meaning): (usize, Meaning)| CompletionItem {
            kind: Some(match meaning.role {
                Role::Keyword => CompletionItemKind::KEYWORD,
                Role::Field => CompletionItemKind::FIELD,
                Role::Word => CompletionItemKind::FUNCTION,
                Role::Name => CompletionItemKind::CONSTANT,
            }),
            detail: Some(meaning.summary),
            documentation: Some(Documentation::MarkupContent(markdown(meaning.explanation))),
            sort_text: Some(format!("{rank:05}")),
            text_edit: Some(TextEdit::new(typed, meaning.word.clone()).into()),
            label: meaning.word,
            ..Default::default()
        };
        Some(meanings.into_iter().enumerate().map(item).collect())
    }

    pub(super) fn hover(&mut self, params: HoverParams) -> Option<Hover> {
        let (document, text, offset) = self.at(&params.text_document_position_params)?;
        let (word, meanings) = document.meanings(offset)?;
        let said = meanings.iter().map(|meaning| match meaning.role {
            Role::Field => format!("`{}`: {}\n\n{}", meaning.word, meaning.summary, meaning.explanation),
            _ => format!("`{}`\n\n{}", meaning.summary, meaning.explanation),
        });
        let contents = HoverContents::Markup(markdown(said.collect::<Vec<_>>().join("\n\n---\n\n")));
        Some(Hover { contents, range: Some(convert::range(text, &word)) })
    }

    pub(super) fn definition(&mut self, params: GotoDefinitionParams) -> Option<Vec<Location>> {
        let (document, _, offset) = self.at(&params.text_document_position_params)?;
        let (_, meanings) = document.meanings(offset)?;
        Some(meanings.iter().filter_map(|meaning| self.files.location(meaning.declared.as_ref()?)).collect())
    }

    pub(super) fn symbols(&mut self, params: DocumentSymbolParams) -> Option<Vec<DocumentSymbol>> {
        #[expect(deprecated, reason = "the protocol's type has no default to take the old field from")]
        fn symbol(heading: Heading, lines: &Lines) -> DocumentSymbol {
            DocumentSymbol {
                name: heading.name,
                detail: None,
                kind: if heading.is_row { SymbolKind::ENUM_MEMBER } else { SymbolKind::STRUCT },
                tags: None,
                deprecated: None,
                range: lines.range(&heading.whole),
                selection_range: lines.range(&heading.range),
                children: Some(heading.parts.into_iter().map(|part| symbol(part, lines)).collect()),
            }
        }
        let text = self.text(&params.text_document)?;
        let lines = Lines::new(text);
        Some(outline(text).into_iter().map(|heading| symbol(heading, &lines)).collect())
    }

    /// A file with syntax errors is left alone.
    pub(super) fn formatting(&mut self, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let text = self.text(&params.text_document)?;
        let tidy = Some(railspec_dsl::format(text).ok()?).filter(|tidy| tidy != text);
        Some(tidy.map(|tidy| TextEdit::new(convert::range(text, &(0..text.len())), tidy)).into_iter().collect())
    }
}
