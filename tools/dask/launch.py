"""Spread a provender run or sweep over a Dask cluster, and merge the shards here.

    launch.py --scheduler tcp://HOST:8786 --shards 64 run game.toml --runs 1e9 --out report

Workers need only the same version of provender: the scenario is sent to them, resolved.
Flags not listed here, such as --runs, --seed, --dial and --threads, are passed on to them.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, KilledWorker, as_completed

BAD_INPUT = 2
INTERRUPTED = 130


def play_shard(provender: str, study: str, scenario: bytes, flags: list[str], part: str) -> bytes:
    """Runs on a worker, and returns the shard's file."""
    with tempfile.TemporaryDirectory(prefix="provender-") as folder:
        Path(folder, "scenario.toml").write_bytes(scenario)
        command = [provender, study, "scenario.toml", *flags, "--shard", part, "--out", "."]
        played = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if played.returncode != 0:
            message = played.stderr.decode(errors="replace").strip()
            raise RuntimeError(f"shard {part} ended with code {played.returncode}:\n{message}")
        (shard,) = Path(folder).glob("shard-*.json")
        return shard.read_bytes()


def collect(options: argparse.Namespace, scenario: bytes, flags: list[str], folder: Path) -> None:
    """Has every shard played, and saves each as it arrives. Dask plays again any that is lost with its worker."""
    provender = options.worker_provender or options.provender
    with Client(options.scheduler) as client:
        shards = as_completed(
            [
                client.submit(
                    play_shard,
                    provender,
                    options.study,
                    scenario,
                    flags,
                    f"{index}/{options.shards}",
                    retries=options.retries,
                    pure=False,
                )
                for index in range(1, options.shards + 1)
            ]
        )
        for done, shard in enumerate(shards, start=1):
            Path(folder, f"shard-{done}.json").write_bytes(shard.result())
            print(f"{done} of {options.shards} shards are in", file=sys.stderr, flush=True)


def program(name: str) -> str:
    """A bare name is looked up on each machine. A path is made absolute, since workers run in a folder of their own."""
    if shutil.which(name) is None:
        raise argparse.ArgumentTypeError(f"cannot find the program {name}")
    return name if Path(name).name == name else str(Path(name).absolute())


def shard_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError("write a whole number from 1 to 10000")
    return int(text)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("study", choices=["run", "sweep"])
    parser.add_argument("scenario", help="a scenario file on this machine")
    parser.add_argument("--scheduler", required=True, metavar="ADDRESS", help="the Dask scheduler")
    parser.add_argument("--shards", type=shard_count, default=64, metavar="N", help="default: 64")
    parser.add_argument("--retries", type=int, default=3, metavar="N", help="for a shard that fails; default: 3")
    parser.add_argument("--provender", type=program, default="provender", metavar="PATH", help="default: from PATH")
    parser.add_argument("--worker-provender", metavar="PATH", help="on the workers; default: as --provender")
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE", help="as for provender")
    parser.add_argument("--json", action="store_true", help="as for provender")
    for flag in ("--out", "--format", "--csv-style"):
        parser.add_argument(flag, help="as for provender")
    return parser.parse_known_args()


def output_flags(options: argparse.Namespace) -> list[str]:
    values = {"--out": options.out, "--format": options.format, "--csv-style": options.csv_style}
    return [f"{flag}={value}" for flag, value in values.items() if value] + ["--json"] * options.json


def main() -> int:
    options, flags = parse_arguments()
    changes = [f"--set={change}" for change in options.set]
    resolve = [options.provender, "resolve", *changes, "--", options.scenario]
    resolved = subprocess.run(resolve, stdout=subprocess.PIPE, check=False)
    if resolved.returncode != 0:
        return resolved.returncode
    # A sweep picks its own number of runs unless its command line gives one.
    flags += [f"--set={change}" for change in options.set if change.partition("=")[0].strip().lower() == "runs"]

    folder = Path(tempfile.mkdtemp(prefix="provender-shards-"))
    try:
        collect(options, resolved.stdout, flags, folder)
    except BaseException:
        shutil.rmtree(folder)
        raise
    merged = subprocess.run([options.provender, "merge", folder, *output_flags(options)], check=False)
    if merged.returncode == 0:
        shutil.rmtree(folder)
    else:
        print(f"The shards are kept in {folder}, for `provender merge`.", file=sys.stderr)
    return merged.returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
