"""Turning a notebook into a page of the site, or into the README. Neither needs Quarto."""

import ast
import base64
import io
import posixpath
import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fastcore.nbio import mk_cell, read_nb, write_nb
from nbdev import processors
from nbdev.frontmatter import FrontmatterProc
from nbdev.process import NBProcessor, Processor
from PIL import Image

PICTURES = "nbs/images/readme"
ROOT_PAGES = {"CONTRIBUTING.md": "contributing.md", "CHANGELOG.md": "changelog.md"}  # and their names in the site
_FENCED = re.compile(r"(^```.*?^```)", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([^)\s]+)\)")
_UNLINKED_NAME = re.compile(rf"^#.*|{LINK.pattern}|`(?P<code>[^`\n]+)`", re.MULTILINE)


def in_prose(pattern: re.Pattern, change: Callable[[re.Match], str], text: str) -> str:
    pieces = _FENCED.split(text)
    pieces[::2] = [pattern.sub(change, piece) for piece in pieces[::2]]
    return "".join(pieces)


def directives(cell: Any) -> dict[str, str]:
    return {name: value.strip("\"'") for name, value in re.findall(r"^#\| *([\w-]+):? *(.*)", cell.source, re.M)}


def is_shown(cell: Any) -> bool:
    """Whether this is code that a reader sees."""
    marks = directives(cell)
    return cell.cell_type == "code" and not marks.keys() & {"hide", "default_exp"} and marks.get("echo") != "false"


def output_text(output: dict[str, Any]) -> str:
    """An output other than a picture, as Markdown."""
    data = {kind: "".join(value) for kind, value in output.get("data", {}).items()}
    lines = data.get("text/plain", "".join(output.get("text", ""))).splitlines()
    return data.get("text/markdown") or "\n".join(["```text", *map(str.rstrip, lines), "```"])


def reference_links(nbs: Path) -> dict[str, str]:
    """Where the reference shows each name, as a path from `nbs`."""
    return {
        name: f"reference/{path.name}#{name.lower()}"
        for path in sorted(nbs.glob("reference/*.ipynb"))
        for cell in read_nb(path).cells
        for name in re.findall(r"^show_doc\((\w+)\)", cell.source, re.MULTILINE)
    }


class _RunShowDocs(processors.exec_show_docs):
    """Refresh `show_doc` cells from the docstrings. No other notebook runs: the site shows stored outputs."""

    def begin(self) -> None:
        self.nb.has_docs_ = any(re.search(r"^show_doc\(", cell.get("source") or "", re.M) for cell in self.nb.cells)
        if self.nb.has_docs_:
            super().begin()


def _join_imports(cells: list[Any]) -> None:
    """A module's imports and those of its examples make one fold."""
    for first, second in pairwise(list(cells)):
        if all(cell.cell_type == "code" and is_shown(cell) and _only_imports(cell) for cell in (first, second)):
            first.source += f"\n\n# For the examples\n{second.source}"
            cells.remove(second)


def _only_imports(cell: Any) -> bool:
    return all(isinstance(node, (ast.Import, ast.ImportFrom)) for node in ast.parse(cell.source).body)


def _fold_source(cell: Any, inside: bool) -> None:
    """Fold long imports, and an `export` cell under the names that it defines. `inside`, those start unfolded."""
    if cell.cell_type != "code":
        return
    marks = cell.directives_.keys()
    defined = re.findall(r"^(?:def|class) (\w+)|^(\w+)(?:: [^=\n]+)? = ", cell.source, re.MULTILINE)
    names = ", ".join(f"`{a or b}`" for a, b in defined)
    imports = len(re.findall(r"^(?:import|from) ", cell.source, re.MULTILINE))
    exported = bool(marks & {"export", "exporti"})
    if marks & {"hide", "default_exp"}:
        del cell["source"]
    elif exported or (imports > 3 and not defined):
        summary = f"Source of {names}" if names else "Imports"
        fold = "show" if inside and names and imports <= 3 else "true"
        cell.source = f'#| code-fold: {fold}\n#| code-summary: "{summary}"\n{cell.source}'
    elif "slow" in marks:  # Quarto hides directives
        cell.source = re.sub(r"^(?!#\|)", "# slow\n", cell.source, count=1, flags=re.MULTILINE)


