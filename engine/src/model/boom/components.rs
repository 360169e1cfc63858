//! What the family `boom` is made of: resources, decks, cards and final scores.

use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

record! { rows
    /// Something that players hold in amounts. Victory points are one too, named by the setting `points`.
    Resource, ResourceField {
        /// The colour of its cubes and tiles.
        color: Paint = "none",
        /// How much each player starts with.
        start: Formula<Value> = "0",
        /// What its income track yields at each level. Players start at the first, and stay at the last.
        income: Vec<Value> = "none",
    }
}

record! { rows
    /// A face-down pile of cards. What a phase reveals and nobody takes leaves the game when that phase ends.
    Deck, DeckField {
        /// What its cards are.
        role: Role,
        /// How many each player is dealt at the start.
        dealt: Value = "0",
        /// The phase that reveals its cards, in every round. With `none` they are revealed at the start, and stay.
        revealed_in: Option<PhaseId> = "none",
        /// How many are revealed.
        reveal: Formula<Value> = "0",
        /// How many make a row, if they lie in rows. Each player chooses one row, and takes only from it.
        row: Option<Value> = "none",
        /// How many of the cheapest on show, or in his row, a player gets for nothing.
        free: Value = "0",
        /// How many a player must take in his turn, as far as he can.
        must_take: Formula<Value> [Player] = "0",
        /// How many he may take.
        may_take: Formula<Value> [Player] = "unlimited",
        /// The resource in which the `cost` of its cards is paid.
        priced_in: Option<ResourceId> = "none",
    }
}

record! { rows
    /// One card. Its deck's role says which fields it uses. Cards that are alike can share a row of the table.
    Card, CardField {
        /// The deck that it belongs to.
        deck: DeckId,
        /// What it says. Without this, its effects are put into English.
        text: String = "none",
        /// The number that is printed on it, by which the setting `order_from` ranks the players.
        number: Value = "0",
        /// Its price, in its deck's resource.
        cost: Value = "0",
        /// How much of the title's `fuel` a locomotive or carriage burns when it runs.
        fuel: Value = "0",
        /// How many resource tiles a locomotive or carriage holds.
        room: Value = "0",
        /// The city that a station card marks, or those that a route card asks a player to join.
        cities: Vec<HexId> = "none",
        /// What a route card pays the first player, the second and so on. The last figure is also for all later ones.
        rewards: Vec<Value> = "none",
        /// The resource with which players bid for an objective.
        resource: Option<ResourceId> = "none",
        /// What an objective counts.
        counts: Option<Formula<Value>> [Player Card] = "none",
        /// The multipliers on an objective's spaces. Each player takes the highest that is free.
        multipliers: Option<Formula<Vec<Value>>> = "none",
        /// When a development takes effect.
        timing: CardTiming = "immediate",
        /// What must hold for a development to be activated.
        when: Formula<bool> [Player Card] = "yes",
        /// What a development does, or a locomotive or carriage when it runs.
        effects: Vec<Effect> [Player Card] = "none",
    }
}

record! { rows
    /// One item of the final scoring. All are worked out before any is added.
    Score, ScoreField {
        /// What it gives a player.
        points: Formula<Value> [Player],
    }
}

keywords! {
    /// What the cards of a deck are.
    Role "role of a deck" {
        /// Each leads a train.
        Locomotive "locomotive",
        /// Each can be coupled behind a locomotive.
        Carriage "carriage",
        /// Each marks a city for a station.
        Station "station",
        /// Each has an effect for its holder.
        Development "development",
        /// Each pays players who join its cities.
        Route "route",
        /// Each is claimed in one round, in the order in which they were revealed, and scored at the end.
        Objective "objective",
    }

    /// When a development takes effect.
    CardTiming "timing of a card" {
        /// Once, when it is taken.
        Immediate "immediate",
        /// Once in each round, when its holder activates it as a free action.
        EachRound "each_round",
    }

    /// What each player does in his turn of a phase.
    Activity "kind of turn" {
        /// He takes cards that the phase has revealed.
        TakeCards "take_cards",
        /// He places a station on a marked city, and lays tokens from it.
        Build "build",
        /// He loads and runs locomotives and carriages.
        Operate "operate",
        /// He gets the best free space of the round's objective. There is nothing to decide.
        Claim "claim",
    }

    /// What stands on a hex.
    Site "kind of site" {
        /// Nothing.
        Plain "plain",
        /// An ordinary city, which can take a station.
        City "city",
        /// A tourist city.
        Resort "resort",
    }

    /// Who bids next.
    NextBidder "order of bidding" {
        /// The lowest disc that is not locked, even if it has just moved.
        Lowest "lowest",
        /// Turns go round in the order in which the auction began, from the last player to the first.
        InTurn "in_turn",
    }

    /// Which resource tiles a running card sees.
    TilesInView "view of tiles" {
        /// Those on itself and on every card ahead of it.
        Ahead "ahead",
        /// Only those on the locomotive.
        Locomotive "locomotive",
    }

    /// What a player's longest railway is.
    Railway "measure of a railway" {
        /// One path through neighbouring hexes that visits none twice, so branches do not count.
        Path "path",
        /// The largest connected group of his pieces.
        Group "group",
    }
}
