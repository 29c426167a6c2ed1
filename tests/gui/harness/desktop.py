# SPDX-License-Identifier: GPL-3.0-or-later
"""A private X server with a window manager, a session bus and an accessibility bus."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from .bus import Bus
from .waiting import TIME_LIMIT, wait_until

# No services can be activated, so no portal or daemon of this machine takes part.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
  <limit name="max_replies_per_connection">100000</limit>
</busconfig>"""

# No key or mouse bindings, so that all input reaches the application.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <desktops><number>1</number></desktops>
</openbox_config>"""

REGISTRY_PATHS = ["/usr/libexec/at-spi2-registryd", "/usr/lib/at-spi2-registryd"]


def spawn(command, **options):
    """Starts a process that cannot outlive this one."""
    return subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *map(str, command)], **options)


def stop(process):
    process.terminate()
    try:
        process.communicate(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()


def read_stat(folder):
    """Returns the fields of a process's or thread's stat file, from its state on."""
    return (folder / "stat").read_text().rsplit(")", 1)[1].split()


def count_busy_ticks(process):
    return sum(map(int, read_stat(Path(f"/proc/{process.pid}"))[11:13]))


def is_asleep(process):
    """Whether no thread runs, or waits for a processor or the disk."""
    try:
        return all(read_stat(thread)[0] in "SZ" for thread in Path(f"/proc/{process.pid}/task").iterdir())
    except (FileNotFoundError, ProcessLookupError):
        return False  # A thread has just ended.


class Desktop(contextlib.ExitStack):
    """A context manager. `env` holds what a program needs to run on this desktop."""

    def __init__(self, size=(2000, 1200)):
        super().__init__()
        self.size = size
        self.processes = []
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="tare-desktop-")))
        self.env = {"XDG_RUNTIME_DIR": str(self.folder)}

        self.env["DISPLAY"] = ":" + self.start_server(
            "Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0, "{}x{}x24".format(*size))
        self.session_bus = self.start_bus("DBUS_SESSION_BUS_ADDRESS")
        self.accessibility_bus = self.start_bus("AT_SPI_BUS_ADDRESS")
        self.start(next(path for path in REGISTRY_PATHS if os.path.exists(path)))
        self.start("openbox", "--sm-disable", "--config-file", self.write("openbox.xml", OPENBOX_CONFIG),
                   "--startup", f"touch {self.folder / 'managed'}")
        wait_until((self.folder / "managed").exists, "the window manager")
        wait_until(lambda: self.accessibility_bus.has_owner("org.a11y.atspi.Registry"), "the registry")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def tool_env(self):
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8", **self.env}

    def start(self, *command, stdout=subprocess.DEVNULL):
        process = spawn(command, env=self.tool_env(), stdout=stdout, stderr=subprocess.DEVNULL, text=True)
        self.callback(stop, process)
        self.processes.append(process)
        return process

    def is_asleep(self):
        return all(is_asleep(process) for process in self.processes if process.poll() is None)

    def start_server(self, *command):
        """Returns the address that the server prints once it is ready."""
        address = self.start(*command, stdout=subprocess.PIPE).stdout.readline().strip()
        assert address, f"{command[0]} did not start"
        return address

    def start_bus(self, variable):
        config = self.write("bus.conf", BUS_CONFIG.format(folder=self.folder))
        self.env[variable] = self.start_server("dbus-daemon", "--print-address", f"--config-file={config}")
        return Bus(self.env[variable])

    def run(self, *command, check=True):
        return subprocess.run([*map(str, command)], env=self.tool_env(), capture_output=True, check=check,
                              timeout=TIME_LIMIT).stdout.decode()

    def xdotool(self, *args, check=True):
        return self.run("xdotool", *args, check=check).strip()

    def park_pointer(self):
        self.xdotool("mousemove", self.size[0] - 1, self.size[1] - 1)

    def get_geometry(self, window):
        """Returns x, y, width and height of an X window."""
        facts = dict(line.strip().split(":", 1) for line in self.run("xwininfo", "-id", window).splitlines()
                     if ":" in line)
        keys = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(facts[key]) for key in keys)

    def get_clipboard(self):
        return self.run("xclip", "-out", "-selection", "clipboard", check=False)

    def set_clipboard(self, text):
        self.start("xclip", "-quiet", "-selection", "clipboard", self.write("clipboard", text))
        wait_until(lambda: self.get_clipboard() == text, "the clipboard")
