//! A table of figures, for the terminal or for a page.

use std::fmt;

use comfy_table::{Table, presets};

use super::statistics::Estimate;

pub(crate) struct Sheet {
    pub(crate) headings: Vec<String>,
    /// The first cell of each says what it is about.
    pub(crate) rows: Vec<Vec<Cell>>,
    /// Whether the estimates in a column are alike enough to be drawn on one scale.
    pub(crate) has_charts: bool,
}

pub(crate) enum Cell {
    Text(String),
    Mean(Option<Estimate>),
    /// From 0 to 1.
    Share(Option<Estimate>),
}

impl Sheet {
    pub(crate) fn new<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [Cell; N]>) -> Sheet {
        Sheet {
            headings: headings.map(String::from).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
            has_charts: true,
        }
    }

    pub(crate) fn without_charts(self) -> Sheet {
        Sheet { has_charts: false, ..self }
    }
}

/// The interval of a mean of fewer games is too wide to say anything, and is not shown.
const FEWEST_SAMPLES: usize = 5;

impl Cell {
    pub(crate) fn text(text: impl fmt::Display) -> Cell {
        Cell::Text(text.to_string())
    }

    /// Its estimate as it is shown: a share is in percent.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        match *self {
            Cell::Text(_) => None,
            Cell::Mean(estimate) => {
                estimate.map(|it| Estimate { interval: it.interval.filter(|_| it.samples >= FEWEST_SAMPLES), ..it })
            }
            Cell::Share(estimate) => estimate.map(|Estimate { value, interval, samples }| Estimate {
                value: 100.0 * value,
                interval: interval.map(|(low, high)| (100.0 * low, 100.0 * high)),
                samples,
            }),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Estimate { value, interval, .. }, is_share) = match (self, self.estimate()) {
            (Cell::Text(text), _) => return formatter.write_str(text),
            (_, None) => return formatter.write_str("-"),
            (cell, Some(estimate)) => (estimate, matches!(cell, Cell::Share(_))),
        };
        let decimals = usize::from(!is_share && value.abs() < 100.0);
        let rounded = |number: f64| {
            let is_shown_as_zero = number.abs() < 0.5 / 10f64.powi(decimals as i32);
            format!("{:.decimals$}", if is_shown_as_zero { 0.0 } else { number })
        };
        write!(formatter, "{}{}", rounded(value), if is_share { "%" } else { "" })?;
        interval.map_or(Ok(()), |(low, high)| write!(formatter, " ({} to {})", rounded(low), rounded(high)))
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).set_header(&self.headings).add_rows(&self.rows);
        table.column_iter_mut().for_each(|column| {
            column.set_padding((0, 3));
        });
        formatter.write_str(&table.trim_fmt())
    }
}
