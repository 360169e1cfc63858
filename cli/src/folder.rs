//! Writes outputs into a folder that may also hold the user's own files.
//!
//! A manifest lists what was written, with a hash of each file. Only a file that still has such a hash is ever
//! replaced or removed, and no symbolic link inside the folder is followed.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use railspec_compiler::Files;
use railspec_compiler::internal::content_hash;
use serde::{Deserialize, Serialize};

use crate::output::tell;

/// No output is this large, so the start of a larger file is enough to tell that it is none.
const MAX_READ: u64 = 256 << 20;

const MANIFEST: &str = ".railspec-manifest.json";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    /// While a build is under way a file has two hashes, so that the next build can finish one that was cut short.
    files: BTreeMap<String, Vec<String>>,
}

/// What lies at a path.
enum Found {
    Nothing,
    File(Vec<u8>),
    /// The path, or a part of it, is a link or the wrong kind of thing.
    Obstacle(PathBuf),
}

/// What a build is going to do.
#[derive(Default)]
struct Plan<'f> {
    write: Vec<(&'f str, &'f str)>,
    remove: Vec<PathBuf>,
    /// Former outputs that the user has changed.
    keep: Vec<PathBuf>,
    manifest: Manifest,
}

/// Brings the folder up to date, or changes nothing if a file is in the way. Gives the former outputs that it kept.
pub(crate) fn write(folder: &Path, files: &Files) -> Result<Vec<PathBuf>, String> {
    write_listed(folder, files, MANIFEST)
}

/// The same with a manifest of another name, for a command whose outputs may lie beside those of `build`.
pub(crate) fn write_listed(folder: &Path, files: &Files, manifest: &str) -> Result<Vec<PathBuf>, String> {
    let old = Manifest::read(folder, manifest)?;
    let plan = Plan::new(folder, files, &old)?;
    crate::interrupt::deferred(|| plan.carry_out(folder, old, manifest))
        .map_err(|error| format!("cannot write to `{}`: {error}", folder.display()))?;
    Ok(plan.keep)
}

fn look(folder: &Path, relative: &str) -> Result<Found, String> {
    let unreadable = |path: &Path, error| format!("cannot use `{}`: {error}", path.display());
    let (mut path, mut parts) = (folder.to_owned(), relative.split('/').peekable());
    while let Some(part) = parts.next() {
        path.push(part);
        match fs::symlink_metadata(&path) {
            Ok(found) if if parts.peek().is_some() { found.is_dir() } else { found.is_file() } => {}
            Ok(_) => return Ok(Found::Obstacle(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
            Err(error) => return Err(unreadable(path.parent().unwrap_or(folder), error)),
        }
    }
    let mut bytes = Vec::new();
    let read = fs::File::open(&path).and_then(|file| file.take(MAX_READ).read_to_end(&mut bytes));
    read.map(|_| Found::File(bytes)).map_err(|error| unreadable(&path, error))
}

impl Manifest {
    fn read(folder: &Path, name: &str) -> Result<Manifest, String> {
        let is_name = |part: &str| matches!(Path::new(part).components().collect::<Vec<_>>()[..], [Component::Normal(name)] if name == part);
        let stays_inside = |manifest: &Manifest| manifest.files.keys().all(|path| path.split('/').all(is_name));
        let manifest = match look(folder, name)? {
            Found::Nothing => Some(Manifest::default()),
            Found::File(bytes) => serde_json::from_slice(&bytes).ok().filter(stays_inside),
            Found::Obstacle(_) => None,
        };
        manifest.ok_or_else(|| {
            let path = folder.join(name);
            format!("`{}` is not as railspec wrote it, so nothing was written. Choose another --out.", path.display())
        })
    }

    fn owns(&self, path: &str, bytes: &[u8]) -> bool {
        self.files.get(path).is_some_and(|hashes| hashes.contains(&content_hash(bytes)))
    }

    fn save(&self, staging: &Path, folder: &Path, name: &str) -> io::Result<()> {
        fs::write(staging.join(name), serde_json::to_string_pretty(self)? + "\n")?;
        fs::rename(staging.join(name), folder.join(name))
    }
}

impl<'f> Plan<'f> {
    fn new(folder: &Path, files: &'f Files, old: &Manifest) -> Result<Self, String> {
        let (mut plan, mut in_the_way) = (Plan::default(), BTreeMap::new());
        for (path, text) in files {
            match look(folder, path)? {
                Found::File(bytes) if bytes == text.as_bytes() && old.files.contains_key(path) => {}
                // It need not be touched, and does not become ours.
                Found::File(bytes) if bytes == text.as_bytes() => continue,
                Found::File(bytes) if !old.owns(path, &bytes) => {
                    let edited = old.files.contains_key(path);
                    let why = if edited { "has been changed since railspec wrote it" } else { "is not railspec's" };
                    in_the_way.insert(folder.join(path), why);
                }
                Found::Obstacle(obstacle) => {
                    in_the_way.insert(obstacle, "is a link, or not the kind of thing that belongs there");
                }
                Found::File(_) | Found::Nothing => plan.write.push((path, text)),
            }
            plan.manifest.files.insert(path.clone(), vec![content_hash(text.as_bytes())]);
        }
        if !in_the_way.is_empty() {
            in_the_way.iter().for_each(|(path, why)| tell(format_args!("`{}` {why}.", path.display())));
            return Err("nothing was written. Move what is in the way, or choose another --out.".into());
        }
        for path in old.files.keys().filter(|path| !files.contains_key(*path)) {
            match look(folder, path)? {
                Found::Nothing => {}
                Found::File(bytes) if old.owns(path, &bytes) => plan.remove.push(folder.join(path)),
                Found::File(_) | Found::Obstacle(_) => plan.keep.push(folder.join(path)),
            }
        }
        Ok(plan)
    }

    /// Every file is written in full before the first is moved into place.
    fn carry_out(&self, folder: &Path, mut meanwhile: Manifest, manifest: &str) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let staging = tempfile::Builder::new().prefix(".railspec-").tempdir_in(folder)?;
        let staged = |number: usize| staging.path().join(number.to_string());
        for (number, &(path, text)) in self.write.iter().enumerate() {
            fs::write(staged(number), text)?;
            meanwhile.files.entry(path.into()).or_default().push(content_hash(text.as_bytes()));
        }
        meanwhile.save(staging.path(), folder, manifest)?;
        for (number, (path, _)) in self.write.iter().enumerate() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::rename(staged(number), path)?;
        }
        self.remove.iter().try_for_each(fs::remove_file)?;
        self.manifest.save(staging.path(), folder, manifest)
    }
}
