"""What the site offers to take away: a copy of each notebook, and the line that installs what it needs."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fastcore.nbio import mk_cell, new_nb, read_nb, write_nb

from stacknb_dev.pages import LINK, directives, in_prose, is_shown, output_text

EXTRAS = {"mlxtend": "case-studies", "distributed": "dask", "optuna": "guides", "shap": "guides"}  # by import


def is_offered(page: str) -> bool:
    """Whether a page is a chapter, a study, the starter or a guide."""
    return page != "index.ipynb" and posixpath.dirname(page) in ("", "guides")


def extras_of(code: str) -> str:
    """The extras that some code needs, as pip writes them."""
    imported = re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)
    needed = sorted({EXTRAS[name] for name in imported if name in EXTRAS})
    return f"[{','.join(needed)}]" if needed else ""


def _results_of(cell: Any) -> Any:
    """A cell whose code is not shown, as prose. Its picture goes with it as an attachment."""
    parts, attachments = [], {}
    for output in cell.outputs:
        if picture := output.get("data", {}).get("image/png"):
            attachments["figure.png"] = {"image/png": picture}
            parts.append(f"![{directives(cell).get('fig-alt', '')}](attachment:figure.png)")
        else:
            parts.append(output_text(output))
    return mk_cell("\n\n".join(parts), "markdown", attachments=attachments)


def write_download(source: Path, path: Path) -> None:
    """Copy what the page shows. Its hidden cells need the checkout, and its links to other pages need the site."""
    notebook, cells = read_nb(source), []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = in_prose(LINK, lambda link: link[0] if "://" in link[2] else link[1], cell.source)
        if cell.cell_type == "markdown" or is_shown(cell):
            cells.append(cell)
        elif directives(cell).get("echo") == "false":
            cells.append(_results_of(cell))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_nb(new_nb(cells, notebook.metadata), path)


@dataclass
class Offer:
    """The wheel's file name, and the repository on GitHub if there is one."""

    wheel: str
    repository: str = ""

    def _elsewhere(self, page: str, has_code: bool) -> dict[str, str]:
        if not self.repository:
            return {}
        path = f"{self.repository}/blob/main/nbs/{page}"
        hosts = {
            "Open in Colab": f"https://colab.research.google.com/github/{path}",
            "Open in Kaggle": f"https://www.kaggle.com/kernels/welcome?src=https://github.com/{path}",
        }
        return (hosts if has_code else {}) | {"View on GitHub": f"https://github.com/{path}"}

    def box(self, nbs: Path, page: str) -> str:
        """The Markdown that opens a page, if any. In a browser, `install.html` adds the wheel's whole address."""
        if page != "index.ipynb" and not is_offered(page):
            return ""
        root = "../" * page.count("/")
        code = "\n".join(cell.source for cell in read_nb(nbs / page).cells if is_shown(cell))
        if is_offered(page):
            links = [f'<a href="{root}notebooks/{page}" download>Download this notebook</a>']
        else:
            links = ['<a href="notebooks/starter.ipynb" download>Download the starter notebook</a>']
            links.append('<a href="sample_report.html">A sample report</a>')
        links += [f'<a href="{address}">{name}</a>' for name, address in self._elsewhere(page, bool(code)).items()]
        links.append(f'<a href="{root}{self.wheel}">The wheel</a>')
        extras = extras_of(code)
        return "\n\n".join(
            [
                f'::: {{.offer data-extras="{extras}"}}',
                f"```{{=html}}\n<p>{' · '.join(links)}</p>\n```",
                f'```default\npip install "{self.wheel}{extras}"\n```',
                ":::",
            ]
        )
