//! What the words of the language are in English.
//!
//! `{0}` stands for what comes before the dot or else for the first argument, and so on. A phrase that starts with `'`
//! is something that `{0}` has. In a statement, `[is|is not]` gives the words for yes and then those for no.
//! A word with no argument that is not listed is spelt out: `.train_limit` is "its train limit".

use railspec_engine::formula::{Var, Word};

/// A member is looked for with the kind of its owner, and then without.
#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("player_count", "the number of players"),
    ("setup.cash", "a player's starting cash"),
    ("setup.bank", "all the money in the game"),
    ("setup.rounds", "the number of rounds in the game"),
    ("setup.stations", "the number of stations that a player starts with"),
    ("setup.tokens", "the number of tokens that a player starts with"),
    ("stock_round", "the number of stock rounds so far"),
    ("operating_round", "the number of operating rounds so far"),
    ("steps", "all the steps"),
    ("acting", "whoever is to move"),
    ("ending", "the ending that has been met"),
    ("can", "a move of the kind {0} [is|is not] possible"),
    ("remainder", "the remainder of {0} divided by {1}"),
    ("up_to", "the numbers from 1 to {0}"),
    ("ipo", "the initial offer"),
    ("bank.broken", "the bank [has|has not] run out of money"),
    ("bank.next_train", "the bank's next train"),
    ("bank.on_sale", "the trains on sale"),
    ("market.row", "the prices in row {0} of the market"),
    ("market.pars", "the starting prices"),
    ("market.prices", "the prices of the market"),
    ("market.price", "the price in row {0}, column {1}"),
    ("market.zone", "the zone of row {0}, column {1}"),
    ("up", "up by {0}"),
    ("down", "down by {0}"),
    ("left", "left by {0}"),
    ("right", "right by {0}"),
    ("turn.company", "the company whose turn it is"),
    ("turn.opens_round", "this [is|is not] the first turn of an operating round"),
    ("turn.step_is_over", "the step [is|is not] over"),
    ("turn.revenue", "the revenue of this turn"),
    ("turn.lays_left", "the number of tiles left to lay in this turn"),
    ("turn.moves", "the moves of this turn"),
    ("turn.lays", "the tile lays of this turn"),
    ("turn.purchases", "the purchases of this turn"),
    ("turn.station_sites", "the hexes in which the company could place a station"),
    ("turn.power", "the power that is left in this turn"),
    ("round.all_passed", "everybody [has|has not] passed in a row"),
    ("round.left_in_set", "the number of operating rounds left in the set"),
    ("round.operating_order", "the floated companies in operating order"),
    ("left_of", "the player left of {0}"),
    ("right_of", "the player right of {0}"),
    ("seats_from", "the players, clockwise from {0}"),
    ("auction.style", "the kind of auction"),
    ("auction.free_private_open", "a private that costs nothing [is|is not] open to bids"),
    ("auction.lots", "the unsold privates"),
    (".bidders", "the bidders on {0}"),
    (".top_bid", "the top bid on {0}"),
    (".bid_raise", "the least raise on {0}"),
    ("auction.cards", "the number of cards left in the draft"),
    ("auction.undrafted", "the privates left in the draft"),
    ("auction.resource", "the resource that is bid"),
    ("auction.spaces", "the spaces of the bidding track"),
    ("auction.part", "the part of his bid that the player in place {0} pays"),
    ("bankruptcies", "the number of bankrupt players"),
    ("priority", "the player with the priority deal"),
    ("market_order", "the started companies in market order"),
    ("round_order", "the companies of this round in their order"),
    ("trains", "the kinds of train"),
    ("distance", "the distance in hexes from {0} to {1}"),
    ("track_distance", "the distance by track from {0} to {1}"),
    ("open_cities", "the cities with a free slot in {0}"),
    ("routes", "the routes of the run"),
    ("ranking", "the players from the most points down"),
    ("tracks", "the income tracks"),
    ("marked", "the cities that wait for a station"),
    ("train.cards", "the cards of the running train"),
    ("train.tiles", "the resource tiles on the running train"),
    ("train.count", "the number of {0} tiles on the running train"),
    ("phase.starts_on", "the train that starts {0}"),
    ("phase.tiles", "'latest tile colour"),
    ("phase.rounds", "'number of operating rounds"),
    ("phase.train_limit", "the train limit of {1} in {0}"),
    (".bid_with", "'bidding resource"),
    (".usable", "{0} [can|cannot] be used"),
    (".used", "{0} [has|has not] been used"),
    (".linked_to", "{0} [is|is not] joined by track to {1}"),
    (".borders_paid", "'number of borders paid for"),
    (".upgrade", "{0} [was|was not] an upgrade"),
    (".extra", "{0} [was|was not] extra"),
    (".by_president", "{0} [was|was not] made by the president"),
    ("private.cost", "'face value"),
    (".blocks", "'blocked hexes"),
    (".reserves", "'reserved hex"),
    (".player_owned", "{0} [is|is not] owned by a player"),
    (".sums_to", "{0} [is|is not] worth from {1} to {2}, alone or with other privates of its owner"),
    (".shares_of", "the number of shares of {1} held by {0}"),
    (".ordinary_shares_of", "the number of ordinary shares of {1} held by {0}"),
    (".percent_of", "the part of {1} held by {0}"),
    (".as_company", "{0} as a company"),
    ("player.companies", "'presided companies"),
    (".certificates", "'number of certificates"),
    (".has_sold", "{0} [has|has not] sold {1} in this round"),
    (".assets", "'cash, shares and privates together"),
    (".price", "'share price"),
    (".price_after", "the share price of {0} after a move {1}"),
    (".minor", "{0} [is|is not] a minor"),
    (".par", "'par price"),
    ("company.row", "'row in the market"),
    (".zone", "'market zone"),
    (".shares", "'number of shares"),
    (".percent", "{1} as a percentage of {0}"),
    (".ipo", "the number of shares of {0} in the initial offer"),
    (".pool", "the number of shares of {0} in the pool"),
    (".treasury", "the number of shares of {0} in its treasury"),
    (".shorts", "'number of short shares"),
    (".started", "{0} [has|has not] been started"),
    (".floated", "{0} [has|has not] floated"),
    (".operated", "{0} [has|has not] operated"),
    (".stations_left", "'unplaced stations"),
    (".must_buy_train", "{0} [must|need not] buy a train"),
    (".has_station", "{0} [has a|has no] station in {1}"),
    (".city_in", "the city of the station of {0} in {1}"),
    (".cities_in", "the cities of the stations of {0} in {1}"),
    (".reaches_city", "{0} [reaches|does not reach] city {2} of {1}"),
    (".connects", "{0} [can|cannot] trace a route from {1} to {2}"),
    (".reaches", "{0} [reaches|does not reach] {1}"),
    (".has_route", "{0} [has a|has no] route"),
    (".can_run", "{0} [can|cannot] run a train from {1} to {2}"),
    (".float_at", "'percentage for floating"),
    (".has_color", "{0} [has a|has no] colour"),
    (".buy_several", "{0} [allows|does not allow] several purchases in a turn"),
    (".any_holding", "{0} [lifts|does not lift] the holding limit"),
    (".count", "'number in the box"),
    (".left", "'number left in the bank"),
    (".obsolete_on", "the train that makes {0} obsolete"),
    (".rusts_on", "the train that rusts {0}"),
    (".skips_towns", "{0} [skips|does not skip] towns"),
    (".on_sale_from", "'first phase on sale"),
    (".trade_in", "the discount on {0} for trading in {1}"),
    (".color", "'colour"),
    (".printed_cost", "'printed terrain cost"),
    (".is_linked", "{0} [is|is not] joined by track to another stop"),
    ("hex.cities", "'number of cities"),
    ("tile.cities", "'number of cities"),
    (".towns", "'number of towns"),
    (".slots", "'number of slots"),
    (".exits", "'number of exits"),
    (".value_in", "the value of {0} in a {1} phase"),
    (".leads_to", "'neighbours by track"),
    (".has_name", "{0} [has a|has no] name"),
    (".takes_label_of", "{0} [takes|does not take] the label of {1}"),
    (".points_at", "{0} [has|has no] track toward {1}"),
    (".borders_to_pay", "'number of borders to pay for"),
    (".upgrades", "the upgrades of {0} in {1}"),
    ("route.counts", "{0} [counts a|counts no] stop in {1}"),
    (".length", "'number of stops"),
    (".visits", "{0} [has a|has no] stop in {1}"),
    (".crosses", "{0} [passes|does not pass] through {1}"),
    (".visits_city", "{0} [stops|does not stop] at city {2} of {1}"),
    (".stations_of", "the stops of {0} at stations of {1}"),
    (".ends_at", "{0} [has an|has no] end in {1}"),
    (".joins", "{0} [runs|does not run] straight between {1} and {2}"),
    (".end_value", "the value of the two ends of {0}"),
    (".passes", "{0} [runs|does not run] straight through {1}, {2} and {3}"),
    ("resource.income", "the income of {0} at level {1}"),
    ("player.income", "the {1} income of {0}"),
    (".holds", "the amount of {1} held by {0}"),
    (".level", "the level of the {1} income of {0}"),
    (".locked", "{0} [has|has not] made a final bid"),
    (".railway", "'longest railway"),
    (".score", "the points of {0} for {1}"),
    (".shown", "'cards on show"),
    ("deck.row", "the cards in row {1} of {0}"),
    (".hidden", "'number of face-down cards"),
    (".multiplier", "the multiplier of {1} on {0}"),
    ("card.counts", "the amount that {1} has of what {0} counts"),
    (".points", "the points that {0} gives {1}"),
];

