//! How an 18xx game is shown.

pub(crate) mod board;
mod choices;
mod details;
mod lines;
mod outcomes;
mod panels;
pub(crate) mod pictures;
mod reasons;
pub(crate) mod routes;
pub(crate) mod sketch;
mod supply;
mod texts;

use pictures::MapPicture;
use routes::{RouteAnswer, RouteCall};

use crate::core::{PlayerId, Refusal};
use crate::eighteen::{Action, BestRun, Decision, Event, Game, Move, Offer, Rules, Snapshot, State, TextValues};
use crate::formula::{Money, Scope, Thing};
use crate::frontend::{Choice, Detail, Emphasis, Line, Panel, Picture, Playable, Status, name_or_id};
use crate::game::Proposal;
use crate::game::playtest::{Bot, Playtest, Style};
use crate::ids::*;
use crate::model::{Row, Timing};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Holder, MoveKind};

/// How far the search for a run goes while somebody is waiting for the screen.
const ROUTE_STEPS: u64 = 30_000_000;

/// `1 share`, `2 shares`
fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Game {
    fn quick_run(&self, company: CompanyId) -> BestRun {
        self.view().best_routes_within(company, ROUTE_STEPS)
    }

    /// What a holder is called in a sentence.
    fn called(&self, holder: impl Into<Holder>) -> &str {
        match holder.into() {
            Holder::Bank => "the bank",
            Holder::Ipo => "the initial offer",
            Holder::Pool => "the pool",
            Holder::Own(own) if !self.rules().holders[own].name.is_empty() => &self.rules().holders[own].name,
            holder => self.name_of(holder),
        }
    }

    fn company_name(&self, company: CompanyId) -> &str {
        &self.rules().companies[company].id
    }

    fn private_name(&self, private: PrivateId) -> String {
        let private = &self.rules().privates[private];
        name_or_id(&private.name, &private.id)
    }

    fn train_name(&self, train: TrainId) -> String {
        format!("{}-train", self.rules().trains[train].id)
    }

    fn ending_name(&self, ending: Option<EndingId>) -> String {
        let ending = ending.map(|ending| &self.rules().endings[ending]);
        ending.map_or("The players agreed to stop".into(), |ending| name_or_id(&ending.name, &ending.id))
    }

    fn heading(&self, position: &Snapshot) -> String {
        let round = match position.round {
            Round::Auction if position.draft.is_some() => "Draft".into(),
            Round::Over => return "Game over".into(),
            _ => {
                let (id, name) = (position.round_id, &self.rules().rounds[position.round_id].name);
                self.round_text(id, self.view().values_in(Row::Round(id), name, &Scope::EMPTY))
            }
        };
        let to_come = match position.progress.rounds_left {
            _ if position.round != Round::Operating => String::new(),
            ..=0 => ", the last of its set".into(),
            left => format!(", with {left} more in its set"),
        };
        let ending = position.ending.map(|ending| {
            let when = match self.rules().endings[ending].ends_after {
                Timing::Move | Timing::Round => "this round",
                Timing::OperatingRound if position.round == Round::Operating => "this round",
                Timing::OperatingRound => "the next operating round",
                Timing::Set if position.round == Round::Stock => "the next set of operating rounds",
                Timing::Set => "this set of operating rounds",
            };
            format!(" · The game ends after {when}: {}", self.ending_name(position.ending))
        });
        format!("{round}{to_come} · Phase {}{}", self.rules().phases[position.phase].id, ending.unwrap_or_default())
    }

    /// What a player is asked to agree to, with all that would change hands.
    fn question(&self, Proposal { action, by, .. }: &Proposal<Move>) -> String {
        let proposer = self.player_name(*by);
        if action.play == Move::EndGame {
            return format!("{proposer} proposes to end the game now. Do you agree?");
        }
        let terms = self.view().terms_of(action).map(|(_, events)| events).unwrap_or_default();
        let heard = terms.into_iter().filter(|&event| self.emphasis(event) != Emphasis::Silent);
        let terms = heard.map(|event| self.sentence(event.seen_by(None)));
        let terms: String = terms.map(|sentence| sentence + ". ").collect();
        format!("{proposer} proposes a deal. {terms}Do you agree?")
    }

    fn task(&self, position: &Snapshot) -> String {
        match self.view().decision() {
            Decision::None => self.ending_name(position.ending),
            Decision::Auction(_) | Decision::Question(_) => {
                let question = self.view().question();
                question.map_or(String::new(), |it| self.public_text(it.source.row(), &it.ask.text, it.scope))
            }
            Decision::Start(_, company) => format!("Set the price of {}", self.company_name(company)),
            Decision::FollowUp(action) => self.action_text(action, TextValues::HIDDEN),
            Decision::City(hex) => format!("Choose the city of the station on {}", self.hex_name(hex)),
            Decision::Discard(_) => "Discard a train, being over the limit".into(),
            Decision::Step(id) => {
                let step = &self.rules().steps[id];
                self.text_now(Row::Step(id), &name_or_id(&step.name, &step.id), &self.view().scope())
            }
        }
    }
}

impl Playable for Rules {
    const OWN_CALLS: &[&str] = &["best_routes", "price_routes", "next_legs", "draw_routes", "map"];
    type OwnCall = RouteCall;
    type OwnAnswer = RouteAnswer;

