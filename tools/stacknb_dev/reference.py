"""The renderer of `show_doc`: a numpydoc docstring as Markdown."""

import doctest
import inspect
import re
import textwrap
from typing import Any

from numpydoc.docscrape import NumpyDocString, Parameter
from sklearn.base import BaseEstimator

import stacknb

CLASS_ATTRIBUTES = {"classes_", "n_classes_", "oob_decision_function_"}
STANDARD_METHODS = {"get_params", "set_params", "get_metadata_routing"}


def docstring(thing: Any) -> NumpyDocString:
    return NumpyDocString(inspect.getdoc(thing) or "")


def arguments(thing: Any) -> list[inspect.Parameter]:
    """The parameters of a call, without `self` or annotations. Of classes, users call only the estimators."""
    if inspect.isclass(thing) and not issubclass(thing, BaseEstimator):
        return []
    found = inspect.signature(thing).parameters.values()
    return [argument.replace(annotation=argument.empty) for argument in found if argument.name != "self"]


def entries(thing: Any, section: str) -> dict[str, Parameter]:
    """The "Parameters" or "Attributes" by name, with those of a public name that the docstring says it shares."""
    doc, shared = docstring(thing), {}
    text = " ".join(doc["Summary"] + doc["Extended Summary"])
    if match := re.search(rf"{section.lower()}\b[^.]*? of\s+`(\w+)`", text):
        shared = entries(getattr(stacknb, match[1]), section)
        shared = {
            name: entry
            for name, entry in shared.items()
            if hasattr(thing, "predict_proba") or name not in CLASS_ATTRIBUTES
        }
    found = shared | {name.strip(" *"): entry for entry in doc[section] for name in entry.name.split(",")}
    if section == "Attributes":
        return found
    return {argument.name: found[argument.name] for argument in arguments(thing) if argument.name in found}


def methods(cls: type) -> dict[str, Any]:
    """The public methods that stacknb itself defines, `fit` first."""
    names = sorted(set(dir(cls)) - STANDARD_METHODS, key=lambda name: (name != "fit", name))
    found = {name: getattr(cls, name, None) for name in names if not name.startswith("_")}
    return {
        name: f
        for name, f in found.items()
        if inspect.isroutine(f) and getattr(f, "__module__", "").startswith("stacknb")
    }


def _call(name: str, thing: Any) -> str:
    if inspect.isclass(thing) and not arguments(thing):
        return f"class {name}"
    return name + str(inspect.Signature(arguments(thing))).replace("'", '"')


def _prose(lines: list[str]) -> str:
    """Escape what Markdown would swallow outside code, and set a quoted option as code."""
    pieces = re.split(r'(`[^`]*`|"[\w.]+")', "\n".join(lines))
    pieces[::2] = [re.sub(r"([$*<@\\])", r"\\\1", piece) for piece in pieces[::2]]
    pieces[1::2] = [piece if piece[0] == "`" else f"`{piece}`" for piece in pieces[1::2]]
    return "".join(pieces)


def _item(head: str, lines: list[str]) -> str:
    text = " ".join(_prose(lines).split())
    return f"- {head}  \n  {text}" if text else f"- {head}"


def _entry(entry: Parameter) -> str:
    name, kind = f"**`{entry.name}`**" * bool(entry.name), _prose([entry.type])
    return _item(" : ".join(filter(None, [name, kind])), entry.desc)


def _pastable(lines: list[str], name: str) -> list[str]:
    """A doctest as code that can be pasted, with its results as comments, and the imports that it takes for granted."""
    text = "\n".join(lines)
    granted = {"np.": "import numpy as np", "pd.": "import pandas as pd", name: f"from stacknb import {name}"}
    code = [line for use, line in granted.items() if use in text and line not in text]
    for example in doctest.DocTestParser().get_examples(text):
        code += example.source.splitlines() + [f"# {line}" for line in example.want.splitlines()]
    return code


class Renderer:
    """Shows a function or class with its parameters, attributes, methods and examples."""

    def __init__(self, thing: Any, name: str | None = None, title_level: int = 3) -> None:
        self.thing, self.name = thing, name or thing.__name__
        self.level = title_level - ("." not in self.name)  # a method stands one level below its class

    def __repr__(self) -> str:
        return _call(self.name, self.thing)

    def _sections(self, doc: NumpyDocString) -> dict[str, list[str]]:
        sections = {
            title: list(dict.fromkeys(map(_entry, entries(self.thing, title).values())))
            for title in ("Parameters", "Attributes")
        }
        sections |= {title: list(map(_entry, doc[title])) for title in ("Returns", "Yields", "Raises")}
        if inspect.isclass(self.thing):
            found = methods(self.thing).items()
            docs = {f"{self.name}." * inspect.ismethod(f) + _call(name, f): docstring(f) for name, f in found}
            sections["Methods"] = [_item(f"`{call}`", d["Summary"] + d["Extended Summary"]) for call, d in docs.items()]
        sections["Notes"] = [_prose(doc["Notes"])] * bool(doc["Notes"])
        sections["Example"] = ["```python", *_pastable(doc["Examples"], self.name.partition(".")[0]), "```"] * bool(
            doc["Examples"]
        )
        return sections

    def _repr_markdown_(self) -> str:
        doc = docstring(self.thing)
        call = textwrap.fill(repr(self), 96, subsequent_indent="    ", break_long_words=False)
        parts = [f"{'#' * self.level} {self.name}", f"```python\n{call}\n```"]
        parts += [_prose(doc["Summary"]), _prose(doc["Extended Summary"])]
        parts += [f"**{title}**\n\n" + "\n".join(lines) for title, lines in self._sections(doc).items() if lines]
        return "\n\n".join(filter(None, parts))
