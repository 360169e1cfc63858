//! What `railspec render` writes: a title's pictures, and a page to proof-read it by. The title may be half-written.

mod marks;
mod page;
mod problems;
mod sheet;
mod tables;
mod upgrades;
mod variants;

use railspec_engine::draw::{self, MapPicture};
use railspec_engine::model::Title;
use railspec_engine::{Family, Game, Route, Setup, Variant, View, boom};

use sheet::Sheet;

use crate::compilation::{Checked, Compilation, Files, compile, compile_to_play, find_options};
use crate::input::source::TitleSource;
use crate::lower::{Lowering, Origins};
use crate::proof::Checklist;

/// As much of a title as can be understood.
pub struct Preview {
    /// What is wrong with it, and the title itself if nothing is.
    pub compilation: Compilation,
    title: Title,
    origins: Origins,
    checklist: Option<Checklist>,
}

/// A position to show in place of the empty board.
#[derive(Clone, Copy)]
pub enum Scene<'a> {
    /// It comes with routes to draw.
    Eighteen(View<'a>, &'a [Route]),
    Boom(boom::View<'a>),
}

impl Preview {
    pub fn new(source: &TitleSource) -> Preview {
        let compilation = if source.is_bundled() { compile_to_play(source) } else { compile(source) };
        let (title, origins) = match &compilation.checked {
            Some(checked) => (checked.title.clone(), checked.origins.clone()),
            None => {
                let mut lowering = Lowering::default();
                lowering.run(source);
                (lowering.title, lowering.origins)
            }
        };
        Preview { compilation, title, origins, checklist: None }
    }

    /// The page alone, for players: it leaves out the title's warnings, which quote its files.
    pub fn rules_sheet(checked: &Checked, variant: &Variant) -> String {
        let (title, origins) = (checked.title.clone(), checked.origins.clone());
        let preview = Preview { compilation: Compilation::of_rules(checked), title, origins, checklist: None };
        preview.files(variant, None, "", "").remove("index.html").unwrap_or_default()
    }

    /// The variant with these options, for this many players or else for the most that it takes.
    pub fn variant(&self, players: Option<usize>, options: &[String]) -> Result<Variant, String> {
        let title = &self.title;
        let options = find_options(title, options).map_err(|refusal| refusal.message)?;
        let seated = |count: usize| {
            let variant = Variant::new(title, count, &options).map_err(|refusal| refusal.message)?;
            let fits = title.with_variant(&variant).players.in_play().any(|(_, row)| row.id == count.to_string());
            if fits { Ok(variant) } else { Err(format!("{} is not for {count} players", title.name)) }
        };
        let counts = title.players.rows().iter().filter_map(|row| row.id.parse().ok());
        let most = || counts.filter_map(|count| seated(count).ok()).max_by_key(|variant| variant.players);
        match players {
            Some(count) => seated(count),
            None => most().map_or_else(|| Variant::new(title, 0, &options).map_err(|refusal| refusal.message), Ok),
        }
    }

    /// `index.html`, `map.svg` and, in 18xx, `market.svg` and `tiles.svg`. `caption` says which position the scene is,
    /// and `head` is more markup for the head of the page.
    pub fn files(&self, variant: &Variant, scene: Option<Scene>, caption: &str, head: &str) -> Files {
        let (title, problems) = (self.title.with_variant(variant), &problems::by_hex(self));
        let sound = self.compilation.checked.as_ref().filter(|_| title.settings.family == Family::Eighteen);
        let setup = Setup { options: variant.options.clone(), ..Setup::new(vec![""; variant.players]) };
        let game = sound.and_then(|it| Game::paused(&it.title, setup).ok());
        let opening = game.as_ref().map(Game::view);
        let eighteen = |position: Option<View>, routes| {
            let map = MapPicture { title: &title, position, opening, routes, problems }.svg();
            vec![
                ("map", map),
                ("market", draw::market(&title, position)),
                ("tiles", draw::tile_sheet(&title, position.or(opening))),
            ]
        };
        let pictures = match (scene, title.settings.family) {
            (Some(Scene::Eighteen(position, routes)), _) => eighteen(Some(position), routes),
            (None, Family::Eighteen) => eighteen(None, &[]),
            (Some(Scene::Boom(position)), _) => vec![("map", draw::network_map(&title, Some(position), problems))],
            (None, Family::Boom) => vec![("map", draw::network_map(&title, None, problems))],
        };
        let pictures: Vec<_> = pictures.into_iter().map(|(name, svg)| (name, self.marked(svg))).collect();
        let page = page::page(self, &title, variant, opening.map(|view| view.rules()), &pictures, caption, head);
        let pictures = pictures.into_iter().map(|(name, svg)| (format!("{name}.svg"), svg));
        pictures.chain([("index.html".into(), page)]).collect()
    }
}
