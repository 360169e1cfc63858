//! Two options that can be played together do not set one field differently, unless the title settles it.

use railspec_engine::OptionId;
use railspec_engine::model::Title;

use super::Check;
use crate::lower::{Key, Origin, Origins, options_in};
use crate::report::{Code, Diagnostic};

lesson! {
    /// Players can choose any two options together. If both set one field, the title has to say which value holds, in a
    /// `when` on both, or keep them apart with `excludes`.
    OptionClash,
    bad "option rich { rules { bank 9000 } }
option lean { rules { bank 3000 } }",
    good "option rich { rules { bank 9000 } }
option lean { rules { bank 3000 }; excludes rich }",
}

fn options_of(origin: &Origin) -> Vec<OptionId> {
    origin.when.as_ref().map(options_in).unwrap_or_default()
}

/// The keys that more than one option sets.
pub(super) fn contested(origins: &Origins) -> Vec<&Key> {
    let by_several = |set: &[Origin]| set.iter().filter(|origin| !options_of(origin).is_empty()).count() > 1;
    origins.values.iter().filter(|(_, set)| by_several(set)).map(|(key, _)| key).collect()
}

pub(super) fn check(check: &mut Check, contested: &[&Key]) {
    for key in contested {
        let mut set = check.origins.in_variant(key, check.variant).rev();
        let Some(last) = set.next() else { continue };
        let mut overruled = set.filter(|earlier| earlier.value != last.value);
        check.found.extend(overruled.find_map(|earlier| between(check.base, earlier, last)));
    }
}

/// The last to apply has its way. That is meant if it asks about every option that the earlier one does.
pub(super) fn between(title: &Title, earlier: &Origin, last: &Origin) -> Option<Diagnostic> {
    let known = options_of(last);
    let other = options_of(earlier).into_iter().find(|option| !known.contains(option))?;
    let (a, b) = (&title.options[other].id, &title.options[*known.first()?].id);
    let help = format!("say what holds under both, in `when {a} and {b} {{ … }}`, or give one of them `excludes`");
    let clash = Diagnostic::new(Code::OptionClash, last.span, format!("`{a}` and `{b}` set this differently"), help);
    Some(clash.against(&format!("under `{b}`"), earlier.span, &format!("under `{a}`")))
}
