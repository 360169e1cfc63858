//! The search for the best routes and the choice of counted stops, held to an exhaustive search on random boards with
//! random bonuses and prohibitions.

use fastrand::Rng;
use railspec_engine::*;
use railspec_snapshots::{best_revenue, countings, every_run, takings};

use crate::common::{compile_text, compile_with, replaced, report, sound};
use crate::random_boards::{HEAD, HEXES, pick, random_position, random_title, random_title_with_gauges};

/// In a rule, `@` stands for any hex, `$` for any amount, which may be negative, and `~` for three hexes in a line.
const RULES: &[&str] = &[
    "bonus # { when route.visits(@); amount $ }",
    "bonus # { when route.visits(@) and not route.ends_at(@); amount $ }",
    "bonus # { when route.ends_at(@) or train == short; amount $ }",
    "bonus # { when route.passes(~); amount $ }",
    "bonus # { when route.visits_city(@, 2); amount $ }",
    "bonus # { amount $ * count(route.stations_of(company)) }",
    "bonus # { when first(route.stops) == @; amount $ }",
    "bonus # { amount $ * distance(first(route.stops), last(route.stops)) + distance(last(route.stops), @) }",
    "bonus # { when count(route.stops) == 3; amount $ }",
    "bonus # { amount round_down(route.value / 2) }",
    "bonus # { amount round_down(60 / (if route.visits(@) then 0 else 6)) }",
    "bonus # { when route.visits(@) and count(routes) == 1; amount $ }",
    "bonus # { when route == first(routes) and route.ends_at(@); amount $ }",
    "bonus # { when any(routes, it != route and first(it.stops) == last(route.stops)); amount $ }",
    "bonus # { when first(route.stops) == @ and all(routes, it.visits(@)); amount $ }",
    "bonus # { when route.counts(@); amount $ }",
    "bonus # { when route.counts(@) and route.counts(@); amount 70 }",
    "bonus # { when route == last(sorted(routes, it.length)); amount 10 * route.length }",
    "bonus # { when route.length > 2; amount $; subsidy }",
    "bonus # { when count(routes) > 1 and route.counts(@); amount $ }",
    "bonus # { per network; when network.visits(@) and network.visits(@); amount $ }",
    "bonus # { per network; when network.visits(@) and network.visits(@) and network.visits(@); amount 90 }",
    "bonus # { per network; when not network.visits(@); amount $ }",
    "bonus # { per network; when network.visits(@); amount $ * count(routes) }",
    "bonus # { per network; when network.visits(last(last(routes).stops)); amount $ }",
    "forbid # \"No.\" { on run; when not any(routes, it.ends_at(@) and it.visits(@)) }",
    "forbid # \"No.\" { on run; when count(routes where it.visits(@)) > 1 }",
    "forbid # \"No.\" { on run; when first(routes).train == short or last(routes).visits(@) }",
    "forbid # \"No.\" { on run; when sum(routes, it.value) > 120 }",
    "forbid # \"No.\" { on run; when any(routes, first(it.stops) == @) }",
    "forbid # \"No.\" { on run; when any(routes, count(it.hexes) > 3 or it.counts(@)) }",
];

/// Rules of the kinds that titles with gauges, lanes and special trains have.
const SPECIAL_RULES: &[&str] = &[
    "bonus # { most_routes 1; when route.visits(@); amount 40 + $ }",
    "bonus # { most_routes 2; subsidy; amount round_down(route.end_value / 2) }",
    "bonus # { most_routes 1; when route.visits_city(@, 1) and route.visits(@); amount if train == flyer then 80 else 40 }",
    "bonus # { amount $ * count(route.hexes) }",
    "bonus # { when route.crosses(@); amount $ }",
    "forbid # \"No.\" { on run; each_route; when route.length == 2 and route.visits(@) }",
    "forbid # \"No.\" { on run; each_route; when route.visits(@) and (route.ends_at(@) or not route.visits(@)) }",
    "forbid # \"No.\" { on run; each_route; when train == hexer and route.length > 2 }",
    "forbid # \"No.\" { on run; when any(routes, it.crosses(@)) and any(routes, it.joins(B4, B6)) }",
];

