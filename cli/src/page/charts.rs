//! Charts as SVG. One that has nothing to show is `None`.

use plotters::prelude::*;
use railspec_engine::Money;

use crate::figures::statistics::Estimate;

/// One line of a chart, with a value or a gap for each round.
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) values: Vec<Option<Money>>,
}

/// They can be told apart by most people who are colour-blind. Beyond them, lines are dashed.
const COLORS: [RGBColor; 9] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x22, 0x22, 0x22),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x99, 0x99, 0x99),
];
const FONT: (&str, u32) = ("sans-serif", 15);
/// A longer name is cut short in a chart. The table beside it has it whole.
const LONGEST_NAME: usize = 18;

pub(super) fn color_code(place: usize) -> String {
    let RGBColor(red, green, blue) = COLORS[place % COLORS.len()];
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn is_dashed(place: usize) -> bool {
    place / COLORS.len() % 2 == 1
}

pub(super) fn lines(rounds: &[String], series: &[Series]) -> Option<String> {
    let values = series.iter().flat_map(|it| it.values.iter().flatten()).map(|&value| value as f64);
    let (least, most) = (values.clone().fold(0.0, f64::min), values.reduce(f64::max)?);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (960, 300)).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder.margin(8).margin_right(24).x_label_area_size(24).y_label_area_size(52);
        let mut chart = builder.build_cartesian_2d(0..rounds.len().max(2) - 1, least..most.max(1.0) * 1.04).ok()?;
        let (round, whole) =
            (|place: &usize| rounds.get(*place).cloned().unwrap_or_default(), |it: &f64| format!("{it:.0}"));
        let mut mesh = chart.configure_mesh();
        // Asked for no light lines on an axis of whole numbers, plotters never ends.
        mesh.max_light_lines(1).light_line_style(TRANSPARENT);
        mesh.bold_line_style(BLACK.mix(0.08)).label_style(FONT).x_labels(17).y_labels(8);
        mesh.x_label_formatter(&round).y_label_formatter(&whole).draw().ok()?;
        for (place, series) in series.iter().enumerate() {
            let points = series.values.iter().enumerate().filter_map(|(round, value)| Some((round, (*value)? as f64)));
            let style = COLORS[place % COLORS.len()].stroke_width(2);
            chart.draw_series(points.clone().map(|point| Circle::new(point, 2, style.filled()))).ok()?;
            match is_dashed(place) {
                true => chart.draw_series(DashedLineSeries::new(points, 6, 4, style)).ok()?,
                false => chart.draw_series(LineSeries::new(points, style)).ok()?,
            };
        }
        area.present().ok()?;
    }
    Some(svg)
}

/// A bar for each estimate, with a line for its interval.
pub(super) fn bars(estimates: &[(String, Estimate)], is_percent: bool) -> Option<String> {
    let interval = |estimate: &Estimate| estimate.interval.unwrap_or((estimate.value, estimate.value));
    let most = estimates.iter().map(|(_, it)| interval(it).1).reduce(f64::max).filter(|_| estimates.len() > 1)?;
    let least = estimates.iter().map(|(_, it)| it.value).fold(0.0, f64::min);
    let mut svg = String::new();
    {
        let rows = estimates.len() as f64;
        let area = SVGBackend::with_string(&mut svg, (460, 40 + 20 * estimates.len() as u32)).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder.margin(6).margin_right(24).x_label_area_size(24).y_label_area_size(120);
        let mut chart =
            builder.build_cartesian_2d(least..if is_percent { 100.0 } else { most.max(1.0) }, 0.0..rows).ok()?;
        let label = |value: &f64| format!("{value:.0}{}", if is_percent { "%" } else { "" });
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.08)).label_style(FONT).y_labels(0);
        mesh.x_labels(6).x_label_formatter(&label).draw().ok()?;
        for (place, (name, estimate)) in estimates.iter().enumerate() {
            let (middle, (low, high)) = (rows - place as f64 - 0.5, interval(estimate));
            let bar = Rectangle::new([(0.0, middle - 0.35), (estimate.value, middle + 0.35)], COLORS[6].filled());
            chart.draw_series([bar]).ok()?;
            chart
                .draw_series(LineSeries::new([(low.max(least), middle), (high, middle)], BLACK.stroke_width(2)))
                .ok()?;
            let (_, height) = chart.backend_coord(&(least, middle));
            area.draw(&Text::new(name.chars().take(LONGEST_NAME).collect::<String>(), (0, height - 6), FONT)).ok()?;
        }
        area.present().ok()?;
    }
    Some(svg)
}
