"""Checking a built site: its links and anchors, and that it loads nothing from elsewhere."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str | None] = set()
        self.urls: set[tuple[str, str]] = set()
        self.classes: set[str] = set()
        self.undescribed: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        self.ids.add(found.get("id"))
        self.classes.update((found.get("class") or "").split())
        if tag == "img" and not found.get("alt"):
            self.undescribed.append((found.get("src") or "")[:80])
        self.urls.update((tag, url) for url in (found.get("href"), found.get("src")) if url)


def site_faults(site: Path) -> list[str]:
    """A line for each broken link, outside request, stored warning, missing alt text and page that nothing links to."""
    site = site.resolve()
    pages = {path: _Page(path) for path in sorted(site.rglob("*.html"))}
    faults, reached = [], {site / "index.html"}
    for path, page in pages.items():
        found = [f"shows a {kind}" for kind in sorted(page.classes & {"cell-output-stderr", "cell-output-error"})]
        found += [f"has no alt text for {picture}" for picture in page.undescribed]
        for tag, address in sorted(page.urls):
            url = urlsplit(address)
            if url.scheme or url.netloc:
                found += [f"loads {address} from outside"] * (tag != "a" and url.scheme != "data")
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            target = target / "index.html" if target.is_dir() else target
            if not (target.is_file() and target.is_relative_to(site)):
                found.append(f"links to {address}, which is not in the site")
            elif url.fragment and target in pages and unquote(url.fragment) not in pages[target].ids:
                found.append(f"links to {address}, which has no such anchor")
            if target != path:
                reached.add(target)
        faults += [f"{path.relative_to(site)} {fault}" for fault in found]
    faults += [f"{path.relative_to(site)} has no link to it" for path in pages if path not in reached]
    return faults if site / "index.html" in pages else ["there is no index.html", *faults]