/// Rules that see which stops are counted, most of them across routes.
const COUNTING_RULES: &[&str] = &[
    "bonus # { when @ in route.stops; amount $ }",
    "bonus # { when route.counts(@) and not route.counts(@); amount $ }",
    "bonus # { when route.value < 60; amount $ }",
    "bonus # { when route.counts(@) or remainder(route.value, 20) == 0; amount $ }",
    "bonus # { when route.value > 50 and last(route.stops) != @; amount $ }",
    "bonus # { amount sum(route.stops, 10 * distance(it, @)) - 10 * count(route.stops) }",
    "bonus # { amount $ * distance(first(route.stops), last(route.stops)) }",
    "bonus # { amount round_down(60 / (if route.counts(@) then 0 else 6)) }",
    "bonus # { when route.counts(@); amount 60; subsidy }",
    "bonus #_aid { when not route.counts(@); amount 70; subsidy }\nbonus # { amount -2 * route.value }",
    "bonus # { when any(routes, it != route and it.counts(@)); amount $ }",
    "bonus # { when count(routes where it.counts(@)) == 1; amount $ }",
    "bonus # { when any(routes, it != route and it.value == route.value); amount 40 }",
    "bonus # { when route == first(routes); amount -2 * last(routes).value + 100 }",
    "bonus # { per network; when network.visits(@) and any(routes, it.counts(@)); amount $ }",
    "bonus # { per network; when network.visits(@); amount $ }",
    "bonus # { per network; amount $ * count(routes where first(it.stops) == @) }",
    "forbid # \"No.\" { on run; when any(routes, it.counts(@)) }",
    "forbid # \"No.\" { on run; when count(routes where @ in it.stops) != 1 }",
    "forbid # \"No.\" { on run; when sum(routes, it.value) > 90 + $ }",
    "forbid # \"No.\" { on run; when any(a in routes, any(b in routes, a != b and any(a.stops, b.counts(it)))) }",
];

/// The run is legal and earns what it says, unless it is the empty run that stands for no legal run at all.
#[track_caller]
fn assert_sound(view: View, company: CompanyId, best: &BestRun, case: &str) {
    let verdict = view.check(&Move::Run { routes: best.routes.clone() }.by(Actor::Company(company)));
    assert!(verdict.is_ok() || best.routes.is_empty(), "{verdict:?} for {best:?} in {case}");
    let values = view.price_routes(company, &best.routes).unwrap();
    assert_eq!(takings(view, &values), best.revenue, "{case}");
}

#[test]
fn the_search_agrees_with_an_exhaustive_one() {
    compare_searches(|rng| random_title(rng, 0.7, RULES), &[]);
}

#[test]
fn it_does_so_with_gauges_lanes_and_special_trains() {
    let special = ["hexer", "hexer", "goat", "long", "tram", "tram", "coach", "diner", "pullman", "flyer", "coaster"];
    let kinds = [&special[..], &["short", "medium", "choosy"]].concat();
    compare_searches(|rng| random_title_with_gauges(rng, &[SPECIAL_RULES, SPECIAL_RULES, RULES].concat()), &kinds);
}

/// The company has up to three trains, of the `kinds` that are named or else of any.
fn compare_searches(random_text: impl Fn(&mut Rng) -> String, kinds: &[&str]) {
    let cases = std::env::var("RAILSPEC_CASES").map_or(150, |cases| cases.parse().unwrap());
    let (mut compared, mut with_several) = (0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let text = random_text(&mut rng);
        let compilation = compile_text(&text);
        let title = compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).title();
        let all: Vec<_> = title.trains.in_play().map(|(train, _)| train).collect();
        let random_train =
            |_| if kinds.is_empty() { pick(&mut rng, &all) } else { title.trains.find(pick(&mut rng, kinds)).unwrap() };
        let owned: Vec<_> = (0..=seed % 3).map(random_train).collect();
        let (game, company) = random_position(&mut rng, title, &owned);
        let expected = best_revenue(game.view(), company, &all, 60_000);
        // A board that is too large to compare on must still give a legal run.
        let steps = if expected.is_some() { limits::SEARCH_STEPS } else { 100_000 };
        let best = game.view().best_routes_within(company, steps);
        let case = format!("case {seed}, with {owned:?}:\n{text}");
        assert_sound(game.view(), company, &best, &case);
        if let Some(expected) = expected {
            assert_eq!((best.revenue, best.proved), (expected, true), "{case}");
            compared += 1;
            with_several += u64::from(best.routes.len() > 1);
        }
    }
    assert!(
        compared > cases * 3 / 5 && with_several > cases / 8,
        "{compared} compared, {with_several} of several routes"
    );
}

