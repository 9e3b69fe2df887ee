"""The shipped lexicon: our table of everyday terms, on top of the open vocabularies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from chronocas.annotators.lexicon.build import ORDINARY_WORDS, Entry, build_lexicon, ordinary_words
from chronocas.annotators.lexicon.keys import term_key
from chronocas.annotators.lexicon.semantic_types import RESOURCES, semantic_type
from chronocas.annotators.lexicon.store import OPEN_LEXICON
from chronocas.engine.rule_tables import read_rule_table
from chronocas.resources.recipes import texts, vocabularies
from chronocas.resources.recipes.vocabularies import Record

_LONGEST_TERM = 5  # Words; one less for synonyms. Longer terms would double the file, and are seldom written out.
# The vocabularies offer these everyday names several CUIs, and the vote picks a poor one or none.
_CHOSEN_CUIS = {
    "coronary artery disease": "C0010054",
    "erythema": "C0041834",
    "insomnia": "C0917801",
    "interstitial lung disease": "C0206062",
    "vertigo": "C0042571",
}


def build(data: Path) -> None:
    corpus = texts.mtsamples(data) + texts.visit_notes(data) + texts.case_reports(data)
    counts = Counter(word for text in corpus for word in re.findall(r"\b[A-Za-z]{2,}\b", text))
    _write_ordinary_words(counts)
    common = {term_key(word) for word, count in counts.items() if word.islower() and count >= 3}

    folder = data / "vocab" / "vocab"
    descriptors = list(vocabularies.mesh(folder / "mesh"))
    diseases = [
        *vocabularies.disease_ontology(folder / "mondo" / "mondo.json"),
        *vocabularies.disease_ontology(folder / "doid" / "doid.json"),
    ]
    phenotypes = vocabularies.phenotypes(folder / "hpo")
    drugs = list(vocabularies.drugs(folder / "drugs", {record.name.lower() for record in descriptors}))
    for record in drugs:
        record.synonyms = [term for term in record.synonyms if term_key(term) not in common]
    descriptors = [record for record in descriptors if record.tui]
    _share_types(phenotypes + diseases, descriptors + diseases)
    _share_cuis_with_mesh(descriptors, diseases)

    records = [*diseases, *phenotypes, *drugs, *descriptors, *vocabularies.diagnoses(folder / "icd10cm")]
    entries = list(_cleaned(records))
    cuis = _cuis_by_name(records)
    build_lexicon(OPEN_LEXICON, [_merged(everyday_terms(), cuis), _merged(entries, cuis)])


def _write_ordinary_words(counts: Counter[str]) -> None:
    """Words that are often enough written without capitals, as "all", "us" and "Ted" are, and "copd" is not."""
    words = {word.lower() for word in counts if len(word) <= 8}
    ordinary = {word for word in words if counts[word] + counts[word.title()] > counts[word.upper()] / 4}
    ordinary |= set(_listed("ambiguous-words.txt"))
    ORDINARY_WORDS.write_text("".join(f"{word}\n" for word in sorted(ordinary)), encoding="utf-8")
    ordinary_words.cache_clear()


def everyday_terms() -> Iterator[Entry]:
    for _, (tui, written) in read_rule_table(RESOURCES / "everyday-terms.tsv", ("a TUI", "its terms")):
        terms = written.split("|")
        yield Entry(None, tui, terms[0], terms)


def _listed(name: str) -> list[str]:
    return [word for _, (line,) in read_rule_table(RESOURCES / name, ("words",)) for word in line.split(", ")]


def _share_types(records: Iterable[Record], authorities: list[Record]) -> None:
    """A disorder takes the type of the first authority that has the same name."""
    types = {term_key(record.name): record.tui for record in reversed(authorities) if _is_disorder(record.tui)}
    for record in records:
        record.tui = types.get(term_key(record.name), record.tui)


def _share_cuis_with_mesh(descriptors: Iterable[Record], diseases: Iterable[Record]) -> None:
    """Only where the cross-references agree, because a descriptor can stand for several diseases."""
    cuis = defaultdict(set)
    for disease in diseases:
        for mesh_id in disease.mesh_ids:
            cuis[mesh_id].update(disease.cuis)
    for descriptor in descriptors:
        if len(cuis[descriptor.id]) == 1:
            descriptor.cuis = list(cuis[descriptor.id])


def _cuis_by_name(records: Iterable[Record]) -> dict[str, str]:
    """Synonyms are not used, as they are often broader or narrower: "heartburn" is listed under reflux disease."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    alone = set()
    for record in (record for record in records if record.cuis):
        # The Disease Ontology's come through ICD, and are the least exact.
        votes[term_key(record.name)].update(record.cuis * (1 if record.id.startswith("DOID") else 2))
        if len(record.cuis) == 1:
            alone.add(record.cuis[0])
    # "Seizure" has two CUIs, and the one that stands alone elsewhere is epilepsy's. Of equals, the oldest is taken.
    elected = {name: min(cuis, key=lambda cui: (-cuis[cui], cui in alone, cui)) for name, cuis in votes.items()}
    return elected | {term_key(name): cui for name, cui in _CHOSEN_CUIS.items()}


def _cleaned(records: Iterable[Record]) -> Iterator[Entry]:
    ambiguous = set(map(term_key, _listed("ambiguous-words.txt")))
    for record in records:
        name = _in_reading_order(record)
        short = [term for term in record.synonyms if len(term_key(term).split()) < _LONGEST_TERM]
        terms = [term for term in (name, *short) if _is_usable(term) and term_key(term) not in ambiguous]
        if terms:
            yield Entry(min(record.cuis, default=None), record.tui, name, terms)


def _in_reading_order(record: Record) -> str:
    """MeSH's "Anemia, Sickle Cell" becomes "Sickle Cell Anemia"."""
    turned = " ".join(reversed(record.name.split(", ")))
    return turned if turned in record.synonyms or (record.id.startswith("D0") and not record.synonyms) else record.name


def _is_usable(term: str) -> bool:
    """The vocabularies' abbreviations are mostly for rare diseases, and mean something else in a note."""
    words = term_key(term).split()
    is_abbreviation = max(map(len, re.findall(r"[a-z]+", term)), default=0) < 3 and not term.istitle()
    return (
        len(words) <= _LONGEST_TERM
        and sum(map(str.isalpha, term)) > 2
        and not is_abbreviation
        and not re.search(r"[,;:()\[\]<>&]", term)
    )


def _merged(entries: Iterable[Entry], cuis: dict[str, str]) -> Iterator[Entry]:
    """One entry for each name and type, with the CUI that the vocabularies give to that name."""
    merged: dict[tuple[str, str | None], Entry] = {}
    for entry in entries:
        key = term_key(entry.name)
        first = merged.get((key, entry.tui), entry._replace(terms=()))
        cui = cuis.get(key, first.cui) if _is_disorder(entry.tui) else None
        merged[key, entry.tui] = first._replace(cui=cui, terms=[*first.terms, *entry.terms])
    return iter(merged.values())


def _is_disorder(tui: str | None) -> bool:
    return semantic_type(tui).group == "DISORDER"