/// The effects whose wording in the language does not read as English by itself. The holes keep their order.
#[rustfmt::skip]
const EFFECTS: &[(&str, &str)] = &[
    ("pay HOLDER AMOUNT", "the bank pays {0} {1}"),
    ("pay HOLDER AMOUNT from PAYER", "{2} pays {0} {1}"),
    ("charge PLAYER AMOUNT", "{0} pays the bank {1}, even into debt"),
    ("pay incomes", "the privates pay their incomes"),
    ("start COMPANY at PRICE for PLAYER", "start {0} at {1}, with {2} as its president"),
    ("start COMPANY at PRICE", "start {0} at {1}, with no president"),
    ("give assets of COMPANY to HOLDER", "give the cash, trains and privates of {0} to {1}"),
    ("move price of COMPANY MOVE", "move the share price of {0} {1}"),
    ("set price of COMPANY to AMOUNT", "set the share price of {0} to {1}"),
    ("set par of COMPANY to AMOUNT", "set the par price of {0} to {1}"),
    ("put COMPANY beneath the others", "put the price marker of {0} beneath the others in its cell"),
    ("take a station from COMPANY", "take one station off the charter of {0}"),
    ("place home station of COMPANY", "place the home station of {0}"),
    ("place station of COMPANY on HEX city NUMBER", "place a station of {0} in {1}, in city {2}"),
    ("remove station of COMPANY from HEX", "remove the station of {0} from {1}"),
    ("remove station of COMPANY from HEX city NUMBER", "remove the station of {0} from {1}, in city {2}"),
    ("give station of COMPANY on HEX city NUMBER to COMPANY", "give the station of {0} in {1}, in city {2}, to {3}"),
    ("reset company COMPANY", "reset {0}, so that it can be started again"),
    ("withdraw bid of PLAYER on PRIVATE", "withdraw the bid of {0} on {1}"),
    ("award PRIVATE", "the top bidder on {0} pays and takes it"),
    ("lower price of PRIVATE", "lower the asking price of {0}"),
    ("export train", "the bank's next train leaves the game, as if it had been bought"),
    ("give priority to PLAYER", "give the priority deal to {0}"),
    ("go on after PLAYER", "play goes on after {0}"),
    ("seat PLAYER", "{0} moves to the last seat"),
    ("offer ACTION", "offer the move {0}"),
    ("require ACTION", "the move {0} must follow, if it can"),
    ("end step", "the step ends"),
    ("raise income RESOURCE", "raise the income of {0}"),
    ("take tile RESOURCE", "take a tile of {0}"),
];