/// The judge allows a run just if some counting is allowed, and pays what the best of them earns.
#[track_caller]
fn assert_judged(view: View, company: CompanyId, run: &[Route], expected: Option<i64>, case: &str) {
    let verdict = view.check(&Move::Run { routes: run.to_vec() }.by(Actor::Company(company)));
    assert_eq!(verdict.is_ok(), expected.is_some(), "{verdict:?} for {run:?} in {case}");
    let Some(expected) = expected else { return };
    let values = view.price_routes(company, run).unwrap();
    assert_eq!(takings(view, &values), expected, "{values:?} for {run:?} in {case}");
    let uncounted: Vec<_> = values.iter().map(|value| value.uncounted.clone()).collect();
    for (route, places) in run.iter().zip(&uncounted) {
        assert!(countings(view, company, route).contains(places), "{places:?} for {route:?} in {case}");
    }
    assert_eq!(view.price_counting(company, run, &uncounted), Ok(values), "{run:?} in {case}");
}

/// What a run earns if each route counts the stops that are best when it runs alone.
fn best_for_each_alone(view: View, company: CompanyId, run: &[Route]) -> Option<i64> {
    let alone = |route| Some(view.price_routes(company, std::slice::from_ref(route)).ok()?.remove(0).uncounted);
    let uncounted: Vec<_> = run.iter().map(alone).collect::<Option<_>>()?;
    view.price_counting(company, run, &uncounted).ok().map(|values| takings(view, &values))
}

#[test]
fn counted_stops_agree_with_an_exhaustive_search() {
    let cases = std::env::var("RAILSPEC_CASES").map_or(120, |cases| cases.parse().unwrap());
    let (mut searched, mut with_two_choices, mut prohibited, mut steered) = (0, 0, 0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let text = random_title(&mut rng, 0.6, COUNTING_RULES).replace("leased_train medium", "leased_train none");
        let compilation = compile_text(&text);
        let title = compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).title();
        let kinds = ["choosy", "choosy", "picky", "roamer", "short"].map(|id| title.trains.find(id).unwrap());
        let owned: Vec<_> = (0..pick(&mut rng, &[1, 2, 2, 2, 3])).map(|_| pick(&mut rng, &kinds)).collect();
        let (game, company) = random_position(&mut rng, title, &owned);
        let (view, case) = (game.view(), format!("case {seed}, with {owned:?}:\n{text}"));

        let mut most = 0;
        let is_finished = every_run(view, company, &owned, 8_000, &mut |run, earned| {
            most = most.max(earned.unwrap_or(0));
            let choices = run.iter().filter(|route| countings(view, company, route).len() > 1).count();
            if choices > 0 && rng.u8(..4) == 0 {
                assert_judged(view, company, run, earned, &case);
                with_two_choices += u64::from(choices > 1);
                prohibited += u64::from(earned.is_none());
                steered += u64::from(choices > 1 && earned > best_for_each_alone(view, company, run));
            }
        });
        if is_finished {
            let best = game.best_routes(company);
            assert_sound(view, company, &best, &case);
            assert_eq!((best.revenue, best.proved), (most, true), "{case}");
            searched += 1;
        }
    }
    assert!(
        searched > cases / 2 && with_two_choices > 10 * cases && prohibited > cases,
        "{searched} searched; of the runs judged, {with_two_choices} had two choices and {prohibited} were prohibited"
    );
    assert!(steered > cases, "only {steered} runs would catch a judge that takes each route alone");
}

