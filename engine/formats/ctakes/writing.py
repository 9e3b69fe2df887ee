"""Our findings as a CAS that holds only cTAKES's types."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from cassis import Cas, TypeSystem

from chronocas.engine.conversion import to_note
from chronocas.engine.formats import thyme
from chronocas.engine.formats.ctakes import types
from chronocas.engine.formats.ctakes.types import found
from chronocas.engine.formats.xmi.consistency import consistent
from chronocas.engine.formats.xmi.loading import copy_of
from chronocas.engine.formats.xmi.parser import unindexed
from chronocas.engine.formats.xmi.schema import FS_ARRAY
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import build, describe, with_type_file
from chronocas.engine.formats.xmi.writing import write_in_folder
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.typesystem import names
from chronocas.typesystem.access import Annotation, add, offsets, select

_THEIRS = (types.PREFIX, "uima.")
_TYPE_IDS = {types.MEDICATION: 1, types.DISORDER: 2, types.SYMPTOM: 3, types.PROCEDURE: 5, types.LAB: 9}
# For each category, the mention that some semantic types select, and the one for the rest.
_MENTIONS = {
    "PROBLEM": (types.DISORDER, "T019 T020 T037 T046 T047 T048 T049 T050 T190 T191", types.SYMPTOM),
    "TEST": (types.LAB, "T034 T059", types.PROCEDURE),
    "TREATMENT": (types.MEDICATION, "T109 T116 T121 T123 T125 T127 T129 T195 T196 T197 T200", types.PROCEDURE),
}


def write_ctakes(cas: Cas, out: Path, stem: str) -> None:
    theirs = to_ctakes(cas)
    write_in_folder(serialize(theirs), _only_theirs(theirs.typesystem), out / "ctakes", stem)


def to_ctakes(cas: Cas) -> Cas:
    """A new CAS. What came from cTAKES is kept as it was, and gets only what it lacks."""
    cas = consistent(cas)
    note, theirs = to_note(cas), _from_ctakes(cas)
    _add_metadata(theirs, note)
    _add_text_layers(theirs, cas)
    known_events = {offsets(mention): mention for mention in found(theirs, types.EVENT_MENTION)}
    known_times = {offsets(mention): mention for mention in found(theirs, types.TIME_MENTION)}
    mentions = {e.id: _event_mention(theirs, e, known_events.get(offsets(e))) for e in note.events or ()}
    mentions |= {t.id: _time_mention(theirs, t, known_times.get(offsets(t))) for t in note.times or ()}
    if not found(theirs, types.RELATION):
        for link in note.links or ():
            _add_relation(theirs, link, mentions)
    return theirs


def _from_ctakes(cas: Cas) -> Cas:
    if not any(name.startswith(types.PREFIX) and index for v in cas.views for name, index in v.type_index.items()):
        return Cas(_declared(), sofa_string=cas.sofa_string)
    theirs = copy_of(cas, with_type_file(types.DECLARATIONS, cas.typesystem))
    for view in theirs.views:
        for name in [name for name in view.type_index if not name.startswith(_THEIRS)]:
            del view.type_index[name]
    unindexed(theirs)[:] = [structure for structure in unindexed(theirs) if structure.type.name.startswith(_THEIRS)]
    return theirs


@cache
def _declared() -> TypeSystem:
    return with_type_file(types.DECLARATIONS, TypeSystem())


@lru_cache(16)
def _only_theirs(typesystem: TypeSystem) -> TypeSystem:
    return build(described for described in describe(typesystem) if described.name.startswith(_THEIRS))


def _new(cas: Cas, type_name: str, **features: object) -> Annotation:
    structure = cas.typesystem.get_type(type_name)(**features)
    cas.add(structure)
    return structure


def _array(cas: Cas, items: list[Annotation]) -> Annotation:
    return cas.typesystem.get_type(FS_ARRAY)(elements=items) if items else None


def _add_metadata(theirs: Cas, note: Note) -> None:
    if not found(theirs, types.DOCUMENT_ID):
        _new(theirs, types.DOCUMENT_ID, documentID=note.note_id)
    if not found(theirs, types.METADATA) and (note.person_id or note.note_date or note.birth_date):
        source = _new(theirs, types.SOURCE, sourceOriginalDate=note.note_date)
        patient = _new(theirs, types.DEMOGRAPHICS, birthDate=note.birth_date)
        _new(theirs, types.METADATA, patientIdentifier=note.person_id, sourceData=source, demographics=patient)


def _add_text_layers(theirs: Cas, cas: Cas) -> None:
    if not found(theirs, types.SEGMENT):
        _add_segments(theirs, select(cas, names.SECTION), select(cas, names.SENTENCE))
    if not found(theirs, types.SENTENCE):
        for number, sentence in enumerate(select(cas, names.SENTENCE)):
            add(theirs, types.SENTENCE, *offsets(sentence), sentenceNumber=number)
    if not found(theirs, types.TOKEN):
        for number, token in enumerate(select(cas, names.TOKEN)):
            kind = _token_type(token.get_covered_text())
            made = add(theirs, kind, *offsets(token), tokenNumber=number, partOfSpeech=token.pos and token.pos.PosValue)
            if kind == types.WORD and token.lemma:
                made.canonicalForm = token.lemma.value
    if not found(theirs, types.CHUNK):
        for chunk in select(cas, names.CHUNK):
            add(theirs, types.CHUNK, *offsets(chunk), chunkType=chunk.chunkValue)


def _add_segments(theirs: Cas, sections: list[Annotation], sentences: list[Annotation]) -> None:
    """cTAKES works segment by segment, so the text before the first header gets one too."""
    first = sections[0].begin if sections else len(theirs.sofa_string)
    if opening := [sentence for sentence in sentences if sentence.end <= first]:
        add(theirs, types.SEGMENT, opening[0].begin, opening[-1].end, id="SIMPLE_SEGMENT")
    for section in sections:
        add(theirs, types.SEGMENT, *offsets(section), id=section.label, preferredText=section.label)


def _token_type(word: str) -> str:
    if any(map(str.isalpha, word)):
        return types.WORD
    if any(map(str.isdigit, word)):
        return types.NUMBER
    return types.PUNCTUATION if unicodedata.category(word[0]).startswith("P") else types.SYMBOL


def _event_mention(theirs: Cas, event: Event, known: Annotation | None) -> Annotation:
    mention = known or _new_event_mention(theirs, event)
    if mention.event is None:
        properties = _new(
            theirs,
            types.EVENT_PROPERTIES,
            docTimeRel=event.doc_time_rel,
            contextualModality=thyme.contextual_modality(event),
            category=thyme.thyme_type(event),
            polarity=mention.polarity,
        )
        mention.event = _new(theirs, types.EVENT, properties=properties, mentions=_array(theirs, [mention]))
    return mention


def _new_event_mention(theirs: Cas, event: Event) -> Annotation:
    special, semantic_types, usual = _MENTIONS.get(event.category or "", ("", "", types.EVENT_MENTION))
    kind = special if any(concept.tui in semantic_types.split() for concept in event.concepts) else usual
    concepts = [_new(theirs, types.CONCEPT, cui=c.cui, tui=c.tui, preferredText=c.name) for c in event.concepts]
    is_generic = event.contextual_modality == "GENERIC"
    return add(
        theirs,
        kind,
        *offsets(event),
        typeID=_TYPE_IDS.get(kind, 0),
        ontologyConceptArr=_array(theirs, concepts),
        polarity={"NEG": -1, "POS": 1}.get(event.polarity or "", 0),
        uncertainty=int(event.modality == "POSSIBLE"),
        conditional=event.modality == "CONDITIONAL" and not is_generic,
        generic=is_generic,
        subject={"PATIENT": "patient", "OTHER": "other"}.get(event.experiencer or ""),
    )


def _time_mention(theirs: Cas, time: Time, known: Annotation | None) -> Annotation:
    mention = known or add(theirs, types.TIME_MENTION, *offsets(time), timeClass=thyme.time_class(time.kind))
    if mention.time is None and time.value:
        mention.time = _new(theirs, types.TIME, normalizedForm=time.value, mentions=_array(theirs, [mention]))
    return mention


def _add_relation(theirs: Cas, link: Link, mentions: dict[str, Annotation]) -> None:
    source = _new(theirs, types.ARGUMENT, argument=mentions[link.source], role="Arg1")
    target = _new(theirs, types.ARGUMENT, argument=mentions[link.target], role="Arg2")
    _new(theirs, types.RELATION, category=link.relation, arg1=source, arg2=target, confidence=link.confidence)
