"""Build the site into _docs with Quarto, with the wheel and the notebooks to download, and check its links."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from nbdev.config import get_config
from nbdev.doclinks import nbglob
from nbdev.quarto_render import render_quarto

from stacknb import StackingClassifier, load_titanic, write_report
from stacknb_dev.downloads import Offer, is_offered, write_download
from stacknb_dev.links import site_faults
from stacknb_dev.pages import ROOT_PAGES, reference_links, write_page


def build_wheel(root: Path, folder: Path) -> str:
    """Build from a copy, since setuptools would pack whatever an earlier build left behind. Return the file's name."""
    with tempfile.TemporaryDirectory() as source:
        shutil.copytree(root / "stacknb", Path(source, "stacknb"))
        for name in "pyproject.toml", "setup.py", "settings.ini", "README.md", "LICENSE":
            shutil.copy(root / name, source)
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, source], check=True)
    return next(folder.glob("*.whl")).name


def write_sample_report(path: Path) -> None:
    X, y = load_titanic()
    write_report(StackingClassifier(verbose=False).fit(X, y), path, X, y, title="Who survived the Titanic?")


def write_project(nbs: Path, pages: list[str], project: Path, offer: Offer) -> None:
    """Lay out all that Quarto reads."""
    shutil.copytree(nbs / "images", project / "images")
    for name in "_quarto.yml", "styles.scss", "install.html":
        shutil.copy(nbs / name, project)
    if offer.repository:
        with open(project / "_quarto.yml", "a", encoding="utf-8") as settings:  # `website` is its last section
            settings.write(f"  repo-url: https://github.com/{offer.repository}\n  repo-actions: [issue]\n")
    for name, page in ROOT_PAGES.items():
        title, _, text = (nbs.parent / name).read_text(encoding="utf-8").partition("\n")
        (project / page).write_text(f"---\ntitle: {title.lstrip('# ')}\n---\n{text}", encoding="utf-8")
    links = reference_links(nbs)
    for page in pages:
        write_page(nbs, page, project, links, offer.box(nbs, page))


def build(nbs: Path, site: Path, repository: str) -> None:
    """Replace `site`, once the new one is complete."""
    pages = [path.relative_to(nbs).as_posix() for path in nbglob(nbs, as_path=True)]
    with tempfile.TemporaryDirectory() as temporary:
        project, files = Path(temporary, "project"), Path(temporary, "files")
        offer = Offer(build_wheel(nbs.parent, files), repository)
        write_sample_report(files / "sample_report.html")
        for page in filter(is_offered, pages):
            write_download(nbs / page, files / "notebooks" / page)
        write_project(nbs, pages, project, offer)
        render_quarto(project, project / "_docs", n_workers=min(os.cpu_count() or 1, 4))
        shutil.copytree(files, project / "_docs", dirs_exist_ok=True)
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(project / "_docs", site)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m stacknb_dev.site", description=__doc__)
    parser.add_argument("--repository", default="", metavar="OWNER/NAME", help="adds GitHub, Colab and Kaggle links")
    repository, config = parser.parse_args().repository, get_config()
    if repository and not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        parser.error(f"the repository must be given as OWNER/NAME, not {repository!r}")
    if not shutil.which("quarto"):
        parser.error("Quarto is not on PATH. Run `make docs`, or install Quarto.")
    build(config.nbs_path.resolve(), config.doc_path, repository)
    faults, pages = site_faults(config.doc_path), list(config.doc_path.rglob("*.html"))
    print(*faults, f"{len(pages)} pages in {os.path.relpath(config.doc_path)}, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