/// A title whose map is one line of hexes with these stops, A1 the home of A, and whose train T is as `train` says.
fn line_title(stops: &[&str], train: &str, more: &str) -> String {
    let (head, _) = COUNTING.split_once("rules {").unwrap();
    let hex = |(place, stop): (usize, &&str)| {
        let ends = if stop.contains(" to ") { "" } else { " to w e" };
        format!("A{} {{ gray; {stop}{ends} }}\n", 2 * place + 1)
    };
    let hexes: String = stops.iter().enumerate().map(hex).collect();
    format!("{}map pointy {{\n{hexes}}}\n{more}\n", replaced(head, "reach 6; counted_stops 4", train))
}

const COUNTING: &str = include_str!("fixtures/counting.rail");
const COUNTING_SAVE: &str = include_str!("fixtures/counting.json");

/// A at its routes step, with one of each train.
fn line_game(text: &str) -> (Game, CompanyId) {
    let checked = sound(compile_text(text));
    let title = checked.title();
    let company = title.companies.find("A").unwrap();
    let mut position = vec![
        Given::Price { company, par: 70, cell: title.par_cells().next().unwrap().0 },
        Given::Shares { holder: Holder::Player(PlayerId(0)), company, shares: 6 },
        Given::Turn { by: Actor::Company(company), step: title.steps.find("routes") },
        Given::Station { company, hex: title.companies[company].home.unwrap(), stop: 0 },
    ];
    position.extend(title.trains.in_play().map(|(train, _)| Given::Train { holder: Holder::Company(company), train }));
    (Game::paused(title, Setup { position, ..Setup::new(["Ann", "Bob"]) }).unwrap(), company)
}

/// The run of T over every stop of the line.
fn whole_line(game: &Game) -> Vec<Route> {
    let (view, rules) = (game.view(), game.rules());
    let stops_of = |hex| (0..view.stops(hex).len() as u8).map(move |stop| Waypoint { hex, stop: Some(stop) });
    let path = rules.hexes.in_play().flat_map(|(hex, _)| stops_of(hex)).collect();
    vec![Route { train: rules.trains.find("T").unwrap(), path }]
}

/// The search proves a revenue, and a player who runs the whole line is paid it.
#[track_caller]
fn assert_line_earns(text: &str, revenue: i64) {
    let (mut game, company) = line_game(text);
    let best = game.best_routes(company);
    assert_eq!((best.revenue, best.proved), (revenue, true));
    let events = game.step(Move::Run { routes: whole_line(&game) }.by(Actor::Company(company))).unwrap();
    assert_eq!(earned(events), [revenue]);
}

fn earned(events: &[Event]) -> Vec<i64> {
    events.iter().filter_map(|it| if let Event::Ran { revenue, .. } = *it { Some(revenue) } else { None }).collect()
}

#[test]
fn a_hex_that_pays_once_is_not_counted_twice() {
    let stops = ["city 10 to e", "city 50 to w; city 50 to e; link 1 2", "city 40 to w"];
    assert_line_earns(&line_title(&stops, "reach 4; counted_stops 3", "rules { one_payment_per_hex }"), 10 + 50 + 40);
}

#[test]
fn a_bonus_steers_the_choice_whichever_word_it_uses() {
    for test in [
        "A5 in route.stops",
        "route.counts(A5)",
        "any(route.stops, it == A5)",
        "first(route.stops) == A5 or last(route.stops) == A5",
        "route.value == 40",
        "any(routes, it.counts(A5))",
        "any(routes, it.counts(A5)); per network",
    ] {
        let bonus = format!("bonus mine {{ when {test}; amount 100 }}");
        let stops = ["city 30 to e", "town 20", "town 10 to w"];
        assert_line_earns(&line_title(&stops, "reach 3; counted_stops 2", &bonus), 30 + 10 + 100);
    }
}

