//! Sets up the panel and the MCP client for this user, takes them away again, and checks the links between them.

mod clients;
mod desktop_config;
mod doctor;
mod machine;
mod panel;
mod step;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use self::clients::Client;
use self::clients::ServerEntry;
use self::desktop_config::DesktopConfig;
pub use self::doctor::{DoctorArgs, doctor};
pub use self::machine::Location;
use self::machine::Machine;
use self::panel::Occupant;
pub use self::panel::content_hash as panel_hash;
use self::step::{Step, unused_path};

#[derive(Debug, clap::Args)]
pub struct InstallArgs {
    /// The client to set up. Claude Desktop's config is edited; for the others, what to paste is printed
    #[arg(long, value_enum, value_name = "NAME")]
    pub client: Vec<Client>,
    /// Open the panel's DevTools at http://localhost:8088
    #[arg(long)]
    pub debug: bool,
    /// Say what would be done, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub location: Location,
}

#[derive(Debug, clap::Args)]
pub struct UninstallArgs {
    /// Say what would be done, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub location: Location,
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    /// Found while planning, so nothing has been changed.
    #[error("{0}. Nothing was changed.")]
    Refused(String),
    #[error("could not {step}: {source}")]
    Failed { step: String, source: io::Error },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Installs the panel for servers that use `home`, and sets up the clients that were asked for. With `headless`, or
/// where Illustrator does not run, there is no panel and the clients are given the headless host.
pub fn install(args: &InstallArgs, headless: bool, home: &Path, out: &mut dyn Write) -> Result<(), InstallError> {
    let machine = Machine::detect(&args.location)?;
    let home = std::path::absolute(home)?;
    let panel_dir = machine.panel_dir().filter(|_| !headless);
    let entry = ServerEntry { headless: panel_dir.is_none(), ..ServerEntry::for_this_binary(&machine, &home)? };

    let mut steps = Vec::new();
    if let Some(dir) = &panel_dir {
        steps.extend(panel_steps(dir, &home, args)?);
        steps.extend(machine.debug_switches().into_iter().map(|switch| Step::Run(switch.turn_on)));
    }
    let desktop_configs = machine.desktop_configs();
    let edits_desktop = args.client.contains(&Client::ClaudeDesktop) && !desktop_configs.is_empty();
    if edits_desktop {
        for path in desktop_configs {
            steps.extend(DesktopConfig::read(path)?.with_entry(&entry)?);
        }
    }
    step::carry_out(&steps, args.dry_run, out)?;

    if machine.panel_dir().is_none() {
        writeln!(
            out,
            "Illustrator does not run on this system, so no panel is installed and the entries below use the headless \
             host.\nTo write the panel's files anyway, pass --extensions-dir."
        )?;
    }
    for rival in panel::rivals(&machine) {
        writeln!(out, "Warning: Illustrator may load the panel at {} instead. Remove it.", rival.display())?;
    }
    let clients = if args.client.is_empty() { <Client as clap::ValueEnum>::value_variants() } else { &args.client };
    for client in clients.iter().filter(|&&client| !(edits_desktop && client == Client::ClaudeDesktop)) {
        writeln!(out, "\n{}", client.instructions(&entry, machine.system))?;
    }
    if panel_dir.is_some() && !args.dry_run {
        writeln!(
            out,
            "\nNext, restart Illustrator and your client, and open Window > Extensions > MCP Control.\n\
             `illustrator-mcp doctor` checks the whole chain."
        )?;
    }
    Ok(())
}

/// Removes the panel's files and this binary's entry in Claude Desktop's config, and nothing else.
pub fn uninstall(args: &UninstallArgs, home: &Path, out: &mut dyn Write) -> Result<(), InstallError> {
    let machine = Machine::detect(&args.location)?;
    let entry = ServerEntry::for_this_binary(&machine, home)?;
    let panel_dir = machine.panel_dir();

    let mut steps = Vec::new();
    steps.extend(panel_dir.clone().filter(|dir| Occupant::of(dir) == Occupant::Ours).map(Step::RemovePanel));
    for path in machine.desktop_configs() {
        match DesktopConfig::read(path) {
            Ok(config) => steps.extend(config.without_entry(&entry)),
            Err(unreadable) => writeln!(out, "Left alone: {unreadable}.")?,
        }
    }
    step::carry_out(&steps, args.dry_run, out)?;

    if steps.is_empty() {
        writeln!(out, "Found nothing of ours to remove.")?;
    }
    if let Some(dir) = panel_dir.filter(|dir| !args.dry_run && Occupant::of(dir) != Occupant::Nothing) {
        writeln!(out, "Left alone: {}, since what is there was not written by `install`.", dir.display())?;
    }
    if home.exists() {
        writeln!(out, "Left alone: {}, which may hold backups of your files.", home.display())?;
    }
    let switches = machine.debug_switches();
    if !switches.is_empty() {
        writeln!(out, "Left alone: CEP's debug mode, which other panels may need. To turn it off:")?;
        for switch in switches {
            writeln!(out, "  {}", switch.turn_off)?;
        }
    }
    Ok(())
}

fn panel_steps(dir: &Path, home: &Path, args: &InstallArgs) -> Result<Vec<Step>, InstallError> {
    if dir.to_string_lossy().contains('#') {
        let reason = format!("CEP cannot load a panel from {}, because the path has a # in it", dir.display());
        return Err(InstallError::Refused(reason));
    }
    let clearing = match Occupant::of(dir) {
        Occupant::Nothing | Occupant::Ours => None,
        Occupant::Link => Some(Step::RemoveLink(dir.to_owned())),
        Occupant::Other => {
            Some(Step::MoveAside { from: dir.to_owned(), to: unused_path(&home.join("replaced-panel")) })
        }
    };
    let mut files = panel::files_for(home)?;
    files.extend(args.debug.then(panel::dev_tools_file));
    Ok(clearing.into_iter().chain([Step::WritePanel { dir: dir.to_owned(), files }]).collect())
}

/// Configs and the panel's settings are text, so a path in them must be too.
fn path_text(path: PathBuf) -> Result<String, InstallError> {
    let text = path.into_os_string().into_string();
    text.map_err(|path| InstallError::Refused(format!("the path {} is not valid Unicode", path.display())))
}
