//! Every command, flag and argument, as the help describes them. A renamed one keeps its old name
//! as a visible alias.

use std::process::Command;

use facedown_tests::{Ended, Process, TCP, binary, words};

use super::Observed;

/// What the help does not show: values that a parser of our own takes, limits, and repetition.
const ACCEPTED: [&str; 17] = [
    "demo --bot random",
    "demo --bot search",
    "demo --bot search-easy",
    "demo --bot search-hard",
    "demo --bot search:1",
    "demo --bot search:1000000",
    "demo --deck a --deck b --pace 60000",
    "host --admit anyone --admit anyone",
    "host --clock 0 --best-of 9",
    "host --clock 604800 --bot-timeout 86400",
    "host --clock off --bot-timeout 1",
    "host --listen TCP --listen /ip4/127.0.0.1/udp/0/quic-v1",
    "host --announce /ip4/127.0.0.1/tcp/1 --announce /dns4/localhost/tcp/1",
    "relay --listen TCP --listen TCP --max-matches 65535 --max-per-address 65535",
    "sim --bot random --bot greedy --deck a --deck b",
    "sim --bot-cmd a --bot-cmd b --shard 2/3",
    "sim --games 1000000000000 --seed 18446744073709551615 --threads 1024",
];

pub fn tour(seen: &Observed) {
    describe_command(seen, "facedown");
    for line in ACCEPTED {
        // Values are parsed up to `--help`, and then nothing is run.
        let line = format!("facedown {} --help", line.replace("TCP", TCP));
        seen.exit(&line, &run(&line));
    }
    for line in ["facedown --version", "facedown help host", "facedown --no-such-flag"] {
        seen.exit(line, &run(line));
    }
}

fn run(line: &str) -> Ended {
    Process::start(Command::new(binary()).args(words(line).skip(1))).finish()
}

fn describe_command(seen: &Observed, command: &str) {
    let help = run(&format!("{command} -h")).lines;
    seen.fact(command, "is a command");
    let usage = help.iter().find_map(|line| line.strip_prefix("Usage: ")).expect("a usage line");
    describe_usage(seen, command, usage);
    let mut arguments = 0;
    for (heading, entry) in entries(&help) {
        if heading == "Commands:" {
            let names = words(&entry).take(1).chain(aliases(&entry)).filter(|name| *name != "help");
            names.for_each(|name| describe_command(seen, &format!("{command} {name}")));
        } else if heading == "Arguments:" {
            arguments += 1;
            describe_argument(seen, command, &format!("argument {arguments}"), &entry);
        } else if entry.starts_with('-') {
            let flags = words(&entry).take_while(|word| word.starts_with('-'));
            for flag in flags.map(|flag| flag.trim_end_matches([',', '.'])).chain(aliases(&entry)) {
                describe_argument(seen, command, flag, &entry);
            }
        }
    }
}

/// In a usage line, whatever is not in square brackets is required.
fn describe_usage(seen: &Observed, command: &str, usage: &str) {
    let (mut arguments, mut follows_flag) = (0, false);
    for word in words(usage).skip(words(command).count()) {
        let is_value = follows_flag && word.starts_with('<') && !word.contains('|');
        follows_flag = word.starts_with('-');
        if follows_flag || word.contains('|') {
            seen.requires(command, word);
        } else if !is_value && word != "[OPTIONS]" {
            arguments += 1;
            if word.starts_with('<') {
                seen.requires(command, &format!("argument {arguments}"));
            }
        }
    }
}

fn describe_argument(seen: &Observed, command: &str, name: &str, entry: &str) {
    let syntax = entry.split("  ").next().unwrap();
    let takes = if syntax.contains(['<', '[']) { "a value" } else { "no value" };
    seen.fact(command, format_args!("{name} takes {takes}"));
    if syntax.ends_with("...") {
        seen.fact(command, format_args!("{name} repeats"));
    }
    // One of several words is a description, which may be reworded.
    for default in listed(entry, "default").filter(|default| !default.contains(' ')) {
        seen.fact(command, format_args!("{name} defaults to {default}"));
    }
    for value in listed(entry, "possible values").flat_map(|values| values.split(", ")) {
        seen.fact(command, format_args!("{name} can be {value}"));
    }
}

/// Each entry of the help with its heading. Text on a line below an entry is joined to it.
fn entries(help: &[String]) -> Vec<(&str, String)> {
    const DEEPEST_ENTRY: usize = 6;
    let (mut heading, mut entries) = ("", Vec::<(&str, String)>::new());
    for line in help.iter().filter(|line| !line.trim().is_empty()) {
        match (line.len() - line.trim_start().len(), entries.last_mut()) {
            (0, _) => heading = line,
            (1..=DEEPEST_ENTRY, _) | (_, None) => entries.push((heading, line.trim().into())),
            (_, Some((_, entry))) => *entry += line,
        }
    }
    entries
}

/// What follows the label in each of an entry's remarks such as `[default: 1]`.
fn listed<'a>(entry: &'a str, label: &'a str) -> impl Iterator<Item = &'a str> {
    let remarks = entry.split('[').filter_map(|rest| rest.split_once(']')?.0.split_once(": "));
    remarks.filter(move |(found, _)| *found == label).map(|(_, content)| content)
}

fn aliases(entry: &str) -> impl Iterator<Item = &str> {
    listed(entry, "aliases").chain(listed(entry, "alias")).flat_map(|names| names.split(", "))
}
