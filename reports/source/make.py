"""Writes reports/README.md and reports/figures/ by running every command in review.md.

In review.md, a command in a `sh` block ends with `# NAME`. After it, `{{NAME WHICH METRIC}}` is a figure with its
interval, and an image `figures/NAME-FILE` is that file of the command's output. WHICH is `base`, a variant's number
from 1 for its difference, a sweep point's settings joined by commas, or a dial for its strongest effect.
"""

import argparse
import json
import math
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parent
REPORTS = SOURCE.parent
Json = dict[str, Any]
SHARES = ("survival", "power", "obese", "meals.")


def play(provender: list[str], command: str, out: Path) -> Json:
    print(command)
    arguments = shlex.split(command.replace("\\\n", ""))[1:]
    played = subprocess.run(
        [*provender, *arguments, "--json", "--out", str(out)], cwd=REPORTS.parent, check=True, stdout=subprocess.PIPE
    )
    result: Json = json.loads(played.stdout)
    return result


def find(result: Json, which: str, metric: str) -> tuple[Json, bool]:
    """A figure, and whether it is a difference."""
    if which == "base":
        return result["metrics"][metric], False
    if "variants" in result:
        return result["variants"][int(which) - 1]["differences"][metric], True
    if "points" in result:
        points = {",".join(str(it).lower() for it in point["dials"].values()): point for point in result["points"]}
        return points[which]["metrics"][metric], False
    return next(dial["effect"] for dial in result["dials"] if dial["path"] == which), True


def phrase(figure: Json, is_difference: bool, is_share: bool) -> str:
    value, low, high = (figure[key] * (100 if is_share else 1) for key in ("value", "low", "high"))
    # Enough decimals to show the interval's width.
    decimals = min(3, max(1, math.ceil(-math.log10((high - low) / 2)))) if high > low else 0
    style = f"{'+' if is_difference else ''}.{decimals}f"
    unit = (" points" if is_difference else "%") if is_share else ""
    return f"{value:{style}}{unit} ({low:{style}} to {high:{style}})".replace("-", "\N{MINUS SIGN}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the balance review again.")
    parser.add_argument("--provender", type=Path, help="the binary to use [default: build it with cargo]")
    binary = parser.parse_args().provender
    provender = [str(binary.resolve())] if binary else ["cargo", "run", "--release", "--quiet", "--"]
    text = (SOURCE / "review.md").read_text(encoding="utf-8")
    commands = re.compile(r"^(provender (?:.*\\\n)*.*?) # ([a-z]+)$", re.MULTILINE)

    with tempfile.TemporaryDirectory() as scratch:
        results = {name: play(provender, command, Path(scratch, name)) for command, name in commands.findall(text)}
        shutil.rmtree(REPORTS / "figures", ignore_errors=True)
        (REPORTS / "figures").mkdir()
        for name, file in re.findall(r"\(figures/([a-z]+)-([^)]+)\)", text):
            shutil.copyfile(Path(scratch, name, file), REPORTS / "figures" / f"{name}-{file}")

    def fill(slot: re.Match[str]) -> str:
        name, which, metric = slot[1].split()
        return phrase(*find(results[name], which, metric), is_share=metric.startswith(SHARES))

    review = re.sub(r"\{\{(.*?)\}\}", fill, commands.sub(r"\1", text), flags=re.DOTALL)
    notice = "<!-- Made from source/review.md by source/make.py: edit those. -->\n\n"
    (REPORTS / "README.md").write_text(notice + review, encoding="utf-8")


if __name__ == "__main__":
    main()
