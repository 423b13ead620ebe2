"""A real `trickbit serve` on loopback, in a process that a test may kill."""

import re
import subprocess
import sys


class Server:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.log = folder / "server.log"

    def start(self):
        """Starts it, on the same port as before if it has run already."""
        command = [sys.executable, "-m", "trickbit", "serve", "--port", str(self.port)]
        command += ["--data", str(self.folder), *self.options]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.kill()
