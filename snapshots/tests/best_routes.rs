//! The search for the best routes, held to an exhaustive one on random boards with random bonuses and prohibitions.

mod common;

use fastrand::Rng;
use railspec_engine::model::Title;
use railspec_engine::*;
use railspec_snapshots::best_revenue;

use common::{compile_text, compile_with, report, sound};

const HEXES: [&str; 10] = ["A3", "A5", "A7", "B2", "B4", "B6", "B8", "C3", "C5", "C7"];
const SIDES: [&str; 6] = ["sw", "w", "nw", "ne", "e", "se"];

const HEAD: &str = r#"
title "Random" { designer "Nobody"; bank 9000 }
players
| count | cash | certificate_limit |
| 2     | 600  | 12                |

phases
| id | starts_on | train_limit | tiles  | rounds |
| 1  |           | 4           | yellow | 1      |
| 2  | far       | 4           | green  | 1      |

trains
| id      | cost | count | reach     | extra_towns | skips_towns |
| short   | 80   | 4     | 2         |             |             |
| local   | 90   | 4     | 2         | 1           |             |
| express | 100  | 4     | 2         |             | yes         |
| medium  | 110  | 4     | 4         |             |             |
| choosy  | 112  | 4     | 4         |             |             |
| roamer  | 114  | 4     | 3         |             | yes         |
| far     | 120  | 4     | unlimited |             |             |

train choosy roamer { counted_stops 2 }

companies
| id | name | home | home_city | stations |
| NR | Ours | B4   | 1         | 0 40 40  |
| SR | Foes | C7   | 1         | 0 40 40  |

privates
| id    | name  | cost | income |
| FERRY | Ferry | 20   | 5      |

market
| 60 70 80p 90

tiles (7 8 9: 3)
"#;

/// `@` stands for any hex, `$` for any amount, which may be negative, and `~` for three hexes in a line.
const RULES: &[&str] = &[
    "bonus # { when route.visits(@); amount $ }",
    "bonus # { when route.visits(@) and not route.ends_at(@); amount $ }",
    "bonus # { when route.ends_at(@) or train == short; amount $ }",
    "bonus # { when route.passes(~); amount $ }",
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

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn neighbour(hex: &str, side: usize) -> Option<&'static str> {
    let place = |hex| locate(hex, model::Orientation::Pointy, model::Letters::Usual).unwrap();
    HEXES.into_iter().find(|other| place(other) == step_toward(place(hex), side, model::Orientation::Pointy))
}

fn random_hex(rng: &mut Rng, hex: &str, sides: &[usize]) -> String {
    let to = |sides: &[usize]| match sides {
        [] => String::new(),
        _ => sides.iter().fold(" to".to_owned(), |text, side| format!("{text} {}", SIDES[*side])),
    };
    let (some, others) = sides.split_at(sides.len() / 2);
    let (a, b) = (10 * rng.u8(1..6), 10 * rng.u8(1..6));
    let area = if rng.u8(..6) == 0 { "; area \"Twins\"" } else { "" };
    let layout = match if ["B4", "C7"].contains(&hex) { rng.u8(..3) } else { rng.u8(..9) } {
        0 => format!("city {a}{}", to(sides)),
        1 => format!("city {a}{}; city {b}{}", to(others), to(some)),
        2 => format!("city {a} slots 2{}; town {b}{}; link 1 2", to(others), to(some)),
        // The off-boards of one area must pay alike.
        3 if !area.is_empty() => format!("offboard 40 for short 20{}", to(sides)),
        3 => format!("offboard {a} for short {b}{}", to(sides)),
        4 | 5 if sides.len() > 1 => {
            let pairs = sides.iter().flat_map(|a| sides.iter().filter(move |&b| a < b).map(move |b| (a, b)));
            let kept = pairs.enumerate().filter(|&(place, _)| place == 0 || rng.bool());
            kept.map(|(_, (a, b))| format!("track {} {}", SIDES[*a], SIDES[*b])).collect::<Vec<_>>().join("; ")
        }
        6 => format!("city {a}{}", to(sides)),
        _ => format!("town {a}{}", to(sides)),
    };
    format!("{hex} {{ gray; {layout}{area} }}\n")
}

