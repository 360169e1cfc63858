//! `railspec render`

use std::path::PathBuf;

use railspec_compiler::internal::{Preview, Proof, Scene, content_hash};
use railspec_compiler::{Files, TitleSource, compile};
use railspec_engine::{Actor, Family, Game, Move, MoveKind, Route, boom};

use crate::games::Changes;
use crate::output::{Stop, counted, print, show, tell};
use crate::position::Bookmark;
use crate::watch::Watch;
use crate::{folder, proof, routes, titles, unpinned};

/// It is not that of `build`, so that both can write to one folder.
const MANIFEST: &str = ".railspec-render.json";

/// A page that is opened from a file may load scripts and nothing else. This one asks for the folder's version.
const WATCHER: &str = include_str!("watcher.html");

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder, a .rail file, or the name of a bundled title
    title: PathBuf,
    /// The folder to write to. Files in it that railspec did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Draw again on every save, and refresh the page wherever it is open
    #[arg(long)]
    watch: bool,
    /// Draw the game for this many players, not for the most
    #[arg(long, value_name = "P", conflicts_with = "game")]
    players: Option<usize>,
    /// Draw the game with this option
    #[arg(long = "option", value_name = "OPTION", conflicts_with = "game")]
    options: Vec<String>,
    /// Draw the position of a saved game, or of a record from 18xx.games
    #[arg(long, value_name = "GAME.json")]
    game: Option<PathBuf>,
    /// Stop before this action, not at the end of the game
    #[arg(long, value_name = "ID", requires = "game")]
    before: Option<u64>,
    /// Draw the best routes of this company, not those that were run last
    #[arg(long, value_name = "C", requires = "game")]
    company: Option<String>,
    /// Mark the values that nothing checks, nor any of these games, as `test --unpinned` lists them
    #[arg(long, value_name = "GAME.json", num_args = 0..)]
    unpinned: Option<Vec<PathBuf>>,
    #[command(flatten)]
    changes: Changes,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut source = titles::one(&arguments.title)?;
    loop {
        let mut preview = Preview::new(&source);
        let watch = Watch::new(&source, preview.compilation.sources(), arguments.game.clone());
        let marked = arguments.unpinned.as_ref().map_or(Ok(()), |games| mark(&mut preview, &source, games));
        match marked.and_then(|()| write(arguments, &preview)) {
            outcome if !arguments.watch => return outcome,
            Err(Stop::Failed(message) | Stop::BadCall(message)) => tell(format_args!("error: {message}")),
            Err(Stop::PipeClosed) => return Err(Stop::PipeClosed),
            Ok(()) | Err(Stop::Reported) => {}
        }
        tell("Watching for changes. Ctrl-C stops.");
        source = watch.next(&arguments.title);
    }
}

/// A title that has errors, or that fails, is drawn without marks.
fn mark(preview: &mut Preview, source: &TitleSource, games: &[PathBuf]) -> Result<(), Stop> {
    let (compilation, games) = (compile(source), proof::read_games(games)?);
    let Some(checked) = compilation.checked() else { return Ok(()) };
    let objectors: Vec<_> = games.iter().map(|(_, file)| proof::objector(file, checked.title())).collect();
    match Proof::new(source, &compilation, &objectors).filter(Proof::holds) {
        Some(proof) => preview.mark(unpinned::search(&proof)),
        None => tell("Nothing is marked, because the title fails a test or a game: `railspec test` says which."),
    }
    Ok(())
}

fn write(arguments: &Arguments, preview: &Preview) -> Result<(), Stop> {
    let compilation = &preview.compilation;
    compilation.diagnostics().iter().for_each(|diagnostic| show(diagnostic, compilation.sources()));
    let (errors, head) = (compilation.errors().count(), if arguments.watch { WATCHER } else { "" });
    let mut files = match (&arguments.game, compilation.checked()) {
        (Some(path), Some(checked)) => {
            let bookmark = Bookmark { path, before: arguments.before, on_change: arguments.changes.into() };
            let moment = arguments.before.map_or("at its end".into(), |id| format!("before action {id}"));
            let caption = format!("{} {moment}.", path.file_name().unwrap_or_default().display());
            if checked.title().settings.family == Family::Boom {
                if arguments.company.is_some() {
                    return Err(Stop::BadCall(format!("{} has no companies", checked.title().name)));
                }
                let game = bookmark.saved::<boom::Rules>(checked.title())?;
                preview.files(game.rules().variant(), Some(Scene::Boom(game.view())), &caption, head)
            } else {
                let game = bookmark.under(checked.title())?;
                let (routes, caption) = shown_routes(arguments, &game, caption)?;
                preview.files(game.rules().variant(), Some(Scene::Eighteen(game.view(), &routes)), &caption, head)
            }
        }
        _ => {
            let variant = preview.variant(arguments.players, &arguments.options).map_err(Stop::BadCall)?;
            preview.files(&variant, None, "", head)
        }
    };
    if arguments.watch {
        stamp(&mut files);
    }
    folder::write_listed(&arguments.out, &files, MANIFEST).map_err(Stop::Failed)?;
    print(format_args!("Wrote {}, with its pictures beside it", arguments.out.join("index.html").display()))?;
    if errors > 0 {
        return Err(Stop::Failed(format!("the title has {}; the pictures show the rest", counted(errors, "error"))));
    }
    Ok(())
}

/// Gives the page and `version.js` one version. Files are moved into place in order, so the page comes first.
fn stamp(files: &mut Files) {
    let Some(page) = files.get_mut("index.html") else { return };
    let version = content_hash(page.as_bytes());
    *page = page.replacen(WATCHER, &WATCHER.replace("@VERSION@", &version), 1);
    files.insert("version.js".into(), format!("seen(\"{version}\");\n"));
}

/// The routes to draw, and the caption with a sentence on them.
fn shown_routes(arguments: &Arguments, game: &Game, caption: String) -> Result<(Vec<Route>, String), Stop> {
    let (view, rules) = (game.view(), game.rules());
    let last_run = game.history().iter().rev().find_map(|played| match &played.action.play {
        Move::Run { routes } if !routes.is_empty() => Some((played.action.by, routes.clone())),
        _ => None,
    });
    let about_to_run = view.can(MoveKind::Run);
    if arguments.company.is_some() || about_to_run {
        let company = routes::company(view, arguments.company.as_deref())?;
        let (best, id) = (view.best_routes(company), &rules.companies[company].id);
        return Ok((best.routes, format!("{caption} The best run of {id} earns {}.", rules.money(best.revenue))));
    }
    match last_run {
        Some((by @ Actor::Company(company), routes)) if view.price_routes(company, &routes).is_ok() => {
            Ok((routes, format!("{caption} The routes are the last that were run, by {}.", game.name_of(by.into()))))
        }
        _ => Ok((Vec::new(), caption)),
    }
}
