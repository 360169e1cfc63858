//! The map as text: hexes that are alike share a line.

use std::collections::BTreeMap;

use railspec_dsl::quote;
use railspec_engine::model::{Color, Letters};
use unicode_width::UnicodeWidthStr;

use super::{Hex, Map, Variant};
use crate::text::{Ids, wrapped};

impl Map<'_> {
    pub(in crate::import) fn write(&self) -> String {
        let Some((base, others)) = self.variants.split_first().filter(|(base, _)| !base.hexes.is_empty()) else {
            return String::new();
        };
        let letters =
            Some(self.grid.letters).filter(|&it| it != Letters::Usual).map(|it| format!("letters {}\n", it.word()));
        let mut text = format!(
            "{}\nmap {} {{\n{}{}\n{}}}\n",
            self.borders.write(),
            self.grid.orientation.word(),
            letters.unwrap_or_default(),
            self.entries(base),
            self.edges(base.edges.iter().map(|(edge, kind)| (edge, kind.as_str())))
        );
        let mut ids = Ids::default();
        ids.give("site");
        let options: Vec<_> = others.iter().map(|variant| ids.give(&variant.name.to_lowercase())).collect();
        for (at, variant) in others.iter().enumerate() {
            let excludes = if at > 0 { format!("excludes {}\n", options[..at].join(" ")) } else { String::new() };
            text += &format!(
                "\noption {} {} {{\n{excludes}{}}}\n",
                options[at],
                quote(&variant.name),
                self.changes(base, variant)
            );
        }
        text
    }

    /// The name and block of a hex, either of which may be empty.
    fn parts(&self, hex: &Hex) -> (String, String) {
        let (face, statements) =
            (&hex.drawn.face, hex.drawn.face.statements(self.grid.orientation.sides(), &hex.drawn.doubts));
        let name = if face.name.is_empty() { String::new() } else { quote(&face.name) };
        (name, if statements.is_empty() { String::new() } else { format!("{{ {} }}", statements.join("; ")) })
    }

    fn entries(&self, variant: &Variant) -> String {
        let mut hexes: Vec<_> = variant.hexes.values().collect();
        hexes.sort_by_key(|hex| (hex.drawn.face.color == Color::Red, hex.drawn.face.color as u8));
        let (mut unnamed, mut named) = (Vec::<(String, Vec<&str>)>::new(), Vec::new());
        for hex in hexes {
            let (name, block) = self.parts(hex);
            match unnamed.iter_mut().find(|(known, _)| *known == block) {
                _ if !name.is_empty() => named.push((&hex.id, name, block)),
                Some((_, ids)) => ids.push(&hex.id),
                None => unnamed.push((block, vec![&hex.id])),
            }
        }
        unnamed.sort_by_key(|(block, _)| !block.is_empty());
        let shared = unnamed.iter().flat_map(|(block, ids)| {
            wrapped(ids.iter().copied()).into_iter().map(move |ids| format!("{ids} {block}\n"))
        });
        let id_width = named.iter().map(|(id, ..)| id.len()).max().unwrap_or(0);
        let name_width = named.iter().map(|(_, name, _)| name.width()).max().unwrap_or(0);
        let single = named.iter().map(|(id, name, block)| {
            format!("{id:id_width$} {name}{} {block}\n", " ".repeat(name_width - name.width()))
        });
        shared.collect::<String>() + "\n" + &single.collect::<String>()
    }

    fn edges<'e>(&self, edges: impl Iterator<Item = (&'e (String, u8), &'e str)>) -> String {
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for ((hex, side), kind) in edges {
            sides.entry((kind, hex)).or_default().push(self.grid.orientation.sides()[usize::from(*side)]);
        }
        sides.iter().map(|((kind, hex), sides)| format!("{kind} {hex} {}\n", sides.join(" "))).collect()
    }

    fn changes(&self, base: &Variant, variant: &Variant) -> String {
        let gone =
            base.hexes.iter().filter(|(key, _)| !variant.hexes.contains_key(key)).map(|(_, hex)| hex.id.as_str());
        let mut text: String = wrapped(gone).iter().map(|ids| format!("remove hexes {ids}\n")).collect();
        for (key, hex) in &variant.hexes {
            let (parts, old) = (self.parts(hex), base.hexes.get(key));
            if old.is_none_or(|old| self.parts(old) != parts) {
                text +=
                    &format!("{}hex {} {} {}\n", if old.is_some() { "replace " } else { "" }, hex.id, parts.0, parts.1);
            }
        }
        let facing = |(hex, side): &(String, u8)| (self.grid.beyond(hex, *side).unwrap_or_default(), (side + 3) % 6);
        let is_gone = |edge: &&(String, u8)| {
            variant.hexes.contains_key(&super::key(&edge.0))
                && !variant.edges.contains_key(edge)
                && !variant.edges.contains_key(&facing(edge))
        };
        let new = variant.edges.iter().filter(|&(edge, kind)| base.edges.get(edge) != Some(kind));
        let edges = self.edges(
            base.edges
                .keys()
                .filter(is_gone)
                .map(|edge| (edge, "none"))
                .chain(new.map(|(edge, kind)| (edge, kind.as_str()))),
        );
        if edges.is_empty() { text } else { format!("{text}map {{\n{edges}}}\n") }
    }
}
