//! Rounds, procedures and questions. The figures are worked out by hand from the tiny title.

use crate::common::*;
use railspec_compiler::{Code, Compilation};

fn codes(compilation: &Compilation) -> Vec<Code> {
    compilation.diagnostics().iter().map(|problem| problem.code).collect()
}

/// The lines of an example for Ann and Bob must hold in the tiny title with some more rules.
#[track_caller]
fn plays(rules: &str, lines: &str) {
    let checked = sound(compile_with(&format!("{rules}\nexample \"E\" {{\nplayers Ann Bob\n{lines}\n}}")));
    assert_eq!(checked.run_examples().len(), 1);
}

fn failure(rules: &str, lines: &str) -> String {
    let report = report(&compile_with(&format!("{rules}\nexample \"E\" {{\nplayers Ann Bob\n{lines}\n}}")));
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

const GIFT: &str = "action gift { during none; choose price from 10 to 50 step 10; do { pay player price } }";

#[test]
fn the_effects_after_a_question_wait_for_its_answer() {
    let rules = format!(
        "{GIFT}\nstate noted 0
         trigger first {{ on company_started; do {{ ask player \"How much?\" for gift; noted becomes player.cash }} }}
         trigger second {{ on company_started; do {{ noted becomes 2 * noted }} }}"
    );
    let lines = "given { at Ann }
        Ann starts NR at 70; expect noted == 0
        refuse Ann passes because cannot_pass
        refuse Ann uses gift 15 because wrong_price
        refuse Bob uses gift 10 because not_your_turn
        Ann uses gift 40; expect noted == 2 * (600 - 140 + 40), acting == Ann, step == trading";
    plays(&rules, lines);
}

#[test]
fn a_question_inside_loops_goes_on_where_it_stopped() {
    let rules = format!(
        "{GIFT}\nstate passes 0
         procedure gifts(player) {{
           let left_over 2
           repeat until left_over == 0 {{
             ask player \"Again?\" for gift {{ left_over becomes left_over - 1 }}
             otherwise {{ left_over becomes 0; passes becomes passes + 1 }}
           }}
         }}
         round auction {{ do {{ each player in players {{ call gifts(player) }}; close FERRY }} }}"
    );
    let lines = "Ann uses gift 10; Ann uses gift 20; Bob uses gift 50
        expect round == auction, FERRY.open
        Bob passes
        expect round == stock, Ann.cash == 630, Bob.cash == 650, passes == 1, not FERRY.open";
    plays(&rules, lines);
}

#[test]
fn a_round_of_ones_own_gives_its_actors_their_turns() {
    let rules = "step lobbying
        action lobby { during lobbying; cost 10; do { move price of company right(1); end step } }
        round operating { next lobbies }
        round lobbies { actors market_order where it.cash >= 10; steps lobbying; at_end { give priority to Last }; next stock }"
        .replace("Last", "last(players)");
    let lines = "given {
          at SR privates
          NR { price 80; cash 10; operated }; SR { price 70; cash 5; operated }
          Ann { shares (NR: 60%, SR: 60%) }
        }
        SR passes
        expect round == lobbies, acting == NR, lobbies.number == 1
        NR uses lobby
        expect round == stock, NR.price == 90, acting == Bob";
    plays(&rules, lines);
}

#[test]
fn check_refuses_what_could_go_on_without_asking() {
    for endless in [
        "trigger t { on game_start; do { repeat until bank.broken { pay priority 1 } } }",
        "procedure a { call b }\nprocedure b { when bank.broken { call a } }\ntrigger t { on game_start; do { call a } }",
        "round a { next b }\nround b { next if bank.broken then stock else a }\nround operating { next a }",
        "action a { during trading; do { ask player \"Again\" for a } }",
    ] {
        assert_eq!(codes(&compile_with(endless)), [Code::Endless], "{endless}");
    }
}

#[test]
fn what_is_required_in_the_auction_is_asked() {
    let rules = "action fee { during none; who last(players); do { pay last(players) 1 } }
        trigger t { on game_start; do { require fee } }";
    plays(
        rules,
        "refuse Ann buys private FERRY because decide_first\nBob uses fee; Ann buys private FERRY; expect Bob.cash == 601",
    );
}

#[test]
fn a_failed_effect_names_its_rule_its_line_and_the_amounts() {
    let rules = "\ntrigger fee { on company_started; do { pay bank 100 + company.cash from company } }";
    let report = failure(rules, "given { at Ann }; Ann starts NR at 70; expect yes");
    for part in ["NR must pay $100, and has $0", "trigger `fee`, at more.rail:2", "`100 + company.cash` is 100"] {
        assert!(report.contains(part), "{part}: {report}");
    }
}

#[test]
fn a_move_out_of_place_is_told_what_is_awaited() {
    let rules = format!("{GIFT}\ntrigger t {{ on company_started; do {{ ask player \"How much?\" for gift }} }}");
    let report = failure(&rules, "given { at Ann }; Ann starts NR at 70; Ann buys NR; expect yes");
    assert!(report.contains("The game waits for player 1 to answer with `gift`."), "{report}");
}

#[test]
fn a_private_can_go_to_the_bank_where_it_is_out_of_use() {
    plays(
        "trigger t { on game_start; do { give private FERRY to bank } }",
        "expect FERRY.owner == bank, round == stock",
    );
}

#[test]
fn a_title_says_which_prices_can_fall() {
    let (second, lines) = ("private INN { cost 40; income 10 }", "Ann buys private FERRY; Bob passes; Ann passes");
    plays(second, &format!("{lines}; expect INN.asking_price == 40, Ann.cash == 600 - 20 + 5"));
    let falling = format!("{second}\ndefine auction.price_can_fall yes");
    plays(&falling, &format!("{lines}; expect INN.asking_price == 35, Ann.cash == 600 - 20"));
}

#[test]
fn a_remove_holds_whichever_is_written_first() {
    plays("remove private INN\nprivate INN { cost 40; income 10 }", "expect privates == FERRY");
}

#[test]
fn an_option_may_change_what_an_action_chooses() {
    let rules = "action a { during trading; choose n from 1 2; do { pay player n } }
        option o { action a { choose m from 3 4; do { pay player m } } }";
    plays(rules, "given { at Ann }; Ann uses a 2; expect Ann.cash == 602");
    plays(rules, "options o; given { at Ann }; Ann uses a 4; expect Ann.cash == 604");
}

#[test]
fn the_filter_of_an_each_may_use_its_name() {
    let rules = "state hex.marked no
        trigger t { on game_start; do { each hex in hexes where hex.cities > 0 { hex.marked becomes yes } } }";
    plays(rules, "expect (hexes where it.marked) == (A1 A3 B6)");
}

#[test]
fn a_define_has_the_variables_of_all_its_values() {
    let rules = "define grant 10\noption o { define grant company.price }
        trigger t { on company_started; do { pay player grant } }";
    plays(rules, "options o; given { at Ann }; Ann starts NR at 70; expect Ann.cash == 600 - 70");
    assert_eq!(codes(&compile_with(&format!("{rules}\nrules {{ bid_raise grant }}"))), [Code::UnknownName]);
}

#[test]
fn an_action_is_recorded_only_as_a_type_that_records_have() {
    let action = |kind: &str| compile_with(&format!("action a {{ during trading; recorded_as {kind}; do {{}} }}"));
    assert_eq!((codes(&action("bid")), codes(&action("nonsense"))), (vec![], vec![Code::OutOfRange]));
}

#[test]
fn only_a_power_that_says_so_builds_over_a_city_and_never_under_a_station() {
    let rules = "action pave { during track; lay_on A3; tiles 9; despite wrong_stops }";
    let given =
        |more: &str| format!("given {{ at NR track; NR {{ price 70; operated{more} }}; Ann {{ shares (NR: 60%) }} }}");
    let paved =
        "refuse NR lays 9 on A3 to w e because wrong_stops\nNR lays 9 on A3 to w e using pave; expect A3.cities == 0";
    plays(rules, &format!("{}\n{paved}", given("")));
    plays(rules, &format!("{}\nrefuse NR lays 9 on A3 to w e using pave because keeps_track", given("; stations A3")));
}
