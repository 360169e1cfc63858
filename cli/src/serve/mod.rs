//! `railspec serve`: the table in the browser, and the games that are played at it. See `docs/serve.md`.

mod hall;
mod http;
mod keys;
mod orders;
mod room;
mod rulebook;
mod store;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use railspec_compiler::compile;
use railspec_compiler::internal::Notated;
use railspec_engine::{Family, Rules, boom};
use railspec_formats::hosted::Hosted;

use crate::output::{Stop, print, tell};
use crate::titles;
use crate::watch::Watch;
use hall::Hall;
use rulebook::Rulebook;
use store::Store;

/// Without `--port`, the first of these that is free is taken.
const USUAL_PORTS: std::ops::Range<u16> = 8000..8100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder, a .rail file, or the name of a bundled title
    title: PathBuf,
    /// The port to listen on. With 0, any that is free [default: the first that is free from 8000]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let other computers connect: at this address of this one, or else at all of them
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    host: Option<IpAddr>,
    /// The folder that the games are saved in [default: playtests/TITLE]
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let source = titles::one(&arguments.title)?;
    let compilation = compile(&source);
    let watch = (!source.is_bundled()).then(|| Watch::new(&source, compilation.sources(), None));
    let rulebook = Rulebook { checked: titles::accept(compilation)?, source };
    match rulebook.title().settings.family {
        Family::Eighteen => serve::<Rules>(arguments, rulebook, watch),
        Family::Boom => serve::<boom::Rules>(arguments, rulebook, watch),
    }
}

fn serve<R: Hosted + Notated>(arguments: &Arguments, rulebook: Rulebook, watch: Option<Watch>) -> Result<(), Stop> {
    let listener = listen(arguments)?;
    let failed = |error: io::Error| Stop::Failed(format!("the table cannot be served: {error}"));
    let mut address = listener.local_addr().map_err(failed)?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let (name, slug) = (rulebook.title().name.clone(), titles::slug(rulebook.title()));
    let folder = arguments.games.clone().unwrap_or_else(|| Path::new("playtests").join(&slug));
    let unusable =
        |error| Stop::Failed(format!("cannot keep games in `{}`: {error}. Choose --games DIR", folder.display()));
    let hall =
        Arc::new(Store::open(&folder, slug).and_then(|store| Hall::<R>::new(rulebook, store)).map_err(unusable)?);
    print(format_args!("http://{address}/#{}", hall.host_key()))?;
    tell(format_args!("That is the table of {name}. It is the host's link: keep it to yourself."));
    tell(format_args!("Games are saved in `{}`. Ctrl-C stops.", folder.display()));
    if arguments.host.is_some_and(|host| !host.is_loopback()) {
        tell("Other computers can connect. Nothing is encrypted, so beyond a network that you trust, use a tunnel.");
    }
    if let Some(watch) = watch {
        let (hall, path) = (hall.clone(), arguments.title.clone());
        thread::spawn(move || rulebook::follow(&path, watch, R::FAMILY, |news| hall.take_up(news)));
    }
    let for_bots = hall.clone();
    thread::spawn(move || for_bots.run_bots());
    http::serve(listener, hall).map_err(failed)
}

fn listen(arguments: &Arguments) -> Result<TcpListener, Stop> {
    let host = arguments.host.unwrap_or(Ipv4Addr::LOCALHOST.into());
    let ports = arguments.port.map_or_else(|| USUAL_PORTS.collect(), |port| vec![port]);
    let addresses: Vec<_> = ports.into_iter().map(|port| SocketAddr::new(host, port)).collect();
    TcpListener::bind(addresses.as_slice()).map_err(|error| {
        Stop::Failed(format!("cannot listen on {}: {error}. Choose another --port or --host", addresses[0]))
    })
}
