//! Replaces the English that clap writes by itself with translated text.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Error, FromArgMatches, Subcommand};
use gettextrs::gettext;
use saper::text::Fill;

use crate::arguments::CliCommand;

pub fn parse() -> Result<CliCommand, Error> {
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let command = Command::new("saper-cli")
        .version(env!("CARGO_PKG_VERSION"))
        .about(gettext("Generate, solve, review and convert Minesweeper boards"))
        .disable_version_flag(true)
        .arg(version.help(gettext("Show the version")))
        .disable_help_subcommand(true)
        .subcommand_required(true)
        .subcommand_value_name(gettext("COMMAND"))
        .subcommand_help_heading(gettext("Commands"));
    let mut command =
        translate(CliCommand::augment_subcommands(command).mut_subcommands(translate));
    // A subcommand's usage line is whole only once it knows its parent.
    command.build();
    let command = command.mut_subcommands(translate_usage);
    CliCommand::from_arg_matches(&command.try_get_matches()?)
}

fn translate(command: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help);
    let style = *command.get_styles().get_usage();
    let usage = gettext("Usage:");
    command
        .help_template(format!("{{about}}\n\n{style}{usage}{style:#} {{usage}}\n\n{{all-args}}"))
        .disable_help_flag(true)
        .arg(help.help(gettext("Show this help")))
        .mut_args(|arg| {
            let takes_values = arg.get_action().takes_values();
            let heading =
                if arg.is_positional() { gettext("Arguments") } else { gettext("Options") };
            // The help texts already name their defaults. Negative numbers are allowed so that “-1”
            // is reported as a bad value and not as an unknown option.
            let arg = arg.help_heading(heading);
            if takes_values {
                arg.hide_default_value(true).allow_negative_numbers(true)
            } else {
                arg
            }
        })
}

/// clap has no setting for the “[OPTIONS]” in a usage line.
fn translate_usage(mut command: Command) -> Command {
    let line = command.render_usage().ansi().to_string();
    let usage = line.split_once(' ').map_or(&*line, |(_heading, usage)| usage);
    command.override_usage(usage.replace("[OPTIONS]", &gettext("[OPTIONS]")))
}

pub fn explain(error: &Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let message = match error.kind() {
        ErrorKind::MissingSubcommand => gettext("A command is needed, one of these: {commands}"),
        ErrorKind::InvalidSubcommand => gettext("There is no command “{command}”."),
        ErrorKind::UnknownArgument => gettext("“{argument}” was not expected."),
        ErrorKind::MissingRequiredArgument => gettext("An argument is missing: {argument}"),
        ErrorKind::ArgumentConflict => gettext("{argument} can be given only once."),
        ErrorKind::InvalidValue => gettext("{argument} needs a value."),
        ErrorKind::TooManyValues => gettext("{argument} takes no value."),
        ErrorKind::ValueValidation => gettext("“{value}” is not valid for {argument}. {cause}"),
        _ => gettext("The arguments could not be understood."),
    };
    message.fill(&[
        ("commands", &context(ContextKind::ValidSubcommand)),
        ("command", &context(ContextKind::InvalidSubcommand)),
        ("argument", &context(ContextKind::InvalidArg)),
        ("value", &context(ContextKind::InvalidValue)),
        ("cause", &error.source().map(ToString::to_string).unwrap_or_default()),
    ])
}
