//! What to do about a fault, where that differs between a terminal and the page. A message is
//! written for the terminal, and the page has each remedy in it put into its own terms.

use std::fmt;

/// Part of a message. It displays as a terminal shows it.
#[derive(Clone, Copy, Debug)]
pub struct Remedy {
    terminal: &'static str,
    page: &'static str,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.terminal)
    }
}

macro_rules! remedies {
    ($($name:ident: $terminal:literal => $page:literal,)*) => {
        $(pub const $name: Remedy = Remedy { terminal: $terminal, page: $page };)*
        const ALL: &[Remedy] = &[$($name),*];
    };
}

remedies! {
    LEAVE_THIS_MACHINE: "To play with someone elsewhere, leave out --listen."
        => "This facedown was started for this machine alone; to play with someone elsewhere, start it the usual way.",
    USE_THE_INTERNET: "To play over the internet, add --internet, or --relay with a relay's address."
        => "For someone elsewhere, host over the internet, or save a relay in Settings.",
    NAME_A_RELAY: "try --relay with a relay's address, or let the other player host."
        => "save a relay in Settings, or let the other player host.",
    HAVE_THEM_RESUME: "Ask them to run `facedown resume`. If you have both changed address, one of you gives the other the invite that `resume` prints."
        => "Ask them to press Resume in their lobby. If you have both changed address, one of you sends the other the invite in the match's menu.",
    HAVE_THEM_REACH_OUT: "ask them to host with --internet or --relay"
        => "ask them to keep their tab in view or, in the program, to host with “Over the internet” ticked",
    SEE_THE_DOCTOR: "; `facedown doctor` tests your connection" => "",
    LISTEN_ELSEWHERE: "choose another address with --listen" => "close the program that uses it",
    QUIC_IS_CONFINED: "--listen keeps QUIC on this machine"
        => "this facedown was started for this machine alone",
    SEE_THE_LIST: "`facedown matches` lists them" => "the lobby lists them",
    SEE_THE_VERDICT: "`facedown verify` gives the verdict on" => "Replay gives the verdict on",
}

/// `message`, with the page's controls in place of commands and flags.
pub(crate) fn for_the_page(message: &str) -> String {
    ALL.iter().fold(message.into(), |text, remedy| text.replace(remedy.terminal, remedy.page))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_told_of_no_command_or_flag() {
        let everything: Vec<_> = ALL.iter().map(Remedy::to_string).collect();
        let shown = for_the_page(&everything.join(" "));
        assert!(!shown.contains("--") && !shown.contains('`'), "{shown}");
    }
}
