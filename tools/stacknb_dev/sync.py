"""Check that stacknb/ and README.md are what the notebooks give, or make them so."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from nbdev.config import get_config

from stacknb_dev.pages import PICTURES, readme_files


def generated(root: Path) -> dict[Path, bytes]:
    """Export into an empty folder, so that a module which no notebook gives any more is noticed."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(root / "pyproject.toml", folder)
        shutil.copytree(root / "nbs", Path(folder, "nbs"))
        subprocess.run([Path(sys.executable).with_name("nbdev-export")], cwd=folder, check=True)
        modules = {path.relative_to(folder): path.read_bytes() for path in Path(folder, "stacknb").rglob("*.py")}
    return modules | {Path(name): content for name, content in readme_files(root / "nbs" / "index.ipynb").items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m stacknb_dev.sync", description=__doc__)
    parser.add_argument("--write", action="store_true", help="update the files that differ")
    write, root = parser.parse_args().write, get_config().config_path
    wanted = generated(root)
    paths = [*root.glob("stacknb/**/*.py"), *root.glob("README.md"), *(root / PICTURES).glob("*")]
    present = {path.relative_to(root): path.read_bytes() for path in paths}
    stale = sorted(name for name in wanted.keys() | present.keys() if wanted.get(name) != present.get(name))
    if stale and not write:
        sys.exit(f"Not what the notebooks give: {', '.join(map(str, stale))}. Run `make export`.")
    for name in stale:
        if name in wanted:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(wanted[name])
        else:
            (root / name).unlink()
    if any(name.parent.name == "trees" for name in stale):  # Numba notices a change only in a function's own file.
        shutil.rmtree(root / "stacknb" / "trees" / "__pycache__", ignore_errors=True)


if __name__ == "__main__":
    main()
