"""Each catalogue has every template, no other, and the same fields as the English."""

import gettext
from string import Formatter

import pytest
from babel.messages import Catalog

import catalogues
from trickbit._base.language import FOLDER

UPDATE = "run `python tests/catalogues.py`, translate what it adds, and build again"


@pytest.fixture(scope="module")
def templates():
    return catalogues.with_help(catalogues.templates())


def entries(catalogue):
    return {(entry.context, entry.id): entry for entry in catalogue if entry.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    """The fields of a template, and the columns of a row of headers."""
    named = {(name, conversion) for _, name, _, conversion in Formatter().parse(text) if name}
    return named | {(place, cell[:1] == ">") for place, cell in enumerate(text.split(" | "))}


def faults(templates, catalogue):
    wanted, found = entries(templates), entries(catalogue)
    yield from (("missing", key) for key in wanted.keys() - found.keys())
    yield from (("stale", key) for key in found.keys() - wanted.keys())
    for key, entry in found.items():
        texts = forms(entry.string)
        if entry.fuzzy or not all(texts):
            yield "untranslated", key
        elif entry.pluralizable and len(texts) != catalogue.num_plurals:
            yield "plural forms", key
        else:
            # A sentence that addresses the reader need not name him.
            optional = {("who", None)} if entry.context == "you" else set()
            english = fields(forms(entry.id)[0])
            if any((fields(text) ^ english) - optional for text in texts):
                yield "fields", key


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_the_catalogue_is_whole_and_current(templates, language):
    assert list(faults(templates, catalogues.read(language))) == [], UPDATE


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_the_build_compiled_this_catalogue(language):
    with (FOLDER / f"{language}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for (context, english), entry in entries(catalogues.read(language)).items():
        key = forms(english)[0] if context is None else f"{context}\x04{forms(english)[0]}"
        if entry.pluralizable:
            assert {compiled.ngettext(key, "", n) for n in range(30)} == {*entry.string}, UPDATE
        else:
            assert compiled.gettext(key) == entry.string, UPDATE


def test_each_kind_of_fault_is_found():
    wanted, catalogue = Catalog(), Catalog("ru")
    for english in ("new", "empty", "{card} is good", ("{n} cards",) * 2):
        wanted.add(english)
    catalogue.add("old", "старое")
    catalogue.add("empty", "")
    catalogue.add("{card} is good", "{cards} годится")
    catalogue.add(("{n} cards",) * 2, ("{n} карта", "{n} карты"))
    kinds = [kind for kind, _ in faults(wanted, catalogue)]
    assert kinds == ["missing", "stale", "untranslated", "fields", "plural forms"]


def test_templates_are_found_wherever_they_are_written(tmp_path):
    (tmp_path / "_private").mkdir()
    (tmp_path / "_private" / "a.py").write_text(
        'template = "held"\n'
        'tr("outer {x}", x=", ".join([phrase("inner")]))\n'
        'error._of("code", counted("n", "{who} took {n}"))\n'
        'phrase("{only}: {fields}")\n'
    )
    (tmp_path / "b.pyx").write_text('cdef object x = Message("code", "compiled")\n')
    took = ("{who} took {n}",) * 2
    plain = {(None, text) for text in ("held", "outer {x}", "inner", "compiled", took)}
    assert set(entries(catalogues.templates(tmp_path))) == plain | {("you", took)}
    (tmp_path / "c.py").write_text('tr(f"pasted {x}")\n')
    with pytest.raises(ValueError, match=r"c\.py:1: write each template out whole"):
        catalogues.templates(tmp_path)