#[test]
fn a_prohibition_steers_the_choice() {
    let forbid = r#"forbid dear "Not A3." { on run; when any(routes, it.counts(A3)) }"#;
    let stops = ["city 30 to e", "town 20", "town 10 to w"];
    assert_line_earns(&line_title(&stops, "reach 3; counted_stops 2", forbid), 30 + 10);
}

#[test]
fn later_formulas_see_the_stops_that_were_paid_for() {
    let more = r#"
        state mined no
        bonus mine { when not mined and route.counts(A5); amount 100 }
        trigger exhausted { on trains_ran; do { mined becomes yes; pay company sum(routes, it.value) } }
        example "The mine pays once" {
          players Ann Bob
          given { at A routes; A { price 70; operated; trains T }; Ann { shares (A: 60%) } }
          A runs T via A1 A3 A5
          expect turn.revenue == 140, A.cash == 40, first(routes).counts(A5), not first(routes).counts(A3)
        }"#;
    sound(compile_text(&line_title(&["city 30 to e", "town 20", "town 10 to w"], "reach 3; counted_stops 2", more)));
}

#[test]
fn a_subsidy_is_worth_a_run_that_earns_less_than_nothing() {
    let more = "bonus toll { when route.visits(A5); amount -500 }
                bonus aid { when route.visits(A5); amount 80; subsidy }";
    let (mut game, company) = line_game(&line_title(&["city 30 to e", "town 20", "town 10 to w"], "reach 3", more));
    let (best, cash) = (game.best_routes(company), game.view().cash(Holder::Company(company)));
    assert_eq!((best.revenue, best.proved), (80, true));
    game.step(Move::Run { routes: best.routes }.by(Actor::Company(company))).unwrap();
    assert_eq!(game.view().cash(Holder::Company(company)), cash + 80);
}

#[test]
fn a_train_whose_formula_fails_does_not_spoil_the_routes_of_another() {
    let more = "train U { side_of T; cost 90; reach round_down(1 / (player_count - 2)) }
                bonus flat { amount 5 * player_count }";
    let (game, company) = line_game(&line_title(&["city 30 to e", "town 20 to w"], "reach 2", more));
    let best = game.best_routes(company);
    assert_eq!((best.revenue, best.proved), (30 + 20 + 10, true));
}

/// A home that pays 10, and then 39 towns that pay 10, 20, 30, 10 and so on. The train counts 12 of them all.
fn long_line(bonus: &str) -> String {
    let towns = ["town 10", "town 20", "town 30"].into_iter().cycle().take(38);
    let stops: Vec<_> = ["city 10 to e"].into_iter().chain(towns).chain(["town 30 to w"]).collect();
    line_title(&stops, "reach unlimited; counted_stops 12", bonus)
}

#[test]
fn a_long_route_needs_few_tries_if_formulas_ask_little() {
    let dearest = 10 + 11 * 30;
    assert_line_earns(&long_line("bonus double { amount route.value }"), 2 * dearest);
    assert_line_earns(&long_line("bonus mail { amount 5 * count(route.stops) }"), dearest + 5 * 12);
    assert_line_earns(&long_line("bonus mine { when A3 in route.stops; amount 100 }"), dearest - 20 + 100);
}

#[test]
fn with_too_many_countings_the_run_is_refused_and_nothing_is_proved() {
    let (game, company) = line_game(&long_line("bonus far { amount sum(route.stops, distance(it, A1)) }"));
    let routes = whole_line(&game);
    assert_eq!(game.view().price_routes(company, &routes).unwrap_err().code, "too_many_countings");
    assert_eq!(game.check(&Move::Run { routes }.by(Actor::Company(company))).unwrap_err().code, "too_many_countings");
    let best = game.view().best_routes_within(company, 500_000);
    assert_sound(game.view(), company, &best, "a long line");
    assert!(!best.proved && best.revenue >= 220, "{best:?}");
}

