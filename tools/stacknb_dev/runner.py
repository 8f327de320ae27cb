"""`nbdev_test`: nbdev's notebook tests, each in a process of its own, with a count at the end."""

import argparse
import os
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbdev.clean import nbdev_clean
from nbdev.config import get_config
from nbdev.doclinks import nbglob
from nbdev.test import test_nb


def run_here(path: Path, flags: list[str], save: bool) -> bool:
    """Run one notebook in this process, with a FutureWarning as an error."""
    config = get_config(path.parent)
    warnings.simplefilter("error", FutureWarning)
    passed, _ = test_nb(path, config.tst_flags.split(), flags, save=save, cell_timeout=config.cell_timeout)
    if save:  # nbdev stores each cell's timing in a form that Jupyter refuses
        nbdev_clean.__wrapped__(str(path))
    return passed


def run_apart(path: Path, options: list[str]) -> bool:
    """Run one notebook in a new process, so that no import, warning filter or worker outlives it."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "stacknb_dev.runner", str(path), "--here", *options]
    env = {"OMP_WAIT_POLICY": "passive", **os.environ}  # notebooks share the cores, so idle threads must not spin
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env)
    verdict = f"{result.stdout}FAILED" if result.returncode else "ok"
    print(f"{verdict} {os.path.relpath(path)} ({time.perf_counter() - start:.0f} s)", flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="nbdev_test", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="notebooks or folders (default: all)")
    parser.add_argument("--path", type=Path, action="append", default=[], help="the same, as nbdev spells it")
    parser.add_argument("--flags", default="", help="also run the cells with these flags, such as slow")
    parser.add_argument("--save", action="store_true", help="store the outputs of the notebooks that pass")
    parser.add_argument("--n_workers", "--n-workers", type=int, default=min(os.cpu_count() or 1, 4))
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.here:
        sys.exit(not run_here(args.paths[0], args.flags.split(), args.save))
    notebooks: list[Path] = []
    for path in args.paths + args.path or [get_config().nbs_path]:
        found = sorted(nbglob(path.resolve(), as_path=True)) if path.exists() else []
        if not found:
            parser.error(f"no notebook at {path}")
        notebooks += found
    options = ["--flags", args.flags, *["--save"] * args.save]
    with ThreadPoolExecutor(max(args.n_workers, 1)) as pool:
        results = list(pool.map(lambda path: run_apart(path, options), notebooks))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
