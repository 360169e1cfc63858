//! A title's text in Markdown and doc comments, where it must stay text.

/// How long a line of a doc comment grows, without its `///` and indentation.
const WIDTH: usize = 108;

/// One line, with anything that is invisible or changes the direction of writing spelt out.
fn visible(text: &str) -> String {
    // Unlike that of a `char`, the escaping of a string lets an accent follow a letter.
    let shows = |c: char| c.is_ascii_graphic() || format!("a{c}").escape_debug().count() == 2;
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.chars().map(|c| if shows(c) { c.to_string() } else { c.escape_unicode().to_string() }).collect()
}

/// Markdown that reads as the text does, wherever between words its lines are broken.
pub(super) fn plain(text: &str) -> String {
    let escape = |word: &str| {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let mut escaped = String::new();
        for (at, c) in word.char_indices() {
            let is_bullet = "-+=".contains(c) && at == 0;
            let ends_item_number = ".)".contains(c) && is_number(&word[..at]);
            let starts_list = is_bullet || ends_item_number;
            if starts_list || "\\`*_[]<>#|~&".contains(c) || word[at..].starts_with("://") {
                escaped.push('\\');
            }
            escaped.push(c);
        }
        escaped
    };
    visible(text).split(' ').map(escape).collect::<Vec<_>>().join(" ")
}

/// `.rail` text as a code span, if one can hold it.
pub(super) fn code(text: &str) -> String {
    if text.contains('`') || text.trim().is_empty() { plain(text) } else { format!("`{}`", visible(text)) }
}

/// A doc comment of Markdown paragraphs. Empty ones are left out, and one with a code span is not wrapped.
pub(super) fn doc_comment(indent: &str, paragraphs: &[String]) -> String {
    let comment = |paragraph: &String| {
        let mut lines: Vec<String> = Vec::new();
        for word in paragraph.split(' ') {
            match lines.last_mut() {
                Some(line) if paragraph.contains('`') || line.len() + word.len() < WIDTH => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        lines.iter().map(|line| format!("{indent}/// {line}\n")).collect::<String>()
    };
    let comments: Vec<_> = paragraphs.iter().filter(|paragraph| !paragraph.is_empty()).map(comment).collect();
    comments.join(&format!("{indent}///\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_controls_are_escaped() {
        assert_eq!(plain("1. ``` [a]\t<b> - 東京's \u{202e}"), r"1\. \`\`\` \[a\] \<b\> \- 東京's \\u{202e}");
        assert_eq!(code("a  < b"), "`a < b`");
    }
}
