//! The `abilities` of a private. 18xx-maker never reads them, so they say little about timing.

use super::companies::Companies;
use super::map::Map;
use super::phases::Phases;
use crate::json::Node;
use crate::text::{Figure, block, marked, word};

/// What abilities can speak of.
pub(super) struct Known<'k> {
    pub(super) phases: &'k Phases<'k>,
    pub(super) companies: &'k Companies,
    pub(super) map: &'k Map<'k>,
    /// Every id but those of the privates.
    pub(super) others: &'k [String],
}

const BY_PLAYER: [&str; 2] = ["who private.owner", "works private.open and private.player_owned"];

pub(super) struct Powers<'k> {
    known: &'k Known<'k>,
    id: String,
    /// The private, as a formula names it.
    pub(super) private: String,
    pub(super) income: Figure,
    pub(super) blocks: Figure,
    /// What goes in its block, and after it.
    pub(super) statements: Vec<String>,
    pub(super) triggers: Vec<String>,
    /// The test of `it` that spares the private when the others close.
    pub(super) lasts: Option<String>,
    pub(super) tiles: Vec<String>,
    pub(super) terrains: Vec<String>,
}

impl<'k> Powers<'k> {
    pub(super) fn new(id: &str, income: Figure, known: &'k Known<'k>) -> Self {
        let is_plain = id.starts_with(char::is_uppercase) && !known.others.iter().any(|other| other == id);
        Powers {
            known,
            id: id.into(),
            private: if is_plain { id.into() } else { format!("private({id})") },
            income,
            blocks: Figure::default(),
            statements: Vec::new(),
            triggers: Vec::new(),
            lasts: None,
            tiles: Vec::new(),
            terrains: Vec::new(),
        }
    }

    /// An ability that cannot be followed is left unread, and so is listed.
    pub(super) fn read(&mut self, ability: Node) {
        let owner = ability.value["owner_type"].as_str();
        let by_player = owner == Some("player");
        let names = |key: &str| ability.value[key].as_array().is_some_and(|list| !list.is_empty());
        let phase = ability.value["when"].as_str().and_then(|name| self.known.phases.find(name));
        let company = ability.value["corporation"].as_str().and_then(|abbrev| self.known.companies.find(abbrev));
        match (ability.value["type"].as_str().unwrap_or_default(), phase, company) {
            ("blocks_hexes", ..) if names("hexes") => {
                let text = format!("{} {}", self.blocks.text, self.hexes(ability)).trim().into();
                self.blocks = Figure { text, why: (!by_player).then(|| "it blocks while a player owns it".into()) };
            }
            ("tile_lay", ..) if names("hexes") => self.tile_lay(ability, by_player),
            ("ignore_terrain", ..) if ability.value["terrain"].is_string() && !by_player => {
                self.terrains.extend(ability.get("terrain").words().map(|terrain| word(&terrain)));
            }
            ("exchange", _, Some(company)) if owner != Some("corporation") => {
                ability.get("corporation").take();
                self.exchange(&company.id);
            }
            ("shares", _, Some(company)) => {
                ability.get("corporation").take();
                let field = if ability.get("president").flag() { "presidency" } else { "share" };
                self.statements.push(format!("{field} {}", company.id));
            }
            ("no_buy", ..) => self.statements.push("for_sale no".into()),
            ("reservation", ..) if ability.value["hex"].is_string() => {
                self.statements
                    .extend(ability.get("hex").text().map(|hex| format!("reserves {}", self.known.map.id(&hex))));
            }
            ("never_closes", ..) => {
                self.lasts = Some(match owner {
                    Some("player") => format!("(it != {} or not it.player_owned)", self.private),
                    Some(_) => format!("(it != {} or it.player_owned)", self.private),
                    None => format!("it != {}", self.private),
                });
            }
            ("revenue_change", Some(phase), _) if ability.value["revenue"].is_u64() => {
                ability.get("when").take();
                let holder = owner.map_or("", |_| {
                    if by_player { " and private.player_owned" } else { " and not private.player_owned" }
                });
                let later = ability.get("revenue").number().unwrap_or(0);
                let (before, first) = (&self.income.text, self.known.phases.ids().remove(0));
                self.income.text = match holder {
                    "" if first != phase => format!("(by phase ({first}: {before}, {phase}: {later}))"),
                    _ => format!("(if phase >= {phase}{holder} then {later} else {before})"),
                };
            }
            _ => return,
        }
        ["type", "owner_type"].into_iter().for_each(|key| ability.get(key).take());
    }

    fn hexes(&self, ability: Node) -> String {
        ability.get("hexes").texts().iter().map(|hex| self.known.map.id(hex)).collect::<Vec<_>>().join(" ")
    }

    /// An id for the next power.
    fn power(&self, what: &str) -> String {
        let number = self.statements.iter().filter(|it| it.starts_with("power")).count() + 1;
        format!("{}_{what}{}", self.id, if number > 1 { format!("_{number}") } else { String::new() })
    }

    fn tile_lay(&mut self, ability: Node, by_player: bool) {
        let (power, hexes) = (self.power("lay"), self.hexes(ability));
        let tiles: Vec<_> = ability.get("tiles").texts().iter().map(|tile| word(tile)).collect();
        let mut statements: Vec<String> = BY_PLAYER.into_iter().filter(|_| by_player).map(String::from).collect();
        if ability.value["when"] == "sold" {
            ability.get("when").take();
            statements.push("during none".into());
            let trigger = [
                "on private_bought".into(),
                format!("when private == {}", self.private),
                format!("do {{ offer {power} }}"),
            ];
            self.triggers.push(block(&format!("trigger {power}_offered"), &trigger));
        } else {
            let steps = if by_player { "during trading track" } else { "during track" };
            statements.push(marked(steps.into(), Some("the file does not say when")));
        }
        statements.push(format!("lay_on {hexes}"));
        statements.extend((!tiles.is_empty()).then(|| format!("tiles {}", tiles.join(" "))));
        statements.extend(ability.get("free").flag().then(|| "cost 0".into()));
        let terms = if by_player { "once; extra; despite reach hex_blocked" } else { "once; extra; despite reach" };
        statements.push(marked(terms.into(), Some("the usual terms")));
        self.statements.push(block(&format!("power {power} \"Lay a tile\""), &statements));
        self.tiles.extend(tiles);
    }

    fn exchange(&mut self, id: &str) {
        let company = format!("company({id})");
        let mut statements = BY_PLAYER.map(String::from).to_vec();
        statements.extend([
            marked("during trading".into(), Some("in a stock round, from the initial offer")),
            "extra".into(),
            format!("when ipo.ordinary_shares_of({id}) > 0 and (private.owner.percent_of({id}) < 60% or {company}.zone.any_holding)"),
            format!("do {{ move 1 share of {id} from ipo to private.owner; close private }}"),
        ]);
        self.statements.push(block(&format!("power {} \"Exchange for a share\"", self.power("exchange")), &statements));
    }
}
