//! The names that a `define` or a `state` cannot have.
//!
//! These lists never grow, since a title that has been written must go on compiling. Any other word or field of the
//! language gives way to a title's own of the same name, in that title's text.

use railspec_engine::model::Owner;

/// Whether a word or field, if the title's family has it, keeps its meaning in every title.
pub(super) fn is_reserved(owner: Owner, name: &str) -> bool {
    let names = match owner {
        Owner::Game => {
            "acting action auction bank card cards city companies company cost dividend ending extra extra_turn hex \
            hexes ipo marked market market_order minors network objective operating_round owner paid phase phases \
            place player player_count players pool president price priority private privates ranking resources \
            revenue rotation round round_order route routes scenario setup shares source stage step steps \
            stock_round tile tiles tracks train trains turn upgrade"
        }
        Owner::Player => {
            "as_company bankrupt bid cards cash certificate_limit certificates companies locked place privates \
            railway stations tiles tokens worth"
        }
        Owner::Company => {
            "as_company cash closed color destination float_at floated has_color has_route home home_city \
            in_receivership ipo minor minor_of must_buy_train operated par pool president price privates reserves \
            row shares size sold_out started starting_cash starting_trains stations stations_left train_limit trains \
            treasury zone"
        }
        Owner::Private => {
            "asking_price blocks cost debt for_sale income max_price min_price open owner player_owned presidency \
            reserves reserves_city share text top_bidder"
        }
        Owner::Hex => {
            "area barrier borders cities color cost do group has_name label later_labels layout leads_to power site \
            slots stations symbols terrain terrain_cost tile tokens towns value"
        }
        Owner::Train => {
            "cost count counted_stops extra_towns left obsolete obsolete_on on_sale_from reach rusts_on side_of sides \
            skips_towns trade_in"
        }
        Owner::Card => {
            "cities cost counts cubes deck do fuel multipliers number resource rewards role room tiles timing used \
            when"
        }
        _ => "",
    };
    name == "name" || names.split(' ').any(|reserved| reserved == name)
}
