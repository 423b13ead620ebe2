"""Collects the package's templates. Run it to bring the catalogues in `locale/` up to date.

It adds an empty entry for each new template, and drops the entries that nothing uses.
"""

import ast
import re
from pathlib import Path
from string import Formatter

import typer
from babel.messages import Catalog, extract, pofile

from trickbit._base.language import ENGLISH, FOLDER, LANGUAGES
from trickbit.cli import _COMMANDS, _frame, _language

# The functions that take a template, and which argument it is.
KEYWORDS = {
    **dict.fromkeys(["N_", "phrase", "tr", "within", "_say", "headers"], (1,)),
    **dict.fromkeys(["Message", "_of", "refusal", "fault"], (2,)),
    "counted": (2, 2),
    "meant": ((1, "c"), 2),
}
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]


def from_python(file, keywords, comment_tags, options):
    """An extraction method for Babel, whose own misses nested calls and `template = "..."`."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "template":
            yield node.lineno, "N_", (literal(node.value, file),), []
        elif isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in keywords and len(node.args) >= (last := KEYWORDS[name][-1]):
                yield node.lineno, name, tuple(literal(a, file) for a in node.args[:last]), []


def literal(node, file):
    """A string's text; None for a name or a call, whose template is marked where it is written."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.JoinedStr | ast.BinOp | ast.IfExp):
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.Constant) and isinstance(part.value, str):
                raise ValueError(f"{file.name}:{node.lineno}: write each template out whole")
    return None


def templates(package=FOLDER.parent):
    """A catalogue of every template that has words. One about `{who}` is also said to "you"."""
    found = Catalog()
    methods = [("**.py", from_python), ("**.pyx", "python")]
    # Unless it is told otherwise, Babel leaves out the folders whose names begin with "_".
    options = {"keywords": KEYWORDS, "directory_filter": lambda folder: True}
    for path, _, text, _, context in extract.extract_from_dir(package, methods, **options):
        english = text if isinstance(text, str) else text[0]
        words = "".join(part[0] for part in Formatter().parse(english))
        if context or re.search("[A-Za-z]", words):
            for each in {context, "you" if "{who}" in english else context}:
                found.add(text, context=each, locations=[(Path(path).as_posix(), None)])
    return found


def with_help(found):
    """Adds the commands' help, which is their docstrings and what Typer is told of the options."""

    def collect(text):
        found.add(text, locations=[("cli", None)])
        return text

    _language.reword_help(typer.main.get_command(_frame.application(_COMMANDS)), collect)
    return found


def read(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(language):
    old = read(language)
    new = Catalog(language, project="trickbit", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for template in filter(lambda template: template.id, with_help(templates())):
        known = old.get(template.id, template.context)
        if known is None or known.id != template.id:
            print(f"{template.locations[0][0]}: {template.context or ''} {template.id!r}")
            known = template
        new.add(known.id, known.string, context=known.context, user_comments=known.user_comments)
    # In this order, and without places, two people's additions seldom meet in a merge.
    with (FOLDER / f"{language}.po").open("wb") as file:
        pofile.write_po(file, new, width=None, no_location=True, sort_output=True)


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
