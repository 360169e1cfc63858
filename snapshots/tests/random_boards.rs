//! Random small titles and positions, on which the search for routes is tested.

use fastrand::Rng;
use railspec_engine::model::Title;
use railspec_engine::*;

pub const HEXES: [&str; 10] = ["A3", "A5", "A7", "B2", "B4", "B6", "B8", "C3", "C5", "C7"];
const SIDES: [&str; 6] = ["sw", "w", "nw", "ne", "e", "se"];

pub const HEAD: &str = r#"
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
| picky   | 116  | 4     | 5         |             |             |
| far     | 120  | 4     | unlimited |             |             |

train choosy roamer { counted_stops 2 }
train picky { counted_stops 3 }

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

const SPECIAL_TRAINS: &str = "
train hexer   { cost 130; count 4; on_sale_from 1; reach 3; stop_length 0; edge_length if gauge == narrow then 2 else 1 }
train goat    { cost 140; count 4; on_sale_from 1; reach 4; stop_length 0; edge_length if gauge == standard then unlimited else 1 }
train long    { cost 150; count 4; on_sale_from 1; reach 6; edge_length 1 }
train tram    { cost 160; count 4; on_sale_from 1; reach 1; extra_towns 1; local }
train coach   { cost 170; count 4; on_sale_from 1; reach 0; extra_towns unlimited; couples_to short medium tram }
train diner   { cost 180; count 4; on_sale_from 1; reach 1; couples_to short hexer }
train pullman { cost 190; count 4; on_sale_from 1; reach 1; attached }
train flyer   { cost 200; count 4; on_sale_from 1; reach unlimited; calls_at city in company.cities_in(hex) or hex == @; city_factor 2; track_group 1 }
train coaster { cost 210; count 4; on_sale_from 1; reach 2; stop_length if hex in (@ @) then 0 else 1 }
";

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn neighbour(hex: &str, side: usize) -> Option<&'static str> {
    let place = |hex| locate(hex, model::Orientation::Pointy, model::Letters::Usual).unwrap();
    HEXES.into_iter().find(|other| place(other) == step_toward(place(hex), side, model::Orientation::Pointy))
}

fn random_hex(rng: &mut Rng, hex: &str, sides: &[usize], marks: Marks) -> String {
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
    format!("{hex} {{ gray; {layout}{area}{} }}\n", marks(rng, hex, &layout))
}

fn random_rule(rng: &mut Rng, rules: &[&str], number: usize) -> String {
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
    pick(rng, rules).chars().map(|c| fill(rng, c)).collect::<String>() + "\n"
}

/// What is said of the sides of a hex that has some layout.
type Marks<'m> = &'m dyn Fn(&mut Rng, &str, &str) -> String;

pub fn random_title(rng: &mut Rng, density: f32, rules: &[&str]) -> String {
    marked_title(rng, density, rules, &|_, _, _| String::new())
}

/// The same with gauges, lanes and terminals, and with trains that measure their routes in other ways.
pub fn random_title_with_gauges(rng: &mut Rng, rules: &[&str]) -> String {
    let (board, has_gauges, has_lanes) = (rng.u64(..), rng.u8(..4) > 0, rng.u8(..4) > 0);
    let marks = |rng: &mut Rng, hex: &str, layout: &str| {
        let gauge = |rng: &mut Rng| pick(rng, &["standard", "standard", "narrow", "dual", "dual"]);
        let is_plain = layout.starts_with("track");
        let mut marks = if is_plain && has_gauges { format!("; gauge {}", gauge(rng)) } else { String::new() };
        for (side, name) in
            SIDES.into_iter().enumerate().filter(|(_, name)| layout.split([' ', ';']).any(|it| it == *name))
        {
            // Most often the two hexes of an edge draw alike.
            let ends = [hex, neighbour(hex, side).unwrap()].map(|end| HEXES.iter().position(|&it| it == end).unwrap());
            let mut edge =
                if rng.u8(..8) == 0 { rng.fork() } else { Rng::with_seed(board ^ (1 << ends[0] | 1 << ends[1])) };
            let (its_gauge, lanes) = (gauge(&mut edge), pick(&mut edge, &[1, 1, 1, 1, 2, 2, 3]));
            if has_gauges && !is_plain {
                marks += &format!("; gauge {its_gauge} {name}");
            }
            if has_lanes && lanes > 1 {
                marks += &format!("; lanes {lanes} {name}");
            }
            if !is_plain && rng.u8(..12) == 0 {
                marks += &format!("; terminal {name}");
            }
        }
        marks
    };
    marked_title(rng, 0.6, rules, &marks) + &random_rule(rng, &[SPECIAL_TRAINS], 0)
}

fn marked_title(rng: &mut Rng, density: f32, rules: &[&str], marks: Marks) -> String {
    let edges = HEXES.iter().flat_map(|&hex| (0..3).filter_map(move |side| Some((hex, neighbour(hex, side)?))));
    let edges: Vec<_> = edges.filter(|_| rng.f32() < density).collect();
    let mut text = format!("{HEAD}\nmap pointy {{\n");
    for hex in HEXES {
        let joined = |other| edges.contains(&(hex, other)) || edges.contains(&(other, hex));
        let mut sides: Vec<_> = (0..6).filter(|&side| neighbour(hex, side).is_some_and(joined)).collect();
        rng.shuffle(&mut sides);
        text += &random_hex(rng, hex, &sides, marks);
    }
    let flag = |rng: &mut Rng| pick(rng, &["yes", "no"]);
    let leased = pick(rng, &["none", "none", "none", "none", "medium"]);
    text += &format!("}}\nrules {{ one_payment_per_hex {}; networks_in_order {}\n", flag(rng), flag(rng));
    text += &format!("leased_train {leased} }}\ntrain local picky {{ track_group {} }}\n", pick(rng, &[0, 0, 0, 1]));
    (0..rng.usize(..5)).fold(text, |text, number| text + &random_rule(rng, rules, number))
}

/// NR at its routes step, with some trains, and with a few stations of each company wherever they fit.
pub fn random_position(rng: &mut Rng, title: &Title, trains: &[TrainId]) -> (Game, CompanyId) {
    let [ours, foes] = ["NR", "SR"].map(|id| title.companies.find(id).unwrap());
    let mut position = vec![
        Given::Phase { phase: title.phases.find("2").unwrap() },
        Given::Price { company: ours, par: 80, cell: title.par_cells().next().unwrap().0 },
        Given::Shares { holder: Holder::Player(PlayerId(0)), company: ours, shares: 6 },
        Given::Turn { by: Actor::Company(ours), step: title.steps.find("routes") },
        Given::Station { company: ours, hex: title.companies[ours].home.unwrap(), stop: 0 },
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
