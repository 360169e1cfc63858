//! The title that is served, as its files are saved again and again.

use std::path::Path;

use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::Family;
use railspec_engine::model::Title;

use crate::output::{show, tell};
use crate::watch::Watch;

/// One version of the title, which has no errors.
pub(super) struct Rulebook {
    pub(super) checked: Checked,
    pub(super) source: TitleSource,
}

impl Rulebook {
    pub(super) fn title(&self) -> &Title {
        self.checked.title()
    }
}

/// Gives `take_up` each new version, or its errors as text. It never returns.
pub(super) fn follow(path: &Path, mut watch: Watch, family: Family, take_up: impl Fn(Result<Rulebook, String>)) {
    loop {
        let source = watch.next(path);
        let compilation = compile(&source);
        watch = Watch::new(&source, compilation.sources(), None);
        compilation.diagnostics().iter().for_each(|diagnostic| show(diagnostic, compilation.sources()));
        let errors: Vec<_> = compilation.errors().map(|error| error.render(compilation.sources(), false)).collect();
        let news = match compilation.into_checked() {
            Some(checked) if checked.title().settings.family == family => Ok(Rulebook { checked, source }),
            Some(_) => Err("The title is now of another family of games. Start `railspec serve` again.".into()),
            None => Err(errors.join("\n")),
        };
        tell(if news.is_ok() { "The table has the new rules." } else { "The table keeps the rules that it had." });
        take_up(news);
    }
}
