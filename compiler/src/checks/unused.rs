//! Every step, extra turn, round and procedure of the title's own is used. One that is not is most often a misspelling.

use railspec_engine::model::{Edit, ExtraTurnField, Id, Kind, RoundField, SettingField, StepField};

use crate::lower::Lowering;
use crate::report::{Code, Diagnostic, Help, nearest};

lesson! {
    /// A block with a new name makes a new step, so a misspelt name changes nothing in the step that was meant. A step
    /// that really is new has to be listed in a turn. Likewise a new round needs a `next` that names it, and a new
    /// procedure a `call`.
    Unused,
    bad "step trak { may_pass no }",
    good "step track { may_pass no }",
}

pub(super) fn check(lowering: &Lowering) -> Vec<Diagnostic> {
    let Lowering { title, names, origins, .. } = lowering;
    let settings = &title.settings;
    let mut steps = [settings.stock_turn.as_slice(), &settings.operating_turn, &settings.minor_turn].concat();
    steps.extend(title.extra_turns.rows().iter().flat_map(|extra| &extra.steps));
    steps.extend(title.rounds.rows().iter().flat_map(|round| &round.steps));
    let mut extra_turns: Vec<_> = title.steps.rows().iter().filter_map(|step| step.extra_turn).collect();
    for edit in title.patches.iter().flat_map(|patch| &patch.edits) {
        match edit {
            Edit::Setting(
                SettingField::stock_turn(list) | SettingField::operating_turn(list) | SettingField::minor_turn(list),
            )
            | Edit::Round(_, RoundField::steps(list))
            | Edit::ExtraTurn(_, ExtraTurnField::steps(list)) => steps.extend(list),
            Edit::Step(_, StepField::extra_turn(extra)) => extra_turns.extend(extra),
            _ => {}
        }
    }
    let lists = [
        (
            Kind::Step,
            steps.into_iter().map(Id::index).collect::<Vec<_>>(),
            "list it in `operating_turn`, `minor_turn`, `stock_turn`, or the `steps` of a round or an extra turn",
        ),
        (Kind::ExtraTurn, extra_turns.into_iter().map(Id::index).collect(), "name it in a step's `extra_turn`"),
        (Kind::Round, lowering.mentioned(Kind::Round), "name it in the `next` of another round"),
        (Kind::Procedure, lowering.mentioned(Kind::Procedure), "`call` it"),
    ];
    let mut found = Vec::new();
    for (kind, used, help) in lists {
        let fault = match kind {
            Kind::Round => "never played",
            Kind::Procedure => "never called",
            _ => "part of no turn",
        };
        let used_names: Vec<_> = used.iter().map(|&index| names.all(kind)[index].text.clone()).collect();
        let own = names.all(kind).iter().enumerate().filter(|&(index, _)| !origins.is_inherited(kind, index));
        for (_, name) in own.filter(|(index, _)| !used.contains(index)) {
            let help = nearest(&name.text, &used_names).map_or(help.into(), Help::meant);
            found.push(Diagnostic::new(
                Code::Unused,
                name.span,
                format!("{} `{}` is {fault}", kind.word(), name.text),
                help,
            ));
        }
    }
    found
}