def _tidy_outputs(cell: Any) -> None:
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:  # for an HTML output, Quarto would load jQuery and RequireJS from outside
            data["text/markdown"] = "```{=html}\n" + "".join(data.pop("text/html")) + "\n```"
        if "image/png" in data:  # 100 pixels to the inch, so that lettering has one size in all figures
            picture = Image.open(io.BytesIO(base64.b64decode("".join(data["image/png"]))))
            output["metadata"] = {
                "image/png": {"width": round(100 * picture.width / picture.info.get("dpi", [100])[0])}
            }


def link_names(text: str, page: str, links: dict[str, str], seen: set[str]) -> str:
    """Link a page's first mention of each public name to the reference. A link out of the site becomes its text."""
    folder = posixpath.dirname(page)

    def change(match: re.Match) -> str:
        if match[2] and (path := posixpath.normpath(posixpath.join(folder, match[2]))).startswith("../"):
            inside = ROOT_PAGES.get(path.removeprefix("../"))
            return f"[{match[1]}]({posixpath.relpath(inside, folder or '.')})" if inside else match[1]
        if (name := match["code"]) not in links or name in seen:
            return match[0]
        seen.add(name)
        return f"[{match[0]}]({posixpath.relpath(links[name], folder or '.')})"

    return in_prose(_UNLINKED_NAME, change, text)


def write_page(nbs: Path, page: str, folder: Path, links: dict[str, str], box: str = "") -> None:
    """Write the notebook `page` under `folder`, as Quarto should render it, with `box` below its title."""
    seen: set[str] = set()
    inside = page.startswith(("api/", "checks/"))

    class Present(Processor):
        def cell(self, cell: Any) -> None:
            _fold_source(cell, inside)
            if cell.cell_type == "markdown":
                cell.source = link_names(cell.source, page, links, seen)

    steps = [FrontmatterProc, processors.populate_language, processors.strip_ansi, processors.hide_line]
    steps += [processors.clean_show_doc, _RunShowDocs, _tidy_outputs, Present]
    notebook = read_nb(nbs / page)
    _join_imports(notebook.cells)
    NBProcessor(nb=notebook, procs=steps, rm_directives="quarto").process()
    if inside:  # these pages would crowd the manual out of the search results
        notebook.cells[0].source = notebook.cells[0].source.replace("---\n", "---\nsearch: false\n", 1)
    if box:
        notebook.cells.insert(1, mk_cell(box, "markdown"))
    (folder / page).parent.mkdir(parents=True, exist_ok=True)
    write_nb(notebook, folder / page)


def _from_root(match: re.Match) -> str:
    url = urlsplit(match[2])
    return match[0] if url.scheme or not url.path else f"[{match[1]}]({posixpath.normpath('nbs/' + match[2])})"


def readme_files(index: Path) -> dict[str, bytes]:
    """README.md and its pictures, by their paths from the repository's root.

    `nbdev-readme` needs Quarto, which the check that README.md is current must do without.
    """
    files, parts = {}, ["<!-- Generated from nbs/index.ipynb by `make export`. -->"]
    for cell in read_nb(index).cells:
        if cell.cell_type == "markdown":
            parts.append(in_prose(LINK, _from_root, cell.source))
        if cell.cell_type != "code" or directives(cell).keys() & {"hide", "export"}:
            continue
        if is_shown(cell):
            lines = [line for line in cell.source.splitlines() if not line.startswith("#|")]
            parts.append("\n".join(["```python", *lines, "```"]))
        for output in cell.outputs:
            if picture := output.get("data", {}).get("image/png"):
                name = f"{PICTURES}/{len(files) + 1}.png"
                files[name] = base64.b64decode("".join(picture))
                parts.append(f"![{directives(cell)['fig-alt']}]({name})")
            else:
                parts.append(in_prose(LINK, _from_root, output_text(output)))
    return {"README.md": ("\n\n".join(parts) + "\n").encode(), **files}
