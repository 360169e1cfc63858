//! What is tried on each input. A probe panics if railspec does, or breaks a promise.
//!
//! The fuzz targets call these, and so does `snapshots/tests/fuzzed.rs`, with the files in `cases/`.

use std::sync::LazyLock;

use railspec_compiler::internal::bundled_title;
use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Family, Game, GameOf, PlayerId, Rules, Setup, SetupOf, boom};
use railspec_formats::hosted::{Asker, Hosted};
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Replay, lessons};

/// How far a bot plays each title.
const DECISIONS: usize = 150;
/// And how far it plays on between two calls.
const DECISIONS_SKIPPED: usize = 30;

/// Any text parses, and the formatter changes nothing in a second pass.
pub fn syntax(text: &str) {
    for error in railspec_dsl::parse(text, 0).errors {
        assert!(text.get(error.span.start..error.span.end).is_some(), "{error:?}");
    }
    if let Ok(tidy) = railspec_dsl::format(text) {
        assert_eq!(railspec_dsl::format(&tidy).ok(), Some(tidy));
    }
}

/// Any text is refused with a report, or else can be tested and played. Building is slow, so only some are built.
pub fn title(text: &str) {
    played(text).iter().filter(|_| text.len().is_multiple_of(16)).for_each(build);
}

/// The title, if it passes `check`, once it has been tested and played.
pub fn played(text: &str) -> Option<Checked> {
    let compilation = compile(&TitleSource::from_texts([("title.rail", text)]));
    assert_eq!(compilation.checked().is_some(), compilation.errors().count() == 0);
    compilation.diagnostics().iter().take(10).for_each(|problem| drop(problem.render(compilation.sources(), false)));
    let checked = compilation.into_checked()?;
    let failures = checked.run_examples().into_iter().map(|outcome| outcome.failure);
    let failures = failures.chain(checked.check_claims().into_iter().map(|finding| finding.failure));
    failures.flatten().for_each(|failure| drop(failure.render(checked.sources(), false)));
    let title = checked.title();
    let count = title.players.in_play().next().and_then(|(_, row)| row.id.parse().ok()).unwrap_or(2_usize);
    if let Ok(mut game) = Game::new(title, Setup::new((0..count).map(|seat| seat.to_string()))) {
        let mut bot = Bot::new(Style::Sensible, 1);
        (0..DECISIONS)
            .try_for_each(|_| game.apply(bot.choose_among(game.view(), game.legal_actions())?).ok().map(drop));
    }
    if let Ok(mut game) = boom::Game::new(title, boom::Setup::new((0..count).map(|seat| seat.to_string()))) {
        let mut bot = Bot::new(Style::Sensible, 1);
        (0..DECISIONS).try_for_each(|_| game.apply(bot.decide(&game)?).ok().map(drop));
    }
    Some(checked)
}

pub fn build(checked: &Checked) {
    drop(checked.outputs());
}

/// Any text is refused as a game, or replays as far as it is legal.
pub fn game(text: &str) {
    static TITLES: LazyLock<Vec<Title>> =
        LazyLock::new(|| TitleSource::bundled_names().into_iter().filter_map(bundled_title).collect());
    let named = |name: &str| TITLES.iter().find(|title| title.name == name).unwrap_or(&TITLES[0]);
    if let Some(title) = SavedGame::parse(text).map(|saved| named(&saved.title)) {
        let saved = SavedGame::parse(text);
        match title.settings.family {
            Family::Eighteen => {
                drop(saved.map(|saved| saved.replay::<Rules>(title, railspec_engine::OnChange::Accept)))
            }
            Family::Boom => {
                drop(saved.map(|saved| saved.replay::<boom::Rules>(title, railspec_engine::OnChange::Accept)))
            }
        }
    } else if let Ok(record) = Record::parse(text)
        && Replay::run(named(&record.title), &record, |_, _| {}).is_err()
    {
        lessons(named(&record.title), &record);
    }
}

/// Each line is a call to a served game, after a character that says who makes it. A refusal changes nothing, and nor
/// does an onlooker.
pub fn calls(text: &str) {
    static TITLES: LazyLock<[Title; 3]> =
        LazyLock::new(|| ["1846", "1889", "railway-boom"].map(|name| bundled_title(name).expect("it is bundled")));
    let [with_a_draft, with_an_auction, of_boom] = &*TITLES;
    answer_all::<Rules>(with_a_draft, text);
    answer_all::<Rules>(with_an_auction, text);
    answer_all::<boom::Rules>(of_boom, text);
}

fn answer_all<R: Hosted>(title: &Title, calls: &str) {
    let mut game = GameOf::<R>::new(title, SetupOf::new(["Ann", "Bob", "Cy"])).expect("three can play it");
    for (who, call) in calls.lines().filter_map(|line| line.split_at_checked(1)) {
        // An empty call lets a bot play on, so that later calls meet a game that is under way.
        if call.is_empty() {
            let mut bot = Bot::new(Style::Sensible, 1);
            (0..DECISIONS_SKIPPED).try_for_each(|_| game.apply(bot.decide(&game)?).ok().map(drop));
            continue;
        }
        let asker = match who.parse() {
            Ok(seat) => Asker::Player(PlayerId(seat)),
            Err(_) if who == "h" => Asker::Host,
            Err(_) => Asker::Onlooker,
        };
        let moves_before = game.history().len();
        let reply = R::reply_to(asker, &mut game, call);
        let is_refused = reply.starts_with(r#"{"error""#);
        assert!(is_refused || reply.starts_with(r#"{"ok""#), "{reply}");
        assert!(game.history().len() == moves_before || !is_refused && asker != Asker::Onlooker, "{call}");
    }
}

/// Any text is refused as a game file of 18xx-maker, or becomes a title whose every file parses.
pub fn import(text: &str) {
    let Ok(import) = railspec_maker::import(text) else { return };
    for (name, text) in &import.files {
        let errors = railspec_dsl::parse(text, 0).errors;
        assert!(errors.is_empty(), "{name}: {errors:?}\n{text}");
    }
    compile(&TitleSource::from_texts(import.files.iter().map(|(name, text)| (*name, text.as_str()))));
}
