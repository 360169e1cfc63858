//! The secret parts of the links, which say who somebody is. They outlast the server.

use std::collections::{BTreeMap, HashMap};
use std::io;

use percent_encoding::percent_decode_str;
use railspec_compiler::internal::read_text;
use railspec_engine::PlayerId;
use railspec_formats::hosted::Asker;
use railspec_formats::json;
use serde::{Deserialize, Serialize};

use super::store::Store;

/// What a key lets somebody do.
#[derive(Clone)]
pub(super) struct Pass {
    pub(super) asker: Asker,
    /// The host has none while he is choosing one.
    pub(super) game: Option<String>,
}

/// The links to one game.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Links {
    pub(super) players: Vec<String>,
    /// The key of each player's seat.
    seats: Vec<String>,
    onlookers: String,
}

#[derive(Serialize, Deserialize)]
struct KeyFile {
    host: String,
    games: BTreeMap<String, Links>,
}

pub(super) struct Keys {
    file: KeyFile,
    /// Keys are found by a hash with a secret seed, so the time that it takes tells nothing of them.
    passes: HashMap<String, Pass>,
}

/// 128 bits from the operating system.
pub(super) fn new_key() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(hex::encode(bytes))
}

impl Keys {
    pub(super) fn open(store: &Store) -> io::Result<Keys> {
        let path = store.keys_path();
        let damaged = |why: String| {
            io::Error::other(format!("`{}` is damaged ({why}); delete it to get new links", path.display()))
        };
        let file = match path.try_exists()? {
            true => json::parse(&read_text(&path).map_err(|error| damaged(error.to_string()))?).map_err(damaged)?,
            false => KeyFile { host: new_key()?, games: BTreeMap::new() },
        };
        let mut keys = Keys { file, passes: HashMap::new() };
        keys.put_in_force(store).map(|()| keys)
    }

    pub(super) fn host(&self) -> &str {
        &self.file.host
    }

    /// A token is a key. The host's may go on with `/` and the id of a game, escaped as in an address.
    pub(super) fn pass(&self, token: &str) -> Option<Pass> {
        let Some((key, game)) = token.split_once('/') else { return self.passes.get(token).cloned() };
        let game = Some(percent_decode_str(game).decode_utf8().ok()?.into());
        self.passes.get(key).filter(|pass| pass.asker == Asker::Host).map(|_| Pass { asker: Asker::Host, game })
    }

    pub(super) fn links(&self, game: &str) -> Option<&Links> {
        self.file.games.get(game)
    }

    /// Gives a game new links. Those that it had no longer work.
    pub(super) fn renew(&mut self, store: &Store, game: &str, players: &[String]) -> io::Result<()> {
        let seats = players.iter().map(|_| new_key()).collect::<Result<_, _>>()?;
        self.file.games.insert(game.into(), Links { players: players.into(), seats, onlookers: new_key()? });
        self.put_in_force(store)
    }

    fn put_in_force(&mut self, store: &Store) -> io::Result<()> {
        self.passes = HashMap::from([(self.file.host.clone(), Pass { asker: Asker::Host, game: None })]);
        for (game, links) in &self.file.games {
            let players = links.seats.iter().zip((0..=u8::MAX).map(|seat| Asker::Player(PlayerId(seat))));
            for (key, asker) in players.chain([(&links.onlookers, Asker::Onlooker)]) {
                self.passes.insert(key.clone(), Pass { asker, game: Some(game.clone()) });
            }
        }
        store.write_keys(&serde_json::to_string_pretty(&self.file)?)
    }
}
