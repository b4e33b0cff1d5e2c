//! The command line. Flags are named as in the Prometheus project's own exporters.

use std::path::PathBuf;

use clap::{ArgAction, ArgGroup, Args, CommandFactory, Parser, Subcommand, ValueEnum};

/// Prometheus exporter for coupling facility structures, shared queues and Workload Automation broker states.
#[derive(Parser)]
#[command(name = "sysplex-exporter", version, subcommand_negates_reqs = true, arg_required_else_help = true)]
#[command(group = ArgGroup::new("origin").args(["demo", "capture", "config_file"]))]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// Serve built-in, made-up data, labelled sysplex="DEMO"
    #[arg(long, global = true)]
    pub(super) demo: bool,
    /// Serve saved replies from files or folders, recognised by content
    #[arg(long, value_name = "PATH", num_args = 1.., global = true)]
    pub(super) capture: Vec<PathBuf>,
    /// The sysplex label of --capture
    #[arg(long, value_name = "NAME", default_value = "default", global = true, conflicts_with_all = ["demo", "config_file"])]
    pub(super) sysplex: String,
    /// The queue sharing group of MQ replies in --capture, which do not name it
    #[arg(long, value_name = "NAME", global = true, conflicts_with_all = ["demo", "config_file"])]
    pub(super) qsg: Option<String>,
    /// The sources to poll, in YAML
    #[arg(long = "config.file", value_name = "FILE", global = true)]
    pub(super) config_file: Option<PathBuf>,
    /// Check the config, with its secrets and certificates, and exit
    #[arg(long = "config.check")]
    pub(super) config_check: bool,
    /// Apply edits to the config, secrets and certificates without a signal
    #[arg(long = "config.watch", value_name = "BOOL", default_value_t = true, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    pub(super) config_watch: bool,
    /// Poll every source once, print the metrics, and exit 1 if any source failed
    #[arg(long)]
    pub(super) once: bool,
    /// Where to listen; `:10390` means every interface. May be repeated
    #[arg(long = "web.listen-address", value_name = "ADDRESS", default_value = "127.0.0.1:10390")]
    pub(super) listen_addresses: Vec<String>,
    /// TLS and basic authentication, in the exporter-toolkit format
    #[arg(long = "web.config.file", value_name = "FILE")]
    pub(super) web_config_file: Option<PathBuf>,
    /// The path of the metrics
    #[arg(long = "web.telemetry-path", value_name = "PATH", default_value = "/metrics", value_parser = url_path)]
    pub(super) telemetry_path: String,
    #[arg(long = "log.level", value_enum, default_value_t = LogLevel::Info, global = true)]
    pub(super) log_level: LogLevel,
    #[arg(long = "log.format", value_enum, default_value_t = LogFormat::Logfmt, global = true)]
    pub(super) log_format: LogFormat,
}

impl Cli {
    /// Serving and `doctor` need data, and the other subcommands do not. clap cannot express that for global flags.
    pub(super) fn check_data_is_named(&self) -> Result<(), clap::Error> {
        let needs_data = matches!(self.command, None | Some(Command::Doctor(_)));
        if needs_data && !self.demo && self.capture.is_empty() && self.config_file.is_none() {
            let message = "give one of --demo, --capture and --config.file";
            return Err(Self::command().error(clap::error::ErrorKind::MissingRequiredArgument, message));
        }
        Ok(())
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Try each source once, and say what works and what to do about the rest
    Doctor(DoctorArguments),
    /// Allow the passwords that were refused to be tried again
    ResetLogins,
    /// Print the reference of all metrics
    Metrics {
        #[arg(long, value_enum, default_value_t = ReferenceFormat::Markdown)]
        format: ReferenceFormat,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manuals { folder: PathBuf },
}

#[derive(Args)]
pub(super) struct DoctorArguments {
    /// Keep the replies here, without credentials, for --capture to replay
    #[arg(long, value_name = "DIR")]
    pub(super) save: Option<PathBuf>,
    /// Replace serial numbers and names in what is saved
    #[arg(long, requires = "save")]
    pub(super) mask: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ReferenceFormat {
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LogLevel {
    Debug,
    Info,
    Warn,
    Error,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LogFormat {
    Logfmt,
    Json,
}

fn url_path(path: &str) -> Result<String, &'static str> {
    let is_path =
        path.starts_with('/') && !path.starts_with("//") && !path.starts_with("/-/") && !path.contains(['?', '#', ' ']);
    if is_path { Ok(path.to_owned()) } else { Err("expected a path such as /metrics") }
}
