import argparse
import asyncio
import os
import platform
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `rhymebot` command does

from benchmarks import chat, commands, database
from benchmarks.measure import Run

SECTIONS = {
    "cli": commands.whole_processes,
    "batch": commands.warm_jobs,
    "chat": chat.every_feature,
    "load": chat.mixed_load,
    "memory": chat.memory,
    "database": database.timings,
    "kills": chat.kills,
}


def main():
    about = "\n".join(f"  {name:9} {section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks", epilog=f"sections:\n{about}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="section", help="default: all")
    parser.add_argument("--quick", action="store_true", help="smaller samples: about three minutes in all")
    parser.add_argument("--requests", type=int, help="how many the memory section sends (default: 50,000)")
    chosen = parser.parse_args()
    if unknown := set(chosen.sections) - SECTIONS.keys():
        parser.error(f"no section called {unknown.pop()}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in chosen.sections or SECTIONS:
        print(f"\n## {name}: {SECTIONS[name].__doc__}\n", flush=True)
        started = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(SECTIONS[name](Run(Path(folder, "rhymebot.sqlite3"), chosen.quick, chosen.requests)))
        print(f"\n({time.perf_counter() - started:.0f} s)")


main()