fn random_rule(rng: &mut Rng, number: usize) -> String {
    let fill = |rng: &mut Rng, c| match c {
        '#' => format!("rule_{number}"),
        '@' => pick(rng, &HEXES).into(),
        '$' => format!("({})", 10 * rng.i8(-4..8)),
        '~' => {
            let through = pick(rng, &HEXES);
            let mut around: Vec<_> = (0..6).filter_map(|side| neighbour(through, side)).collect();
            rng.shuffle(&mut around);
            format!("{}, {through}, {}", around[0], around[1])
        }
        _ => c.to_string(),
    };
    pick(rng, RULES).chars().map(|c| fill(rng, c)).collect::<String>() + "\n"
}

fn random_title(rng: &mut Rng, density: f32) -> String {
    let edges = HEXES.iter().flat_map(|&hex| (0..3).filter_map(move |side| Some((hex, neighbour(hex, side)?))));
    let edges: Vec<_> = edges.filter(|_| rng.f32() < density).collect();
    let mut text = format!("{HEAD}\nmap pointy {{\n");
    for hex in HEXES {
        let joined = |other| edges.contains(&(hex, other)) || edges.contains(&(other, hex));
        let mut sides: Vec<_> = (0..6).filter(|&side| neighbour(hex, side).is_some_and(joined)).collect();
        rng.shuffle(&mut sides);
        text += &random_hex(rng, hex, &sides);
    }
    let flag = |rng: &mut Rng| pick(rng, &["yes", "no"]);
    let leased = pick(rng, &["none", "none", "none", "none", "medium"]);
    text += &format!("}}\nrules {{ one_payment_per_hex {}; networks_in_order {}\n", flag(rng), flag(rng));
    text += &format!("leased_train {leased} }}\n");
    (0..rng.usize(..5)).fold(text, |text, number| text + &random_rule(rng, number))
}

/// NR at its routes step, with some trains, and with a few stations of each company wherever they fit.
fn random_position(rng: &mut Rng, title: &Title, trains: &[TrainId]) -> (Game, CompanyId) {
    let [ours, foes] = ["NR", "SR"].map(|id| title.companies.find(id).unwrap());
    let mut position = vec![
        Given::Phase { phase: title.phases.find("2").unwrap() },
        Given::Price { company: ours, par: 80, cell: title.par_cells().next().unwrap().0 },
        Given::Shares { holder: Holder::Player(PlayerId(0)), company: ours, shares: 6 },
        Given::Turn { by: Actor::Company(ours), step: title.steps.find("routes") },
        Given::Station { company: ours, hex: title.companies[ours].home, stop: 0 },
    ];
    position.extend(trains.iter().map(|&train| Given::Train { holder: Holder::Company(ours), train }));
    let start = |position: &[Given]| Game::paused(title, Setup { position: position.into(), ..Setup::new(["A", "B"]) });
    for company in [ours, foes, ours, ours, foes] {
        let hex = title.hexes.find(pick(rng, &HEXES)).unwrap();
        position.push(Given::Station { company, hex, stop: 0 });
        if start(&position).is_err() {
            position.pop();
        }
    }
    (start(&position).unwrap(), ours)
}

/// The run is legal and earns what it says, unless it is the empty run that stands for no legal run at all.
#[track_caller]
fn assert_sound(view: View, company: CompanyId, best: &BestRun, case: &str) {
    let verdict = view.check(&Move::Run { routes: best.routes.clone() }.by(Actor::Company(company)));
    assert!(verdict.is_ok() || best.routes.is_empty(), "{verdict:?} for {best:?} in {case}");
    let values = view.price_routes(company, &best.routes).unwrap();
    assert_eq!(values.iter().map(RouteValue::total).sum::<i64>().max(0), best.revenue, "{case}");
}

#[test]
fn the_search_agrees_with_an_exhaustive_one() {
    let cases = std::env::var("RAILSPEC_CASES").map_or(150, |cases| cases.parse().unwrap());
    let (mut compared, mut with_several) = (0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let text = random_title(&mut rng, 0.7);
        let compilation = compile_text(&text);
        let title = compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).title();
        let kinds: Vec<_> = title.trains.in_play().map(|(train, _)| train).collect();
        let owned: Vec<_> = (0..rng.usize(1..=3)).map(|_| pick(&mut rng, &kinds)).collect();
        let (game, company) = random_position(&mut rng, title, &owned);
        let expected = best_revenue(game.view(), company, &kinds, 60_000);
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
        compared > cases * 2 / 3 && with_several > cases / 8,
        "{compared} compared, {with_several} of several routes"
    );
}

#[test]
fn a_train_counts_the_stops_that_earn_most() {
    let mut compared = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let [a, b, c] = [(); 3].map(|()| pick(&mut rng, &HEXES));
        let board = random_title(&mut rng, 0.8);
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