#[test]
fn a_save_of_format_1_keeps_the_stops_that_it_was_paid_for() {
    let checked = sound(compile_text(COUNTING));
    let game = Game::load_json(checked.title(), COUNTING_SAVE).unwrap();
    // It counted A1, both cities of A3, and A9 for the port. The trigger paid for those stops again.
    assert_eq!(earned(game.log()), [10 + 50 + 10 + 45]);
    assert_eq!(game.view().cash(Holder::Company(checked.title().companies.find("A").unwrap())), 10 + 50 + 10);
    // Today the same run counts A1, one city of A3, A7 and A9.
    assert_line_earns(COUNTING, 10 + 50 + 10 + 10 + 100 + 45);
}

#[test]
fn a_train_counts_the_stops_that_earn_most() {
    let mut compared = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let [a, b, c] = [(); 3].map(|()| pick(&mut rng, &HEXES));
        let board = random_title(&mut rng, 0.8, RULES);
        let bonuses = format!(
            "bonus pair {{ when route.counts({a}) and route.counts({b}); amount 45 }}
             bonus toll {{ when route.counts({c}); amount -25 }}"
        );
        let compilation = compile_text(&format!("{}{bonuses}", board.split("rules {").next().unwrap()));
        let title = compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).title();
        let train = title.trains.find("choosy").unwrap();
        let (game, company) = random_position(&mut rng, title, &[train]);
        let (view, [a, b, c]) = (game.view(), [a, b, c].map(|id| title.hexes.find(id).unwrap()));
        let earns = |pair: [(HexId, u8); 2]| {
            let has = |hex| pair.iter().any(|stop| stop.0 == hex);
            let pays = pair.map(|(hex, stop)| view.stop_value(&view.stops(hex)[usize::from(stop)], Some(train)));
            let has_station = view.stations(company).any(|station| pair.contains(&station));
            has_station.then(|| pays[0] + pays[1] + 45 * i64::from(has(a) && has(b)) - 25 * i64::from(has(c)))
        };
        for (hex, _) in title.hexes.iter().filter(|&(hex, _)| !view.stops(hex).is_empty()) {
            Walk::new(view, 300).from(hex, 0, &mut |path| {
                let route = Route { train, path: path.to_vec() };
                let stops: Vec<_> = route.stops().collect();
                if let Ok(values) = view.price_routes(company, &[route]) {
                    let pairs = (0..stops.len()).flat_map(|i| (0..i).map(move |j| [i, j]));
                    let best = pairs.filter_map(|pair| earns(pair.map(|place| stops[place]))).max();
                    assert_eq!(Some(values[0].total()), best, "case {seed}, {stops:?}");
                    compared += usize::from(stops.len() > 2);
                }
                if stops.len() < 4 { Onward::Extend } else { Onward::TurnBack }
            });
        }
    }
    assert!(compared > 500, "{compared} compared");
}

#[test]
fn out_of_steps_it_gives_a_legal_run_that_is_not_proved() {
    let mut rng = Rng::with_seed(1);
    let cities = HEXES.map(|hex| format!("{hex} {{ gray; city 20 slots 3 to sw w nw ne e se }}\n")).concat();
    let compilation = compile_text(&format!("{HEAD}\nmap pointy {{\n{cities}}}\n"));
    let title = compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).title();
    let (game, company) = random_position(&mut rng, title, &[title.trains.find("far").unwrap(); 2]);
    let (view, whole) = (game.view(), game.best_routes(company));
    assert!(whole.proved && whole.routes.len() == 2);
    assert_eq!(view.best_routes_within(company, 0), BestRun::default());
    for steps in [1_000, 10_000, 50_000] {
        let partial = view.best_routes_within(company, steps);
        assert_sound(view, company, &partial, "a map of cities");
        assert!(!partial.proved && (1..=whole.revenue).contains(&partial.revenue), "{steps} steps gave {partial:?}");
    }
}

#[test]
fn an_example_runs_the_best_routes() {
    sound(compile_with(
        r#"bonus coast { when route.visits(A3); amount 15 }
        example "Best" {
          players Ann Bob
          Ann buys private FERRY; Ann starts NR at 70
          Ann buys NR; Ann buys NR; Ann buys NR; Ann buys NR
          NR lays 57 on A3 to w e; NR buys train 2
          NR runs best
          expect turn.revenue == 30 + 20 + 15
        }"#,
    ));
}
