"""Tries launch.py on a local cluster of two workers, one of which is killed in the middle of a shard.

Usage: cluster_test.py PROVENDER
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

HERE = Path(__file__).absolute().parent
EXAMPLE = HERE.parent.parent / "scenarios" / "kobold-country.toml"
LOOPBACK = "127.0.0.1"
PATIENCE = 300


@contextlib.contextmanager
def started(command: list[str], folder: Path, output: int) -> Iterator[subprocess.Popen[str]]:
    """A process that is ended, with its children, when the block is."""
    environment = {**os.environ, "TMPDIR": str(folder)}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=output, stderr=output, text=True, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def worker(scheduler: str) -> list[str]:
    # With no nanny to restart it, a killed worker stays dead.
    alone = ["--no-nanny", "--nthreads", "1", "--host", LOOPBACK, "--dashboard-address", f"{LOOPBACK}:0"]
    return [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, *alone]


def launcher(scheduler: str, provender: str, study: list[str]) -> list[str]:
    cluster = ["--scheduler", scheduler, "--provender", provender, "--shards", "12"]
    return [sys.executable, str(HERE / "launch.py"), *cluster, *study, "--threads", "1"]


def kill_while_playing(victim: int, provender: str) -> None:
    """Freezes the worker until it is caught with a shard under way, so that the kill is sure to lose one."""
    process = psutil.Process(victim)
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        process.suspend()
        if any(child.name() == Path(provender).name for child in process.children()):
            process.kill()
            return
        process.resume()
        time.sleep(0.01)
    raise AssertionError("the worker never played a shard")


def check(provender: str, folder: Path) -> None:
    def unsplit(study: list[str]) -> str:
        return subprocess.run([provender, *study], cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout

    # The workers' own folders hold neither this file nor the one that it extends.
    Path(folder, "game.toml").write_text(f"extends = {json.dumps(str(EXAMPLE))}\ndays = 25\n")
    run = ["run", "game.toml", "--runs", "200001", "--seed", "7", "--set", "tint.night=1d6", "--json"]
    sweep = ["sweep", "game.toml", "--runs", "2000", "--dial", "tint.blood=3d6,5d6", "--dial", "days=5..7", "--json"]

    with contextlib.ExitStack() as stack:
        cluster = stack.enter_context(LocalCluster(n_workers=0, host=LOOPBACK, dashboard_address=f"{LOOPBACK}:0"))
        client = stack.enter_context(Client(cluster))
        scheduler = cluster.scheduler_address
        victim, _ = (stack.enter_context(started(worker(scheduler), folder, subprocess.DEVNULL)) for _ in range(2))
        client.wait_for_workers(2, timeout=PATIENCE)

        with started(launcher(scheduler, provender, run), folder, subprocess.PIPE) as launch:
            assert launch.stderr is not None
            first = launch.stderr.readline()
            assert first.startswith("1 of 12 shards"), first + launch.communicate(timeout=PATIENCE)[1]
            kill_while_playing(victim.pid, provender)
            merged, log = launch.communicate(timeout=PATIENCE)
            assert launch.returncode == 0, log
        assert len(client.nthreads()) == 1, "the killed worker is still in the cluster"
        assert merged == unsplit(run), "the merged run is not the unsplit one"
        print(f"One of two workers was killed, and the digest is the unsplit {json.loads(merged)['digest']}")

        with started(launcher(scheduler, provender, sweep), folder, subprocess.PIPE) as launch:
            merged, log = launch.communicate(timeout=PATIENCE)
            assert merged == unsplit(sweep), f"the merged sweep is not the unsplit one\n{log}"

        with started(launcher(scheduler, provender, [*run, "--sed", "2"]), folder, subprocess.PIPE) as launch:
            merged, log = launch.communicate(timeout=PATIENCE)
            assert (launch.returncode, merged) == (2, "") and "--sed" in log, log
        print("A sweep merges too, and a worker's refusal reaches the user.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check(str(Path(sys.argv[1]).absolute()), Path(temporary))
