//! Ties a program, and all that it starts, to this process. They end when the tether is dropped,
//! or when this process dies in any way.

use std::io;
use std::process::{Child, Command};

/// A process group, led by a shell that kills it once its input ends. Only this process holds the
/// other end of that pipe, and the system closes it even after `kill -9`.
#[cfg(unix)]
pub(super) struct Tether(Child);

#[cfg(unix)]
impl Tether {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Tether)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut leader = Command::new("sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r line; kill -KILL 0"]).process_group(0);
        let leader = leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let tether = Tether(leader.spawn()?);
        Ok((command.process_group(tether.0.id().cast_signed()).spawn()?, tether))
    }
}

#[cfg(unix)]
impl Drop for Tether {
    fn drop(&mut self) {
        // The program may have stopped or killed the leader.
        let group = nix::unistd::Pid::from_raw(self.0.id().cast_signed());
        let _ = nix::sys::signal::killpg(group, nix::sys::signal::Signal::SIGKILL);
        let _ = self.0.wait();
    }
}

/// A job, which Windows ends when its only handle closes.
#[cfg(windows)]
pub(super) struct Tether {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Tether {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Tether)> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.spawn()?;
        // This fails for a program that has ended already, which its first answer will show.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Tether { _job: job }))
    }
}
