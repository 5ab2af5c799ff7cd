//! A shell command in a process group, led by a shell that kills the group once its input ends.
//! Only this process holds the other end of that pipe, and the system closes it even after `kill -9`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// A program, and all that it starts. They end when this is dropped or this process dies.
pub(super) struct Tethered {
    child: Child,
    leader: Leader,
}

struct Leader(Child);

impl Tethered {
    pub(super) fn start(command: &str) -> io::Result<(Tethered, ChildStdin, ChildStdout)> {
        let mut leader = Command::new("sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r line; kill -KILL 0"]).process_group(0);
        let leader = leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let leader = Leader(leader.spawn()?);
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).process_group(leader.0.id().cast_signed());
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok((Tethered { child, leader }, input, output))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }
}

impl Leader {
    /// Not left to the leader itself, which the program may have stopped or killed.
    fn kill_group(&self) {
        let _ = killpg(Pid::from_raw(self.0.id().cast_signed()), Signal::SIGKILL);
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        self.leader.kill_group();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        self.kill_group();
        let _ = self.0.wait();
    }
}
