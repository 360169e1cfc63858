//! A page of tables and charts, as one file that needs nothing else. All text is escaped here.

mod charts;

use std::fmt::{Display, Write};
use std::path::Path;

use railspec_compiler::internal::read_text;
use railspec_engine::draw::Escaped;

pub(crate) use charts::Series;

use crate::figures::sheet::{Cell, Sheet};
use crate::file;
use crate::output::{Stop, tell};

/// Only a file that begins so is written over.
const BEGINNING: &str = "<!doctype html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"railspec report\">\n";

pub(crate) struct Page(String);

/// Whether there is an earlier report at a path. Any other file is in the way.
pub(crate) fn is_taken(path: &Path) -> Result<bool, Stop> {
    if path.symlink_metadata().is_err() {
        let has_folder = path.parent().is_none_or(|folder| folder.as_os_str().is_empty() || folder.is_dir());
        let no_folder = || Stop::BadCall(format!("the folder of `{}` does not exist", path.display()));
        return has_folder.then_some(false).ok_or_else(no_folder);
    }
    let is_a_report = path.is_file() && read_text(path).is_ok_and(|text| text.starts_with(BEGINNING));
    let in_the_way = || Stop::Failed(format!("`{}` holds something else already; choose another name", path.display()));
    is_a_report.then_some(true).ok_or_else(in_the_way)
}

impl Page {
    pub(crate) fn new(title: &str) -> Page {
        let (title, style) = (Escaped(title), include_str!("style.css"));
        Page(format!(
            "{BEGINNING}<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
        ))
    }

    fn markup(&mut self, markup: impl Display) {
        writeln!(self.0, "{markup}").ok();
    }

    /// `tag` is `h2`, `p` or the like.
    pub(crate) fn text(&mut self, tag: &str, text: &str) {
        self.markup(format_args!("<{tag}>{}</{tag}>", Escaped(text)));
    }

    /// The table, with a chart for each column of estimates if it has those.
    pub(crate) fn sheet(&mut self, sheet: &Sheet) {
        if sheet.rows.is_empty() {
            return;
        }
        self.markup("<table><thead><tr>");
        sheet.headings.iter().for_each(|heading| self.text("th", heading));
        self.markup("</tr></thead>");
        for row in &sheet.rows {
            self.markup("<tr>");
            row.iter().for_each(|cell| self.text("td", &cell.to_string()));
            self.markup("</tr>");
        }
        self.markup("</table>");
        for (column, heading) in sheet.headings.iter().enumerate().filter(|_| sheet.has_charts) {
            let bars: Vec<_> =
                sheet.rows.iter().filter_map(|row| Some((row[0].to_string(), row[column].estimate()?))).collect();
            let is_share = matches!(sheet.rows[0][column], Cell::Share(_));
            if let Some(svg) = charts::bars(&bars, is_share) {
                let caption = format!("{heading}, by {}", sheet.headings[0].to_lowercase());
                self.figure("small", &caption, &svg);
            }
        }
    }

    /// `svg` has been drawn by the engine or for a chart, and its text is escaped already.
    pub(crate) fn figure(&mut self, class: &str, caption: &str, svg: &str) {
        self.markup(format_args!(
            "<figure class=\"{class}\"><figcaption>{}</figcaption>{svg}</figure>",
            Escaped(caption)
        ));
    }

    /// A chart with a line for each series, and its figures folded away beneath it.
    pub(crate) fn lines(&mut self, caption: &str, rounds: &[String], series: &[Series]) {
        let Some(svg) = charts::lines(rounds, series) else { return };
        let key = |(place, series): (usize, &Series)| {
            let (color, class) = (charts::color_code(place), if charts::is_dashed(place) { "dashed" } else { "" });
            format!("<span><i class=\"{class}\" style=\"color:{color}\"></i>{}</span> ", Escaped(&series.name))
        };
        let legend: String = series.iter().enumerate().map(key).collect();
        self.figure("", caption, &format!("{svg}<div class=\"legend\">{legend}</div>"));
        let row = |(place, round): (usize, &String)| {
            let values = series.iter().map(|it| it.values[place].map_or(Cell::text(""), Cell::text));
            [Cell::text(round)].into_iter().chain(values).collect()
        };
        let headings = ["Round".into()].into_iter().chain(series.iter().map(|it| it.name.clone())).collect();
        self.markup("<details><summary>The figures</summary>");
        self.sheet(&Sheet { headings, rows: rounds.iter().enumerate().map(row).collect(), has_charts: false });
        self.markup("</details>");
    }

    pub(crate) fn write(self, path: &Path) -> Result<(), Stop> {
        let text = self.0 + "</html>\n";
        let written = if is_taken(path)? { file::replace(path, &text) } else { file::write_new(path, &text) };
        written.map_err(|error| Stop::Failed(format!("cannot write `{}`: {error}", path.display())))?;
        tell(format_args!("Wrote {}", path.display()));
        Ok(())
    }
}
