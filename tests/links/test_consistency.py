from building import segmented
from hypothesis import given
from hypothesis import strategies as st

from chronocas.annotators.links.consistency import add_consistent_links
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT, LINK, TIMEX


def mentions(*values):
    """A time for each value, and an event for each None."""
    cas = segmented("w " * len(values))
    return cas, [
        add(cas, TIMEX, 2 * n, 2 * n + 1, value=value) if value else add(cas, EVENT, 2 * n, 2 * n + 1)
        for n, value in enumerate(values)
    ]


def test_a_link_that_contradicts_the_calendar_is_left_out():
    cas, (march, may, first, second) = mentions("2021-03-01", "2021-05-01", None, None)
    proposals = [(second, "BEFORE", first, 0.6), (march, "CONTAINS", first, 0.9), (may, "CONTAINS", second, 0.8)]
    add_consistent_links(cas, proposals)
    assert [link.relType for link in cas.select(LINK)] == ["CONTAINS", "CONTAINS"]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.floats(0.5, 1)), min_size=1, max_size=12))
def test_before_links_never_form_a_cycle(links):
    cas, events = mentions(*[None] * 5)
    add_consistent_links(cas, [(events[a], "BEFORE", events[b], chance) for a, b, chance in links if a != b])
    later = {(link.Governor.begin, link.Dependent.begin) for link in cas.select(LINK)}
    assert later or all(a == b for a, b, _ in links)
    for _ in events:
        later |= {(a, d) for a, b in later for c, d in later if b == c}
    assert all(a != b for a, b in later)
