//! A `cmd` command in a job, which Windows ends when its only handle closes. The command is held
//! until it is in the job, so nothing that it starts can be missed.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// Keeps the console's Ctrl-C from the program, so that it sees its input end instead.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A program, and all that it starts. They end when this is dropped or this process dies.
pub(super) struct Tethered(Box<dyn ChildWrapper>);

impl Tethered {
    pub(super) fn start(command: &str) -> io::Result<(Tethered, ChildStdin, ChildStdout)> {
        let mut shell = CommandWrap::with_new("cmd", |shell| {
            // /S strips the outer quotes and no others. /D skips AutoRun, which may print.
            shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
            shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        });
        shell.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
        let mut child = shell.spawn()?;
        let pipes = child.stdin().take().zip(child.stdout().take());
        let (input, output) = pipes.expect("both are piped");
        Ok((Tethered(child), input, output))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}
