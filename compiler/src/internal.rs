//! What only the `railspec` command and the tests need. None of it is promised.

pub use crate::compilation::{Coverage, bundled_in, bundled_title, compile_to_play, content_hash, find_options};
pub use crate::editor::{Document, Fix, Heading, Location, Meaning, Problem, Role, format, outline, rail_files};
pub use crate::english::{Chapter, capital};
pub use crate::input::source::bundled_text;
pub use crate::input::text::{TextError, decode, read_stream, read_text, visible, visible_lines};
pub use crate::limits::TITLE_TEXT;
pub use crate::manual::explain::{BOOM_SAMPLE, SAMPLE, manual};
pub use crate::manual::reference::reference;
pub use crate::notation::{Notated, Notation};
pub use crate::preview::{Preview, Scene};
pub use crate::proof::{Cause, Causes, Checklist, Line, Objector, Progress, Proof, Unpinned};
pub use crate::report::Lesson;
