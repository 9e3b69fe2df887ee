"""Readers of the open vocabularies. None of them gives semantic types, so those are inferred from their trees."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from chronocas.engine.xml import parse_xml

# A branch of the MeSH tree, and its type. The first that holds one of a descriptor's places decides. "" leaves it out.
_MESH_TYPES = {
    **{"C04": "T191", "C23.888": "T184", "C26": "T037", "F03": "T048", "C25.723": "T037", "C16.131": "T019"},
    **{"C23.550.288": "", "C23.550.291": "", "C01": "T047", "C14": "T047", "C23.550": "T046", "C23.300": "T190"},
    **{"C22": "", "C": "T047", "E01.370.225": "T059", "E01.370": "T060", "E07": "T074"},
    **{"E02": "T061", "E03": "T061", "E04": "T061", "E06": "T061", "E05.200": "T059", "E05.478": "T059"},
    **{"A01": "T029", "A12": "T031", "A11.284": "", "A11.251": "", "A11": "T025", "A10": "T024", "A16": "T018"},
    **{"A13": "", "A18": "", "A19": "", "A2": "", "A": "T023"},
    **{"B03": "T007", "B04": "T005", "B01.300": "T004", "B01.043": "T204", "B01.046": "T204", "B01.268": "T204"},
    **{"B01.237": "T204", "B01.630": "T204", "B01.050.500.500": "T204"},
    **{"D27.505.954": "T121", "D27.505.696": "T121", "D27.505.519": "T121", "D20.215.894": "T121"},
    **{"D06": "T125", "D08.811": "T126", "D12.776.124": "T116", "D23.101": "T129"},
    **{"N02.278.388": "T093", "H02.403": "T091"},
}
_ONTOLOGY_TYPES = {
    **{"0005583": "", "0042489": "", "0005070": "T191", "0021178": "T037", "0000001": "T047"},
    **{"DOID:14566": "T191", "DOID:150": "T048", "DOID:4": "T047"},
    **{"HP:0002664": "T191", "HP:0000118": "T033"},
}
# These ontologies list acronyms in lower case, such as "soft" and "child", so a lone word needs a medical ending.
_DISEASE_NAME = re.compile(r".*[a-z]{3}.* .*|.* .*[a-z]{3}.*|.{4,}(itis|sis|oma|ia|pathy|ism|megaly|rrhea|cele)")


@dataclass
class Record:
    id: str
    name: str
    synonyms: list[str]
    tui: str = ""
    cuis: list[str] = field(default_factory=list)
    mesh_ids: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)


def mesh(folder: Path) -> Iterator[Record]:
    """Every descriptor. Those outside the clinical branches have no type."""
    for line in (folder / "mesh_id_label_mappings.tsv").read_text(encoding="utf-8").splitlines():
        mesh_id, name, synonyms, places = line.split("\t")[:4]
        tui = next((tui for branch, tui in _MESH_TYPES.items() if f"|{branch}" in f"|{places}"), "")
        yield Record(mesh_id, name, synonyms.split("|") if synonyms else [], tui)


def disease_ontology(file: Path) -> list[Record]:
    """Mondo or the Human Disease Ontology."""
    records = []
    for term in json.loads(file.read_text(encoding="utf-8")):
        references = defaultdict(list)
        for reference in term.get("xrefs", ()):
            references[reference["namespace"].removesuffix("_CUI")].append(reference["id"])
        cuis = [cui for cui in references["UMLS"] if re.fullmatch(r"C\d{7}", cui)]
        cuis = cuis if len(cuis) == 1 else []  # Several are mostly those of the disease's narrower billing codes.
        parents = term.get("relations", {}).get("is_a", [])
        synonyms = [text for text in term.get("synonyms", ()) if _DISEASE_NAME.fullmatch(text)]
        records.append(Record(term["id"], term["name"], synonyms, "", cuis, references["MESH"], parents))
    return _typed_by_ancestors(records)


def phenotypes(folder: Path) -> list[Record]:
    """The Human Phenotype Ontology, with its exact synonyms."""
    records = []
    for stanza in (folder / "hp.obo").read_text(encoding="utf-8").split("[Term]")[1:]:
        term_id, name = re.findall(r"^(?:id|name): (.*)", stanza, re.MULTILINE)[:2]
        synonyms = re.findall(r'\nsynonym: "(.*)" EXACT (?!obsolete)', stanza)
        cuis = re.findall(r"\nxref: UMLS:(C\d{7})", stanza)
        records.append(Record(term_id, name, synonyms, cuis=cuis, parents=re.findall(r"\nis_a: (\S+)", stanza)))
    return _typed_by_ancestors(records)


def diagnoses(folder: Path) -> Iterator[Record]:
    """ICD-10-CM, without its chapters on external causes and reasons for a visit."""
    types = {"C": "T191", "F": "T048", "Q": "T019", "R": "T033", "S": "T037", "T": "T037"}
    for diagnosis in parse_xml(next(folder.glob("*.xml"))).iter("diag"):
        code = diagnosis.findtext("name", "")
        # An inclusion term is often a narrower disease, so each is a concept of its own.
        for element in diagnosis.findall("desc") + diagnosis.findall("inclusionTerm/note") if code < "V" else ():
            name = re.sub(r" ?[(\[].*?[)\]]|,? NOS$|, unspecified$", "", element.text or "").strip()
            if not re.search(r"\b(other|unspecified|specified|NOS|NEC|or|due|without)\b", name, re.IGNORECASE):
                yield Record(code, name, [], "T191" if "D" <= code < "D5" else types.get(code[0], "T047"))


def drugs(folder: Path, mesh_names: set[str]) -> Iterator[Record]:
    """The table holds all of MeSH's chemicals too. Those are taken only if DrugBank knows them."""
    records: dict[str, Record] = {}
    for line in (folder / "drug_synonyms.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        variant, name, drugbank_id = line.split("\t")
        if drugbank_id or name not in mesh_names:
            record = records.setdefault(name, Record(drugbank_id, name, [], "T121"))
            # This leaves out markup, foreign spellings, research codes and chemical formulas.
            if re.fullmatch(r"(?=.{5})[a-z]{3,}([ /-][a-z]+){0,2}", variant):
                record.synonyms.append(variant)
    return (record for record in records.values() if record.synonyms)


def _typed_by_ancestors(records: list[Record]) -> list[Record]:
    """Obsolete terms have no parents, and so are left out with the roots and the branches that have no type."""
    parents = {record.id: record.parents for record in records}
    for record in records:
        ancestors = _ancestors(record.id, parents) | {record.id} if record.parents else set()
        record.tui = next((tui for branch, tui in _ONTOLOGY_TYPES.items() if branch in ancestors), "")
    return [record for record in records if record.tui]


def _ancestors(term_id: str, parents: Mapping[str, list[str]]) -> set[str]:
    return {ancestor for parent in parents.get(term_id, ()) for ancestor in (parent, *_ancestors(parent, parents))}
