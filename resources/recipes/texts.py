"""Unlabelled text, for clusters and self-training."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from chronocas.engine.xml import parse_xml
from chronocas.resources.recipes.treebanks import craft_files

# The scrape turned line breaks into commas. A real comma follows a word, and has a space after it or is in a number.
_LINE_BREAK = re.compile(r"(?<=:) *,+ *| +,+ *|(?<=[a-z]{3}\.),+ *|,+(?=[^\s\d])|(?<!\d),(?=\d)|,$")
_PASSAGE_WORDS = 12


def mtsamples(data: Path) -> list[str]:
    """The transcriptions with their line breaks. A note that is in both sets is taken from the text files."""
    files = sorted((data / "mtsamples" / "txt").glob("*.txt"))
    typed = [file.read_text(encoding="utf-8-sig").split("-----", 1)[-1].strip() for file in files]
    scraped = [_LINE_BREAK.sub("\n", row["transcription"]) for row in _rows(data / "mtsamples" / "mtsamples.jsonl")]
    return list(_without_repeats(typed + scraped))


def visit_notes(data: Path) -> list[str]:
    return [row["note"] for row in _rows(data / "aci-bench-notes" / "notes.jsonl")]


def case_reports(data: Path) -> list[str]:
    """E3C's texts under plain CC BY, less any that shares a passage with a document used for evaluation."""
    evaluated = {passage for text in _evaluation_texts(data) for passage in _passages(text)}
    rows = _rows(data / "e3c" / "unlabelled.jsonl")
    texts = (row["note_text"] for row in rows if row["licence"] in ("CC BY", "CC BY 4.0"))
    return list(_without_repeats(text for text in texts if evaluated.isdisjoint(_passages(text))))


def biomedical_articles(data: Path) -> list[str]:
    """The training splits of CRAFT and GENIA."""
    texts = [file.read_text(encoding="utf-8") for file in craft_files(data, "train", "txt", ".txt")]
    genia = data / "genia" / "genia"
    for abstract in (genia / "splits" / "train.pmids").read_text(encoding="utf-8").split():
        tree = etree.parse(genia / "xml" / f"{int(abstract)}.xml", etree.XMLParser(resolve_entities=False))
        texts.append("\n".join(str(sentence.xpath("string()")) for sentence in tree.iterfind(".//sentence")))
    return texts


def _rows(file: Path) -> Iterator[dict[str, Any]]:
    with file.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _evaluation_texts(data: Path) -> Iterator[str]:
    for file in (data / "maccrobat" / "dev").glob("*.txt"):
        yield file.read_text(encoding="utf-8")
    for file in (data / "e3c" / "dev").glob("*.xml"):
        yield str(parse_xml(file).xpath("string(*/@sofaString)"))


def _passages(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[start : start + _PASSAGE_WORDS]) for start in range(max(len(words) - _PASSAGE_WORDS, 0) + 1)}


def _without_repeats(texts: Iterable[str]) -> Iterator[str]:
    """Each text, unless most of it has been seen before."""
    seen: set[str] = set()
    for text in texts:
        passages = _passages(text)
        if len(passages & seen) <= len(passages) / 2:
            seen |= passages
            yield text
