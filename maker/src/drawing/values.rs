//! What each stop pays.

use railspec_engine::model::{Color, StopKind};

use super::Reader;
use crate::geometry::Point;
use crate::text::{numbers_in, word};

impl Reader<'_, '_> {
    pub(super) fn values(&mut self) {
        let mut values = Vec::new();
        for node in self.layers.get("values").objects() {
            let Some(written) = node.get("value").words() else { continue };
            let place = Point::of(node, self.setting.turn());
            match numbers_in(&written).first().filter(|_| !written.starts_with('-') && !self.places.is_empty()) {
                Some(&value) => {
                    if value.to_string() != written {
                        self.doubt(format!("the file has the value {written}"));
                    }
                    values.push((value, place));
                }
                None => self.lose(format!("the value {written}, which no stop pays")),
            }
        }
        self.share_out(&values);
        self.revenues();
    }

    fn share_out(&mut self, values: &[(i64, Point)]) {
        let (stops, Some(&(first, _))) = (&mut self.drawn.face.stops, values.first()) else { return };
        if values.iter().all(|&(value, _)| value == first) && stops.iter().all(|stop| stop.kind == stops[0].kind) {
            return stops.iter_mut().for_each(|stop| stop.value = first);
        }
        // The nearest pairs come first, so that each stop gets a value of its own while there is one.
        let pairs = (0..stops.len()).flat_map(|stop| (0..values.len()).map(move |value| (stop, value)));
        let mut pairs: Vec<_> = pairs.collect();
        let distance = |&(stop, value): &(usize, usize)| self.places[stop].distance(values[value].1);
        if stops.len() > 1 {
            pairs.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        let mut given = vec![None; stops.len()];
        for shares in [false, true] {
            for &(stop, value) in &pairs {
                if given[stop].is_none() && (shares || !given.contains(&Some(value))) {
                    (given[stop], stops[stop].value) = (Some(value), values[value].0);
                }
            }
        }
        let why = if stops.len() > 1 { "each value goes with the nearest stop" } else { "the first value counts" };
        self.doubt(why);
        for spare in (0..values.len()).filter(|&value| !given.contains(&Some(value))) {
            self.lose(format!("the further value {}", values[spare].0));
        }
    }

    /// The values by phase, which belong to the cities if there are any.
    fn revenues(&mut self) {
        let (mut by_color, mut by_train) = (Vec::<(Color, i64)>::new(), Vec::new());
        let revenues = self.layers.get("offBoardRevenue").get("revenues").objects();
        let mut always = None;
        for revenue in &revenues {
            let amount = ["value", "cost", "revenue"].into_iter().find_map(|key| revenue.get(key).words());
            let (Some(written), name) = (amount, revenue.get("color").words().unwrap_or_default()) else { continue };
            let prefix = written.trim_end_matches(|c: char| c.is_ascii_digit());
            let train = self.setting.trains.iter().find(|id| **id == word(prefix) || name == "black" && *id == "D");
            let color = self.setting.palette.color(&name).filter(|(color, _)| *color != Color::White);
            let is_new = |color: Color| by_color.iter().all(|&(earlier, _)| earlier != color);
            match (numbers_in(&written).last().filter(|_| !written.starts_with('-')), train, color) {
                (Some(&value), Some(train), _) => by_train.push((train.clone(), value)),
                (Some(&value), _, Some((color, why))) if is_new(color) && !prefix.contains(char::is_alphabetic) => {
                    by_color.push((color, value));
                    let odd = prefix
                        .contains(|c: char| !"$£€¥".contains(c))
                        .then(|| format!("the file has the value {written}"));
                    why.into_iter().chain(odd).for_each(|why| self.doubt(why));
                }
                (Some(&value), ..) if revenues.len() == 1 => always = Some(value),
                _ => self.lose(format!("the {name} revenue {written}, which fits no phase or train")),
            }
        }
        let stops = &mut self.drawn.face.stops;
        let has_city = stops.iter().any(|stop| stop.kind == StopKind::City);
        let mut replaced = None;
        for stop in stops.iter_mut().filter(|stop| !revenues.is_empty() && (stop.kind == StopKind::City || !has_city)) {
            if !by_color.is_empty() || always.is_some() {
                replaced = replaced.or(Some(stop.value).filter(|&value| value > 0));
                stop.value = always.unwrap_or(0);
            }
            (stop.by_color, stop.by_train) = (by_color.clone(), by_train.clone());
        }
        replaced.into_iter().for_each(|value| self.lose(format!("the value {value}, beside its revenues")));
    }
}
