//! The `acanim` program. Its manual is `docs/program.md`.

mod args;
mod axes;
mod clothing;
mod commands;
mod output;
mod picture;
mod plain;
mod playback;
mod script;
mod skeleton;
mod source;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use args::{Args, Command};
use clap::Parser;
use output::{Printer, QuietFailure, is_closed_pipe};
use source::Source;
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    let args = Args::parse();
    if std::env::var_os(EnvFilter::DEFAULT_ENV).is_some() {
        let log = tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::from_default_env())
            .log_internal_errors(false);
        log.with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).init();
    }
    let mut printer = Printer::new(args.json);
    // What was printed before an error still comes out, and ahead of the message.
    match [run(args, &mut printer), printer.flush()].into_iter().find_map(Result::err) {
        Some(error) if error.is::<QuietFailure>() => ExitCode::FAILURE,
        Some(error) if !is_closed_pipe(&error) => {
            output::message(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(args: Args, printer: &mut Printer) -> Result<()> {
    let is_from_environment = args.dat.is_none();
    let path = source::locate(args.dat);
    let open_archive = || match Source::open(path.as_deref()) {
        Err(error) if is_from_environment => Err(error.context(source::VARIABLE)),
        opened => opened,
    };
    let overlaid = |source: Source| match &args.overlay {
        Some(folder) => source.with_overlay(folder).inspect(Source::warn_of_unused_files),
        None => Ok(source),
    };
    let open = || overlaid(open_archive()?);
    match args.command {
        Command::Play(args) => commands::play::run(&open()?, args, printer),
        Command::Replay(args) => commands::replay::run(&open()?, &args, printer),
        Command::List { kind } => commands::records::list(&open()?, kind, printer),
        Command::Show { id } => commands::records::show(&open()?, id, printer),
        Command::Extract { id, output } => commands::extract::run(&open()?, id, &output),
        Command::Pack(args) => commands::pack::run(&open()?, &args),
        Command::Tables { setup } => commands::tables::run(&open()?, setup, printer),
        Command::Motions(args) => commands::motions::run(&open()?, &args, printer),
        Command::Check(args) => commands::check::run(&open()?, args, printer),
        Command::View(args) => commands::view::run(&open()?, &args),
        Command::Export(args) => commands::export::run(&open()?, &args),
        Command::Import(args) => commands::import::run(&open()?, &args),
        Command::Sample { output } => {
            commands::pack::sample(&overlaid(Source::open(None)?)?, &output, path.as_deref())
        }
    }
}
