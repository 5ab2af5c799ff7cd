//! Everything that the commands print. Text is made safe for a terminal, colour follows
//! `NO_COLOR`, and a reader that goes away never stops a match or changes an exit code.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Arc, OnceLock};

use anstyle::{AnsiColor, Style};
use facedown_core::error::{Error, Result};
use facedown_core::text::{printable, printable_lines};
use facedown_engine::is_unsafe_character;
use serde::Serialize;

/// How a line stands out, where colour is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Good,
    Bad,
    Caution,
    Strong,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Tone::Good => AnsiColor::Green.on_default().bold(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Caution => AnsiColor::Yellow.on_default().bold(),
            Tone::Strong => Style::new().bold(),
        }
    }
}

/// Standard output and standard error. A command reports each fact both ways, with
/// [`Output::json`] and [`Output::text`], and only the form that was asked for is printed.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    json: bool,
    /// The first failure to write to standard output.
    failure: Arc<OnceLock<std::io::Error>>,
}

impl Output {
    pub(super) fn new(json: bool) -> Output {
        Output { json, failure: Arc::default() }
    }

    /// Whether `--json` was given.
    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// With `--json`, prints one object on one line.
    pub(crate) fn json(&self, object: &impl Serialize) {
        if !self.json {
            return;
        }
        let mut line = serde_json::to_string(object).expect("output has only string keys");
        // JSON lets some characters through that a terminal would act on.
        let may_have_any = !line.is_ascii() || line.contains('\x7f');
        while may_have_any
            && let Some(command) = line.chars().find(|character| is_unsafe_character(*character))
        {
            line = line.replace(command, &format!("\\u{:04x}", u32::from(command)));
        }
        self.write(std::io::stdout().lock(), line);
    }

    /// Without `--json`, prints one or more lines.
    pub(crate) fn text(&self, text: impl Display) {
        if !self.json {
            self.write(std::io::stdout().lock(), printable_lines(&text.to_string()));
        }
    }

    /// As [`Output::text`], for one line that stands out.
    pub(crate) fn styled(&self, tone: Tone, text: impl Display) {
        if !self.json {
            let (style, text) = (tone.style(), printable(&text.to_string()));
            self.write(anstream::stdout().lock(), format!("{style}{text}{style:#}"));
        }
    }

    /// As [`Output::text`], unchanged: for a file format that holds nobody else's text.
    pub(crate) fn raw(&self, text: impl Display) {
        if !self.json {
            self.write(std::io::stdout().lock(), text.to_string());
        }
    }

    /// As [`Output::raw`], with no line break added: for a file whose every byte counts.
    pub(crate) fn exactly(&self, text: &str) {
        if !self.json {
            self.write_all(std::io::stdout().lock(), text);
        }
    }

    /// A remark on standard error, with or without `--json`.
    pub(crate) fn note(&self, text: impl Display) {
        self.aside(Style::new(), "", text);
    }

    /// A warning on standard error, with or without `--json`.
    pub(crate) fn warn(&self, text: impl Display) {
        self.aside(Tone::Caution.style(), "warning: ", text);
    }

    /// An error on standard error, and with `--json` on standard output too.
    pub(crate) fn error(&self, error: &Error) {
        self.json_error(error);
        self.aside(Tone::Bad.style(), "error: ", error);
    }

    pub(super) fn json_error(&self, message: impl Display) {
        self.json(&serde_json::json!({"type": "error", "message": message.to_string()}));
    }

    /// Rewrites a status line on standard error, if that is a terminal. Empty text clears it.
    pub(crate) fn progress(&self, text: impl Display) {
        if std::io::stderr().is_terminal() {
            let _ = write!(std::io::stderr(), "\r{:<78}\r", printable(&text.to_string()));
        }
    }

    /// Fails if output was lost for any reason but its reader having gone.
    pub(super) fn check(&self) -> Result<()> {
        match self.failure.get().filter(|error| !has_reader_gone(error)) {
            Some(error) => Err(Error::new(format!("cannot write to standard output: {error}"))),
            None => Ok(()),
        }
    }

    fn write(&self, stdout: impl Write, line: String) {
        self.write_all(stdout, &(line + "\n"));
    }

    fn write_all(&self, mut stdout: impl Write, text: &str) {
        if self.failure.get().is_none()
            && let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        {
            let _ = self.failure.set(error);
        }
    }

    fn aside(&self, style: Style, label: &str, text: impl Display) {
        let line = format!("{style}{label}{style:#}{}\n", printable_lines(&text.to_string()));
        // There is nowhere left to report a failure of standard error.
        let _ = anstream::stderr().write_all(line.as_bytes());
    }
}

/// Some shells join commands with sockets, and Windows has a code that Rust gives no kind.
fn has_reader_gone(error: &std::io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset)
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}