    fn status(game: &Game) -> Status {
        let (position, acting) = (game.snapshot(), game.acting());
        let player = acting.map(|actor| game.decider(actor));
        let who = match acting.zip(player) {
            Some((Actor::Company(id), player)) => format!("{} ({}): ", game.company_name(id), game.player_name(player)),
            Some((Actor::Player(_), player)) => format!("{}: ", game.player_name(player)),
            None => String::new(),
        };
        let secret = position.draft.as_ref().is_some_and(|draft| draft.cards > 1) || game.view().question_is_secret();
        let task = game.proposal().map_or_else(|| game.task(&position), |proposal| game.question(proposal));
        let why = if game.proposal().is_some() { Vec::new() } else { game.reasons() };
        Status { heading: game.heading(&position), prompt: who + &task, why, acting, player, secret, notice: None }
    }

    fn choice(game: &Game, offer: Offer) -> Choice<Move> {
        game.choice(offer)
    }

    fn cost(game: &Game, action: &Action) -> Result<Money, Refusal> {
        game.view().cost(action)
    }

    fn line(game: &Game, event: &Event, viewer: Option<PlayerId>) -> Line<Event> {
        let event = event.seen_by(viewer);
        Line {
            event,
            text: game.sentence(event),
            emphasis: game.emphasis(event),
            secret: event != event.seen_by(None),
            move_number: 0,
            reading_order: 0,
        }
    }

    fn arrange(events: &mut [(&Event, usize)]) {
        lines::put_payments_after_their_cause(events);
    }

    fn leads_to(game: &Game, choice: &Choice<Move>, lines: &[Line<Event>], after: Option<&State>) -> Vec<String> {
        game.outcome(choice, lines, after)
    }

    fn look(game: &Game, subject: &str) -> Option<Detail> {
        let rules = game.rules();
        Some(match subject.split_once('/').unwrap_or((subject, "")) {
            ("hex", hex) => game.hex_detail(rules.hexes.find(hex)?),
            ("tile", tile) => game.tile_detail(rules.tiles.find(tile)?),
            ("routes", company) => game.run_detail(rules.companies.find(company)?),
            ("map" | "market" | "tiles", "") => Detail::default(),
            _ => return None,
        })
    }

    fn snapshot_for(game: &Game, viewer: Option<PlayerId>) -> Snapshot {
        let mut position = game.snapshot().seen_by(viewer);
        position.progress.proposal = game.proposal().cloned();
        position.progress.declined.clone_from(&game.talks.declined);
        position
    }

    fn worth(game: &Game, player: PlayerId) -> Money {
        game.view().worth(player)
    }

    fn panels(game: &Game, viewer: Option<PlayerId>) -> Vec<Panel> {
        panels::all(game, viewer)
    }

    fn pictures(game: &Game) -> Vec<Picture> {
        let running = game.view().operating().filter(|_| game.view().can(MoveKind::Run));
        let map = running.map_or("map".into(), |company| format!("routes/{}", game.company_name(company)));
        let pictures = [(map, "Map"), ("market".into(), "Market"), ("tiles".into(), "Tiles")];
        pictures.map(|(id, name)| Picture { id, name: name.into() }).into()
    }

    fn draw(game: &Game, picture: &str) -> Option<String> {
        let (view, rules) = (game.view(), game.rules());
        Some(match picture.split_once('/').unwrap_or((picture, "")) {
            ("map", "") => MapPicture::of(view).svg(),
            ("market", "") => pictures::market(rules, Some(view)),
            ("tiles", "") => pictures::tile_sheet(rules, Some(view)),
            ("routes", company) => {
                MapPicture { routes: &game.quick_run(rules.companies.find(company)?).routes, ..MapPicture::of(view) }
                    .svg()
            }
            ("tile", turned) => {
                let (tile, rotation) = turned.rsplit_once('/')?;
                pictures::tile(rules, rules.tiles.find(tile)?, rotation.parse().ok()?)
            }
            _ => return None,
        })
    }

    fn pick(game: &Game, offers: Vec<Offer>, seed: u64) -> Option<Action> {
        <Rules as Playtest>::choose(&mut Bot::new(Style::Lookahead, seed), game, offers)
    }

    fn answer(game: &Game, call: RouteCall) -> Result<RouteAnswer, Refusal> {
        Ok(match call {
            RouteCall::BestRoutes { company } => RouteAnswer::BestRoutes(game.best_routes(company)),
            RouteCall::PriceRoutes { company, routes } => {
                RouteAnswer::PriceRoutes(game.price_routes(company, &routes)?)
            }
            RouteCall::NextLegs { company, routes, extend } => {
                RouteAnswer::NextLegs(game.next_legs(company, &routes, extend)?)
            }
            RouteCall::DrawRoutes { routes } => RouteAnswer::DrawRoutes(game.draw_routes(&routes)?),
            RouteCall::Map {} => RouteAnswer::Map(game.map()),
        })
    }

    fn thing_name(game: &Game, thing: Thing) -> Option<String> {
        Some(match thing {
            Thing::Holder(holder) => game.called(holder).into(),
            Thing::Company(company) => game.company_name(company).into(),
            Thing::Private(private) => game.private_name(private),
            Thing::Train(train) => game.train_name(train),
            Thing::Tile(tile) => format!("tile {}", game.rules().tiles[tile].id),
            _ => return None,
        })
    }
}
