//! Each recipe of the manual is a clean title that passes its example, and that bots can play to its end.

use crate::common::{compile_text, report};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Playtest, Style};
use railspec_engine::{Family, GameOf, Rules, SetupOf, boom};

#[test]
fn every_recipe_works() {
    let blocks = include_str!("../../docs/recipes.md").split("```rail").skip(1);
    let recipes: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert_eq!(recipes.len(), 31);
    for recipe in recipes {
        let compilation = compile_text(recipe);
        let warnings = compilation.diagnostics().iter().map(|it| it.render(compilation.sources(), false));
        assert_eq!(warnings.collect::<String>() + &report(&compilation), "");
        let checked = compilation.into_checked().unwrap();
        assert_eq!(checked.run_examples().len(), 1, "{recipe}");
        match checked.title().settings.family {
            Family::Boom => bots_finish::<boom::Rules>(checked.title()),
            _ => bots_finish::<Rules>(checked.title()),
        }
    }
}

fn bots_finish<R: Playtest>(title: &Title) {
    for (style, players) in [(Style::Sensible, 3), (Style::Random, 4)] {
        let setup = SetupOf { seed: 7, ..SetupOf::new((0..players).map(|seat| seat.to_string())) };
        let mut game = GameOf::<R>::new(title, setup).unwrap();
        assert_eq!(Bot::new(style, 7).play_out(&mut game).err(), None, "{}", title.name);
    }
}