/// The moments and kinds of move whose sentence in the reference is for authors, or for both families.
const KEYWORDS: &[(&str, &str)] = &[
    ("step_start", "A step of a turn is reached"),
    ("private_bought", "A company has bought a private"),
    ("train_bought", "A company has bought a train"),
    ("before_train_bought", "A company is about to buy a train"),
    ("share_bought", "A player has bought a share"),
    ("president_changed", "A company has a new president"),
    ("cash_short", "A company is about to spend more than its cash"),
    ("buy", "Buying a share"),
    ("lay", "Laying a tile"),
    ("run", "Running trains"),
    ("use", "A power or special move"),
];

fn find(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == key).map(|&(_, phrase)| phrase)
}

pub(super) fn of_word(word: &Word) -> Option<&'static str> {
    let owner = word.parameters.first().filter(|_| word.name.starts_with('.'));
    owner.and_then(|(_, ty)| find(WORDS, &format!("{}{}", ty.word(), word.name))).or_else(|| find(WORDS, word.name))
}

pub(super) fn of_effect(wording: &str) -> Option<&'static str> {
    find(EFFECTS, wording)
}

pub(super) fn of_keyword(word: &str) -> Option<&'static str> {
    find(KEYWORDS, word)
}

pub(super) fn of_variable(var: Var) -> String {
    match var {
        Var::Source => "the seller".into(),
        Var::Shares => "the number of shares".into(),
        Var::Cost => "the usual cost".into(),
        Var::Paid => "the amount paid out".into(),
        Var::Action => "the move".into(),
        Var::Place => "its place in that order".into(),
        Var::Part => "the certificate's percentage".into(),
        Var::Upgrade => "the tile [is|is not] an upgrade".into(),
        Var::Extra => "the move [is|is not] an extra one".into(),
        _ => format!("the {}", var.word()),
    }
}

#[test]
fn every_word_with_arguments_has_a_phrase_that_shows_them_all() {
    for word in railspec_engine::Family::ALL.iter().flat_map(|family| family.words()) {
        let phrase = of_word(word).unwrap_or("'");
        let is_plain_member = word.name.starts_with('.') && word.parameters.len() == 1 && phrase.starts_with('\'');
        let shows_all = (0..word.parameters.len()).all(|place| phrase.contains(&format!("{{{place}}}")));
        assert!(is_plain_member || shows_all, "{}: {phrase}", word.name);
    }
}

#[test]
fn every_phrase_is_of_a_word_or_an_effect() {
    let families = railspec_engine::Family::ALL.iter();
    for (key, phrase) in WORDS {
        let is_its = |word: &Word| key.ends_with(word.name) && of_word(word) == Some(phrase);
        assert!(families.clone().flat_map(|family| family.words()).any(is_its), "{key}");
    }
    for (wording, _) in EFFECTS {
        assert!(families.clone().flat_map(|family| family.verbs()).any(|verb| verb.wording == *wording), "{wording}");
    }
}
