//! Settings: flags, then the environment, then `./.env`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use config::{Config, ConfigError, Environment};
use tracing::level_filters::LevelFilter;

use crate::executor::Settings;

#[derive(clap::Args)]
pub struct Flags {
    /// Use the built-in imitation of Illustrator instead of the real one
    #[arg(long, global = true)]
    headless: bool,
    /// The first port to try for the panel, 1024 to 65535 [env: WS_PORT] [default: 8081]
    #[arg(long, global = true)]
    port: Option<String>,
    /// Seconds to wait for Illustrator, 1 to 300 [env: TIMEOUT] [default: 30]
    #[arg(long, global = true)]
    timeout: Option<String>,
    /// Preview every Nth script, 0 for never [env: VLM_QA_CADENCE] [default: 5]
    #[arg(long, global = true)]
    cadence: Option<String>,
    /// off, error, warn, info, debug or trace [env: LOG_LEVEL] [default: warn]
    #[arg(long, global = true)]
    log_level: Option<String>,
    /// on or off: a line for each call in logs/requests.jsonl under the home folder [env: REQUEST_LOG] [default: off]
    #[arg(long, global = true)]
    request_log: Option<String>,
    /// The folder for server files, backups and logs [env: ILLUSTRATOR_MCP_HOME] [default: ~/.illustrator-mcp]
    #[arg(long, global = true)]
    home: Option<PathBuf>,
}

pub struct Options {
    pub headless: bool,
    pub port: u16,
    pub log_level: LevelFilter,
    pub settings: Settings,
    /// What was wrong in `.env`.
    pub skipped: Vec<String>,
}

struct Sources {
    environment: Config,
    dotenv: HashMap<String, String>,
    skipped: Vec<String>,
}

impl Flags {
    /// Whether any is given that only a running server heeds.
    pub fn tunes_server(&self) -> bool {
        [&self.port, &self.timeout, &self.cadence, &self.request_log].iter().any(|flag| flag.is_some())
    }
}

impl Options {
    pub fn load(flags: Flags) -> Result<Self, String> {
        let mut sources = Sources::read().map_err(|error| error.to_string())?;
        let whole = |lowest: u32, highest: u32| {
            move |text: &str| {
                let number = text.parse().ok().filter(|number| (lowest..=highest).contains(number));
                number.ok_or(format!("a whole number from {lowest} to {highest}"))
            }
        };
        let level = |text: &str| {
            let level = text.to_lowercase().replace("warning", "warn").parse();
            level.map_err(|_| "off, error, warn, info, debug or trace".to_owned())
        };
        let switch = |text: &str| match text.to_lowercase().as_str() {
            "on" | "true" | "1" => Ok(true),
            "off" | "false" | "0" => Ok(false),
            _ => Err("on or off".to_owned()),
        };
        // Never from `.env`: the folder holds the secrets that let a server run scripts in Illustrator.
        let home = flags.home.or_else(|| sources.variable("ILLUSTRATOR_MCP_HOME").map(PathBuf::from));
        let home = home.or_else(|| Some(std::env::home_dir()?.join(".illustrator-mcp")));
        let home = home.ok_or("the user's folder is unknown; set ILLUSTRATOR_MCP_HOME")?;
        let timeout = sources.pick("TIMEOUT", flags.timeout, whole(1, 300))?.unwrap_or(30);
        Ok(Self {
            headless: flags.headless,
            port: sources.pick("WS_PORT", flags.port, whole(1024, 65535))?.unwrap_or(8081) as u16,
            log_level: sources.pick("LOG_LEVEL", flags.log_level, level)?.unwrap_or(LevelFilter::WARN),
            settings: Settings {
                timeout: Duration::from_secs(timeout.into()),
                preview_cadence: sources.pick("VLM_QA_CADENCE", flags.cadence, whole(0, 1000))?.unwrap_or(5),
                home: std::path::absolute(&home).map_err(|error| format!("{}: {error}", home.display()))?,
                base_folder: None,
                logs_requests: sources.pick("REQUEST_LOG", flags.request_log, switch)?.unwrap_or(false),
            },
            skipped: sources.skipped,
        })
    }
}

impl Sources {
    fn read() -> Result<Self, ConfigError> {
        let variables =
            std::env::vars_os().filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)));
        let ours = variables.filter(|(key, _)| key.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
        let environment = Environment::default().source(Some(ours.collect())).ignore_empty(true);
        let mut sources = Self {
            environment: Config::builder().add_source(environment).build()?,
            dotenv: HashMap::new(),
            skipped: vec![],
        };
        let text = std::fs::read_to_string(".env").unwrap_or_default();
        for line in dotenvy::from_read_iter(text.trim_start_matches('\u{feff}').as_bytes()) {
            match line {
                Ok((key, value)) => drop(sources.dotenv.insert(key, value)),
                // The line itself stays out of the log: it may hold another project's secret.
                Err(_) => sources.skipped.push("a line of .env could not be read and was skipped".to_owned()),
            }
        }
        Ok(sources)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.environment.get_string(&name.to_lowercase()).ok()
    }

    /// A bad flag or variable stops start-up. A `.env` may belong to another project, so a bad value there is skipped.
    fn pick<T>(
        &mut self,
        name: &str,
        flag: Option<String>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let read = |text: &str| parse(text.trim()).map_err(|wanted| format!("{name} must be {wanted}, not {text:?}"));
        if let Some(text) = flag.or_else(|| self.variable(name)) {
            return read(&text).map(Some);
        }
        let from_file = self.dotenv.get(name).filter(|text| !text.is_empty()).map(|text| read(text)).transpose();
        Ok(from_file.unwrap_or_else(|reason| {
            self.skipped.push(format!("skipped in .env: {reason}"));
            None
        }))
    }
}
