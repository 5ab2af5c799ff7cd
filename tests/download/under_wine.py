"""The Windows archive under Wine: wine/run python3 under_wine.py ARCHIVE LINUX_PROGRAM [TEST...]."""

import csv
import json
import os
import pty
import select
import shutil
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from program import LOOPBACK, PATIENCE, Json, Process, Program, fetch, unpack

GOLDEN = Path(__file__).resolve().parents[1] / "golden"
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
ARCHIVE, LINUX_PROGRAM = (Path(it).resolve() for it in sys.argv[1:3])
SEAT = ["--bot", "greedy", *LOOPBACK]


def await_event(process: Process, seq: int) -> None:
    """Reads on until the match has come so far."""
    while process.next("event")["seq"] < seq:
        pass


def last_line(process: Process) -> Json:
    """Waits for it to end well."""
    assert process.stdout
    found: Json = json.loads(process.stdout.readlines()[-1])
    assert process.wait(PATIENCE) == 0, found
    return found


class WindowsProgram(unittest.TestCase):
    """Each test unpacks the archive in a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir=DRIVE)))
        self.windows = Program(["wine", unpack(ARCHIVE, self.folder)], self.folder)
        self.linux = Program([LINUX_PROGRAM], self.folder)

    def install_bot(self) -> str:
        """Gives its path in quotes, which it needs."""
        (self.folder / "my bots (é)").mkdir()
        shutil.copy(DRIVE / "bot.exe", self.folder / "my bots (é)/a bot.exe")
        return rf'"C:\{self.folder.name}\my bots (é)\a bot.exe"'

    def test_the_golden_logs_have_their_verdicts(self) -> None:
        with (GOLDEN / "verdicts.tsv").open() as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertTrue(rows)
        codes = {"verified": 0, "cheated": 1, "damaged": 2, "incompatible": 2}
        for row in rows:
            with self.subTest(row["file"]):
                shutil.copy(GOLDEN / row["file"], self.folder / "golden.fdlog")
                code = codes.get(row["verdict"], 3)
                verdicts = self.windows.run("verify", "golden.fdlog", code=code)
                self.assertEqual(verdicts[0]["verdict"], row["verdict"])
                self.assertEqual(
                    verdicts, self.linux.run("verify", "golden.fdlog", code=code)
                )

    def test_a_match_against_linux_outlasts_a_kill_in_either_seat(self) -> None:
        for is_host in [True, False]:
            with self.subTest(is_host=is_host):
                self.play_with_a_kill(is_host)

    def play_with_a_kill(self, is_host: bool) -> None:
        """The Windows side is slowed, killed and resumed, in a home with spaces and accents."""
        home = f"Zoë Ñandú 山 {is_host}"
        on_windows = self.windows, ["--home", home, "--pace", "200"]
        on_linux = self.linux, ["--home", f"linux {is_host}"]

        def sit(side: tuple[Program, list[str]], *command: str) -> Process:
            program, options = side
            started = program.start(
                *command, "--json", "--deck", "unity", *options, *SEAT
            )
            return self.enterContext(started)

        host = sit(on_windows if is_host else on_linux, "host")
        guest = sit(
            on_linux if is_host else on_windows, "join", host.next("invite")["invite"]
        )
        killed, staying = (host, guest) if is_host else (guest, host)
        await_event(killed, 20)
        killed.kill()
        killed.wait()
        with ThreadPoolExecutor() as pool:
            stayed = pool.submit(last_line, staying)
            ours = self.windows.run("resume", "--home", home, *SEAT)
            theirs = stayed.result()
        self.assertIn("event", [line["type"] for line in ours])
        self.assertEqual(
            (ours[-1]["verdict"], theirs["verdict"]), ("verified", "verified")
        )
        self.assertEqual(ours[-1]["head"], theirs["head"])
        (log,) = (self.folder / home).glob("matches/*.fdlog")
        self.assertEqual(self.linux.run("verify", log)[0]["head"], theirs["head"])

    def test_it_redials_a_host_that_was_killed_and_resumed(self) -> None:
        seat = ["--json", "--deck", "unity", *SEAT]
        with self.linux.start("host", "--home", "host", "--pace", "200", *seat) as host:
            joining = self.windows.start(
                "join", host.next("invite")["invite"], "--home", "guest", *seat
            )
            guest = self.enterContext(joining)
            await_event(host, 20)
        with ThreadPoolExecutor() as pool:
            stayed = pool.submit(last_line, guest)
            theirs = self.linux.run("resume", "--home", "host", *SEAT)[-1]
            ours = stayed.result()
        self.assertEqual((ours["verdict"], ours["head"]), ("verified", theirs["head"]))

    def test_it_hosts_over_tcp_where_quic_cannot_listen_and_says_so(self) -> None:
        seat = ["--deck", "unity", "--bot", "greedy"]
        with (
            self.windows.start("host", "--json", "--home", "host", *seat) as host,
            ThreadPoolExecutor() as pool,
        ):
            assert host.stderr
            invite = host.next("invite")["invite"]
            hosted = pool.submit(last_line, host)
            theirs = self.linux.run("join", invite, "--home", "guest", *seat)[-1]
            self.assertEqual(hosted.result()["head"], theirs["head"])
            self.assertIn("Going on without QUIC", host.stderr.read())

    def test_an_error_after_a_double_click_stays_until_enter(self) -> None:
        home = DRIVE / "users/root/AppData/Local/facedown"
        shutil.rmtree(home, ignore_errors=True)
        home.write_text("no folder")
        self.addCleanup(home.unlink)
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 200))
        window = self.enterContext(open(ours, "r+b", buffering=0))
        process = subprocess.Popen(
            self.windows.command, stdin=theirs, stdout=theirs, stderr=theirs
        )
        self.addCleanup(process.kill)
        os.close(theirs)
        shown = b""
        while b"Enter" not in shown:
            self.assertTrue(select.select([window], [], [], PATIENCE)[0], shown)
            shown += window.read(4096)
        self.assertIn(b"error:", shown)
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 1)
        window.write(b"\r")
        self.assertEqual(process.wait(PATIENCE), 2)

    def test_a_double_click_opens_the_table_and_a_second_one_the_same(self) -> None:
        opened = DRIVE / "opened.txt"
        opened.write_text("")

        def await_browser(count: int) -> str:
            deadline = time.monotonic() + PATIENCE
            while len(addresses := opened.read_text().split()) < count:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.1)
            return addresses[-1]

        with self.windows.start() as first:
            assert first.stdout
            url = first.stdout.readline().split()[-1]
            self.assertIn(b"<title>facedown</title>", fetch(await_browser(1)))
            with self.windows.start() as second:
                self.assertEqual(second.wait(PATIENCE), 0)
            ticket = await_browser(2)
            self.assertEqual(ticket.split("/")[2], url.split("/")[2])
            self.assertIn(b"<title>facedown</title>", fetch(ticket))
            fetch(url + "api/quit", "POST")
            self.assertEqual(first.wait(PATIENCE), 0)

    def test_a_bot_with_a_quoted_path_and_argument_plays(self) -> None:
        bots = ["--bot-cmd", f'{self.install_bot()} "play on"', "--bot", "greedy"]
        summary = self.windows.run("--home", "home", "sim", "--games", "2", *bots)[-1]
        self.assertEqual(summary["games"], 2)

    def test_no_bot_or_child_of_one_outlives_its_node(self) -> None:
        bots = ["--bot-cmd", f"{self.install_bot()} linger", "--bot", "greedy"]
        sim = ["--home", "home", "sim", "--games", "1", *bots]
        for is_killed, timeout in [(True, "600"), (False, "10")]:
            with (
                self.subTest(is_killed),
                self.windows.start(*sim, "--bot-timeout", timeout) as node,
            ):
                assert node.stderr
                self.assertIn("the child has started", node.stderr.readline())
                if is_killed:
                    node.kill()
                # Both hold the node's standard error, so this returns only once they are gone.
                node.communicate(timeout=60)
                self.assertEqual(node.returncode, -9 if is_killed else 2)

    def test_a_file_that_another_program_has_open_is_saved_once_it_lets_go(
        self,
    ) -> None:
        with self.windows.start(
            "--home", "home", "--json", "--no-open", *LOOPBACK
        ) as table:
            api = table.next("table")["url"] + "api/"
            fetch(api + "settings", "PUT", {"name": "first", "relays": []})
            holder = Program(["wine", DRIVE / "hold.exe"], self.folder)
            for way in ["shared", "alone"]:
                with (
                    holder.start("home/settings.json", way) as held,
                    ThreadPoolExecutor() as pool,
                ):
                    assert held.stdout and held.stdin
                    self.assertEqual(held.stdout.readline(), "open\n")
                    saved = pool.submit(
                        fetch, api + "settings", "PUT", {"name": way, "relays": []}
                    )
                    time.sleep(0.3)
                    held.stdin.close()
                    saved.result()
                self.assertEqual(
                    json.loads(fetch(api + "about"))["settings"]["name"], way
                )
        self.assertEqual(list(self.folder.glob("home/*.broken-*")), [])

    def test_a_closed_pipe_is_no_error(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        command = [*self.windows.command, "verify", GOLDEN / "astra.fdlog"]
        ended = subprocess.run(
            command, stdout=writer, stderr=subprocess.PIPE, check=False
        )
        os.close(writer)
        self.assertEqual((ended.returncode, ended.stderr), (0, b""))


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]], verbosity=2)
