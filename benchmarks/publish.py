"""Runs benchmarks, and puts their tables into docs/performance.md.

    python benchmarks/publish.py [compare kozel_solver ...]

A printed table replaces the page's table that has the same heading row.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
PAGE = FOLDER.parent / "docs/performance.md"
TABLE = re.compile(r"^(\|.*\n)(?:\|.*\n)+", re.MULTILINE)  # the group is its heading row

# By script: its arguments.
SCRIPTS = {
    "compare": ["--plot", PAGE.with_suffix(".svg")],
    "kozel_solver": [],
    "duel_solver": [],
    "playouts": [],
    "states": [],
    "vector_env": [],
    "match_play": [],
    "server_load": [],
}


def publish(script):
    command = [sys.executable, FOLDER / f"{script}.py", *SCRIPTS.get(script, [])]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(printed, flush=True)
    fresh = {table[1]: table[0] for table in TABLE.finditer(printed)}
    page = TABLE.sub(lambda table: fresh.pop(table[1], table[0]), PAGE.read_text("utf-8"))
    if fresh:
        raise SystemExit(f"{PAGE.name} has no table headed {next(iter(fresh))}")
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scripts", nargs="*", default=list(SCRIPTS))
    for name in parser.parse_args().scripts:
        publish(name)
