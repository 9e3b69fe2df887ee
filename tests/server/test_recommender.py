"""Requests are built, and replies read, with cassis, as INCEpTION's own example recommenders do."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from building import engine
from cassis import Cas, load_cas_from_xmi, load_typesystem
from xmi_samples import to_types_xml

from chronocas.engine.formats.inception.profile import ENTITY, with_entity_type
from chronocas.typesystem.access import add, default_typesystem, metadata, select
from chronocas.typesystem.names import EVENT, LINK, SENTENCE, TIMEX

PREDICTED = "inception_internal_predicted"
TEXT = "\U0001f600 Sigmoid colectomy was performed on 3/8/2021. She developed fever yesterday."
SPAN, RELATION = "webanno.custom.Span", "webanno.custom.Relation"


def project(text=TEXT):
    """A document in a project that has our layers in both profiles, and two of its own."""
    types = load_typesystem(to_types_xml(with_entity_type(default_typesystem())))
    for name in (SPAN, RELATION):
        types.create_feature(types.create_type(name), "label", "uima.cas.String")
    for end in ("Governor", "Dependent"):
        types.create_feature(RELATION, end, SPAN)
    return Cas(types, sofa_string=text)


def mark(cas, layer, phrase, **features):
    begin = cas.sofa_string.index(phrase)
    return add(cas, layer, begin, begin + len(phrase), **features)


def request(cas, layer, feature, scores=True, **wanted):
    types = load_typesystem(cas.typesystem.to_xml())
    types.create_feature(layer, PREDICTED, "uima.cas.Boolean")
    if scores:
        types.create_feature(layer, f"{feature}_score", "uima.cas.Double")
        types.create_feature(layer, f"{feature}_score_explanation", "uima.cas.String")
    about = {"layer": layer, "feature": feature, "projectId": 1, "anchoringMode": "characters", "crossSentence": True}
    document = {"xmi": cas.to_xmi(), "documentId": 7, "userId": "annotator"}
    return {"typeSystem": types.to_xml(), "document": document, "metadata": about | wanted, "tagsets": None}


def answered(server, body, url=""):
    status, reply = server.call(f"{url}/predict", body)
    assert status == 200, reply
    return load_cas_from_xmi(reply["document"], load_typesystem(body["typeSystem"]))


def suggestions(server, body, url=""):
    return [found for found in select(answered(server, body, url), body["metadata"]["layer"]) if found[PREDICTED]]


def labelled(found, feature):
    return {each.get_covered_text(): each[feature] for each in found}


def linked(found, feature):
    return [(k.Governor.get_covered_text(), k[feature], k.Dependent.get_covered_text()) for k in found]


def test_spans_are_the_pipelines_with_scores(server):
    note = engine()(TEXT)
    found = suggestions(server, request(project(), ENTITY, "kind"))
    assert labelled(found, "kind") == {e.text: "EVENT" for e in note.events} | {t.text: "TIMEX" for t in note.times}
    assert all(0 < each.kind_score <= 1 and "span" in each.kind_score_explanation for each in found)
    assert len({each.kind_score for each in found}) > 1
    categories = labelled(suggestions(server, request(project(), ENTITY, "eventType", scores=False)), "eventType")
    assert categories == {event.text: event.category for event in note.events}


def test_spans_are_found_afresh_and_the_users_work_is_untouched(server):
    cas = project()
    mark(cas, EVENT, "She", eventType="TEST")
    metadata(cas).emptyLayers, metadata(cas).noteDate = TIMEX, "2021-03-16"
    events = select(answered(server, request(cas, EVENT, "eventType")), EVENT)
    assert labelled([event for event in events if not event[PREDICTED]], "eventType") == {"She": "TEST"}
    assert labelled([event for event in events if event[PREDICTED]], "eventType")["fever"] == "PROBLEM"
    values = labelled(suggestions(server, request(cas, TIMEX, "value")), "value")
    assert values == {"3/8/2021": "2021-03-08", "yesterday": "2021-03-15"}


@pytest.mark.parametrize("merged", [True, False])
def test_links_join_only_spans_that_exist(server, merged):
    cas = project()
    event = mark(cas, ENTITY, "colectomy", kind="EVENT") if merged else mark(cas, EVENT, "colectomy")
    time = mark(cas, ENTITY, "3/8/2021", kind="TIMEX") if merged else mark(cas, TIMEX, "3/8/2021")
    add(cas, LINK, event.begin, event.end, Governor=time, Dependent=event, relType="BEFORE")
    [link] = suggestions(server, request(cas, LINK, "relType"))
    assert linked([link], "relType") == [("3/8/2021", "CONTAINS", "colectomy")]
    assert (link.Governor.xmiID, link.Dependent.xmiID) == (time.xmiID, event.xmiID)
    assert (link.begin, link.end) == (event.begin, event.end)
    assert 0 < link.relType_score <= 1
    assert suggestions(server, request(project(), LINK, "relType")) == []


def test_a_projects_own_layers_name_their_source_in_the_url(server):
    cas = project()
    found = suggestions(server, request(cas, SPAN, "label"), "/layers/Timex/timexType")
    assert labelled(found, "label") == {"3/8/2021": "DATE", "yesterday": "DATE"}
    mark(cas, SPAN, "fever")
    mark(cas, SPAN, "yesterday")
    found = suggestions(server, request(cas, RELATION, "label"), "/layers/TemporalLink/relType")
    assert linked(found, "label") == [("yesterday", "CONTAINS", "fever")]


def test_the_range_counts_utf_16_and_sentences_confine(server):
    def times(cas, **wanted):
        return list(labelled(suggestions(server, request(cas, TIMEX, "timexType", **wanted)), "timexType"))

    start = TEXT.index("yesterday") + 1
    assert times(project(), range={"begin": 0, "end": start}) == ["3/8/2021"]
    assert times(project(), range={"begin": start, "end": start + 1}) == ["yesterday"]
    cas = project()
    add(cas, SENTENCE, 0, TEXT.index("2021"))
    add(cas, SENTENCE, TEXT.index("2021"), len(TEXT))
    assert times(cas, crossSentence=False) == ["yesterday"]


def test_a_real_inception_document_keeps_its_annotations(server, shared):
    samples = shared / "interop/samples/inception"
    types = load_typesystem(samples / "TypeSystem.xml")
    cas = load_cas_from_xmi(samples / "relation_test.xmi", types)
    layer = next(each.type for each in cas.select_all_fs() if each.type.get_feature("Governor"))
    feature = next(each.name for each in layer.features if each.rangeType.name == "uima.cas.String")
    body = request(cas, layer.name, feature)
    body["document"]["xmi"] = (samples / "relation_test.xmi").read_text()
    reply = answered(server, body, "/layers/TemporalLink/relType")
    assert {each.xmiID for each in cas.select_all_fs()} <= {each.xmiID for each in reply.select_all_fs()}
    assert reply.sofa_string == cas.sofa_string


def test_concurrent_projects_do_not_mix(server):
    days = [f"2021-03-{day:02}" for day in range(1, 13)]
    bodies = [request(project(f"Fever on {day}."), TIMEX, "value", scores=n % 2) for n, day in enumerate(days)]
    with ThreadPoolExecutor(6) as clients:
        replies = list(clients.map(lambda body: server.call("/predict", body)[1]["document"], bodies))
    for day, body, reply in zip(days, bodies, replies, strict=True):
        assert [time.value for time in load_cas_from_xmi(reply, load_typesystem(body["typeSystem"])).select(TIMEX)] == [
            day
        ]


@pytest.mark.parametrize(
    ("url", "layer", "old", "new", "code"),
    [
        ("", SPAN, "", "", "unknown-layer"),
        ("/layers/Event/kinds", SPAN, "", "", "unknown-feature"),
        ("/layers/TemporalLink/relType", SPAN, "", "", "wrong-layer"),
        ("/layers/Event/eventType", RELATION, "", "", "wrong-layer"),
        ("/layers/Event/eventType", SPAN, PREDICTED, "other", "wrong-layer"),
        ("/layers/Event/eventType", SPAN, ">label<", ">a b<", "bad-type"),
        ("/layers/Event/eventType", SPAN, "</xmi:XMI>", "SECRET", "broken-xml"),
        ("/layers/Event/eventType", SPAN, "<xmi:XMI", "<!DOCTYPE x><xmi:XMI", "unsafe-xml"),
    ],
)
def test_a_wrong_request_is_explained(server, url, layer, old, new, code):
    body = request(project("SECRET"), layer, "label")
    body["typeSystem"] = body["typeSystem"].replace(old, new)
    body["document"]["xmi"] = body["document"]["xmi"].replace(old, new)
    status, reply = server.call(f"{url}/predict", body)
    assert (status, reply["code"]) == (422, code)
    assert "SECRET" not in str(reply) + server.log.read_text()


def test_training_is_accepted(server):
    assert server.call("/train", {"typeSystem": "", "documents": [], "metadata": {}}) == (204, b"")
