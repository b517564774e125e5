//! The live workbench: a server on this machine, for the page in the user's browser.

mod catalogue;
mod editing;
mod guard;
mod live;
mod routes;
mod selection;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use acanim_dat_schema::Hook;
use anyhow::{Context, Result};
use live::Live;
use selection::Selection;
use serde::Serialize;
use ts_rs::TS;

use super::html;
use crate::args::ViewArgs;
use crate::commands::replay::Replay;
use crate::output::message;
use crate::source::Source;

/// Always the same if it can be, so that a link works the next day too.
const USUAL_PORT: u16 = 7420;

/// What the page starts with.
#[derive(Serialize, TS)]
struct PageData {
    /// What to show if the address doesn't say.
    #[ts(type = "Record<string, string | null>")]
    start: Selection,
    /// What a new hook of each type starts as.
    #[ts(type = "Record<string, unknown>[]")]
    templates: Vec<Hook>,
}

/// Reaches each type that the program and the page send each other.
#[cfg(test)]
pub(super) fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<PageData>();
    visitor.visit::<live::Status>();
    visitor.visit::<catalogue::Records>();
    visitor.visit::<selection::Showing>();
    visitor.visit::<editing::Request>();
}

/// Serves until the program is stopped.
pub(super) fn serve(source: &Source, args: &ViewArgs) -> Result<()> {
    let live = Live::new(source)?;
    let replay = Replay::read(args.replay_file(), &args.replay_options)?;
    let start = Selection::of_arguments(args, &live.current().catalogue, &replay)?;
    let page = html::workbench(&PageData { start, templates: editing::templates() })?;

    let listener = listen(args.port)?;
    let address = format!("http://{}/", listener.local_addr()?);
    // The workbench is of use even if nobody reads this.
    _ = writeln!(io::stdout(), "{address}");
    message(format_args!("the workbench shows {}; Ctrl-C stops it", source.name()));
    if !args.no_open {
        // A browser that runs in the terminal would hold this thread.
        thread::spawn(move || {
            if let Err(error) = webbrowser::open(&address) {
                message(format_args!("warning: can't open a browser ({error}): go to {address}"));
            }
        });
    }

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(axum::serve(listener, routes::router(live, replay, page)).await?)
    })
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port)
            .with_context(|| format!("can't listen on port {port} (--port 0 takes any free one)")),
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("can't listen on 127.0.0.1"),
    }
}
