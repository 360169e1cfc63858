//! The values that could be wrong with nothing objecting.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::trial::Witness;
use super::value::{Mark, Value};
use super::{Progress, Proof, inventory};
use crate::english::Chapter;
use crate::input::source::{Place, Sources};

/// How many of the witnesses that objected last are heard first. Neighbouring values tend to have the same.
const RECENT: usize = 4;

/// What a title's checks, tests and games leave to a proof-reader.
pub struct Checklist {
    /// How many values something objects to every edit of.
    pub pinned: usize,
    /// The rest, by chapter and then in the order of the text.
    pub unpinned: Vec<Unpinned>,
}

pub struct Unpinned {
    pub place: Place,
    pub chapter: Chapter,
    /// All of it in one phrase.
    pub what: String,
    /// What it is a value of, and in which games if not in all.
    pub subject: String,
    /// What the title says of that. The values of one formula share this.
    pub item: String,
    pub(crate) marks: Vec<Mark>,
    pub(crate) is_in_base: bool,
    pub(crate) is_unwritten: bool,
}

#[derive(PartialEq)]
enum Finding {
    Pinned,
    Unpinned,
    /// No edit makes it another game.
    Idle,
}

impl Proof<'_> {
    /// For a title to which nothing objects as it stands.
    pub fn unpinned(&self, progress: Progress) -> Checklist {
        let mut values = inventory::values(self.checked, &[]);
        values.iter_mut().for_each(|value| value.edits.retain(|edit| !edit.is_far));
        let done = AtomicUsize::new(0);
        let examine = |recent: &mut Vec<Witness>, value| {
            let finding = self.examine(value, recent);
            progress(done.fetch_add(1, Relaxed) + 1, values.len());
            finding
        };
        let findings: Vec<_> = values.par_iter().with_max_len(32).map_init(Vec::new, examine).collect();
        let open = values.iter().zip(&findings).filter(|(_, finding)| **finding == Finding::Unpinned);
        let mut unpinned: Vec<_> = open.map(|(value, _)| Unpinned::of(value)).collect();
        let line = |it: &Unpinned| it.place.position(&self.checked.sources).line;
        unpinned.sort_by_cached_key(|it| (it.chapter, it.place.0.file, line(it), it.is_unwritten));
        Checklist { pinned: findings.iter().filter(|&it| *it == Finding::Pinned).count(), unpinned }
    }

    fn examine(&self, value: &Value, recent: &mut Vec<Witness>) -> Finding {
        let (mut finding, mut noticed) = (Finding::Idle, Vec::new());
        // A witness that has objected to one edit of a value is likely to object to the next, and is quick to hear alone.
        let mut sharpest = None;
        for edit in &value.edits {
            if edit.way.is_some_and(|way| noticed.contains(&way)) {
                continue;
            }
            if sharpest.is_some_and(|witness| matches!(self.hear(witness, &edit.changes), Ok(Some(_)))) {
                noticed.extend(edit.way);
                continue;
            }
            let compilation = self.compile(&edit.changes);
            let edited = compilation.checked();
            if edited.is_some_and(|edited| edited.title.fingerprint == self.checked.title.fingerprint) {
                continue;
            }
            finding = Finding::Pinned;
            // A warning may be about this one number, as one that is not round. So the tests are heard all the same.
            let is_warned = self.has_new_warning(&compilation);
            sharpest = None;
            let Some(edited) = edited.filter(|_| edit.way.is_some() || !is_warned) else { continue };
            let others = self.witnesses().filter(|witness| !recent.contains(witness));
            sharpest = recent.iter().copied().chain(others).find(|&witness| self.objection(witness, edited).is_some());
            match sharpest {
                Some(witness) => {
                    noticed.extend(edit.way);
                    recent.retain(|&other| other != witness);
                    recent.insert(0, witness);
                    recent.truncate(RECENT);
                }
                None if is_warned => {}
                None => return Finding::Unpinned,
            }
        }
        finding
    }
}

impl Unpinned {
    fn of(value: &Value) -> Unpinned {
        let topic = &value.topic;
        let in_full =
            || (topic.subject.clone(), [&topic.aspect, ": ", &value.says].concat().trim_start_matches(": ").into());
        let (subject, item) = topic.entry.clone().unwrap_or_else(in_full);
        let subject = topic.in_variants(subject);
        Unpinned {
            place: Place(value.place),
            chapter: topic.chapter,
            what: value.what(),
            subject,
            item,
            marks: topic.marks.clone(),
            is_in_base: topic.variants.is_empty(),
            is_unwritten: value.is_unwritten,
        }
    }
}

/// What a proof-reader ticks off at once: all that one line of the title leaves unpinned about one thing.
pub struct Line {
    pub subject: String,
    pub items: Vec<String>,
    /// `file:line`
    pub place: String,
}

impl Checklist {
    pub fn by_chapter(&self, sources: &Sources) -> Vec<(Chapter, Vec<Line>)> {
        let chapter = |members: &[Unpinned]| {
            let mut lines: Vec<Line> = Vec::new();
            for Unpinned { subject, item, place, .. } in members {
                let position = place.position(sources);
                let place = format!("{}:{}", position.file, position.line);
                match lines
                    .iter_mut()
                    .rev()
                    .take_while(|line| line.place == place)
                    .find(|line| line.subject == *subject)
                {
                    Some(line) if line.items.contains(item) => {}
                    Some(line) => {
                        // "a, b, and no more" says all that "a, b" does.
                        line.items.retain(|known| !item.starts_with(&format!("{known}, and no ")));
                        line.items.push(item.clone());
                    }
                    None => lines.push(Line { subject: subject.clone(), items: vec![item.clone()], place }),
                }
            }
            // Things of one line of which the same is said share an entry.
            lines.dedup_by(|later, earlier| {
                let is_alike = later.subject.starts_with("hex ")
                    && (&later.place, &later.items) == (&earlier.place, &earlier.items);
                earlier.subject.extend(is_alike.then(|| format!(", {}", later.subject.trim_start_matches("hex "))));
                is_alike
            });
            (members[0].chapter, lines)
        };
        self.unpinned.chunk_by(|a, b| a.chapter == b.chapter).map(chapter).collect()
    }
}
