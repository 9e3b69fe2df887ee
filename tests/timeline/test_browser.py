"""The pages as a reader uses them, in headless Chromium."""

import shutil
from datetime import date, timedelta

import pytest
from dated_notes import note, on

import chronocas
from chronocas.engine.timeline.site import HTML

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = "</script><!-- <b id=bold>$title</b> &amp;"
FIRST = note(
    "2021-03-16",
    f"😀😀 \ud83d\ude00 {MARKUP}\r\n[Asthma|Pc]. [Gout|Pb @1] in {{February|1 D 2021-02}}. 🩺 Dr. Lee ordered "
    "[a CT 😀 scan|Tb @2] on {3/8|2 D 2021-03-08}. No [fever|Po neg]. "
    "[Colonoscopy|Ta plan @3] on {4/4|3 D 2021-04-04}.",
    note_id="first",
)
SECOND = on("2021-03-08", "CT 😀 scan|Tb", "2021-03-20", note_id="second")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def tab(browser):
    """A tab that must log no error, and fetch nothing but files."""
    tab = browser.new_page(viewport={"width": 1280, "height": 800})
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield tab
    tab.close()
    assert not faults


@pytest.fixture
def show(tab, tmp_path):
    def show(*notes):
        chronocas.page(notes).save(tmp_path / "page.html")
        tab.goto((tmp_path / "page.html").as_uri())

    return show


def test_a_click_shows_the_sentence_and_the_reason(tab, show):
    show(FIRST, SECOND)
    tab.locator(".mark", has_text="scan").click()
    assert tab.locator("#sentence").text_content() == "🩺 Dr. Lee ordered a CT 😀 scan on 3/8."
    assert tab.locator(".chosen").text_content() == "a CT 😀 scan"
    assert tab.locator(".time").text_content() == "3/8"
    expect(tab.locator("#reason")).to_have_text('8 Mar 2021: within "3/8".')
    assert MARKUP in tab.locator("#note").text_content()
    expect(tab.locator("#bold")).to_have_count(0)

    tab.locator(".mention", has_text="Asthma").click()
    expect(tab.locator("#reason")).to_have_text("No date: on or before 16 Mar 2021.")
    tab.get_by_role("option", name="scan").click()
    tab.get_by_role("button", name="second").click()
    expect(tab.locator("#sentence")).to_have_text("CT 😀 scan on 2021-03-08.")


def test_filters(tab, show):
    show(FIRST)
    tab.get_by_role("checkbox", name="Problem").uncheck()
    expect(tab.locator(".row .text")).to_have_text(["a CT 😀 scan", "Colonoscopy"])
    tab.get_by_role("checkbox", name="Planned").uncheck()
    expect(tab.locator(".mark text")).to_have_text(["a CT 😀 scan"])
    tab.get_by_role("searchbox").fill("MRI")
    expect(tab.locator("#summary")).to_have_text("0 of 4 events from 1 note")


def test_a_month_is_a_range_that_zooms_and_moves(tab, show):
    show(FIRST)
    month = tab.locator(".range")
    expect(month).to_have_count(1)
    width = month.get_attribute("width")
    tab.locator("#chart").press("-")
    expect(month).not_to_have_attribute("width", width)
    assert float(month.get_attribute("width")) == pytest.approx(float(width) / 2)

    box, left = tab.locator("#chart").bounding_box(), month.get_attribute("x")
    tab.mouse.move(600, box["y"] + 5)
    tab.mouse.down()
    tab.mouse.move(650, box["y"] + 5)
    tab.mouse.up()
    expect(month).not_to_have_attribute("x", left)
    assert float(month.get_attribute("x")) == pytest.approx(float(left) + 50)


def test_thousands_of_events_by_keyboard(tab, show):
    days = [str(date(2020, 1, 1) + timedelta(n)) for n in range(300)]
    show(*(note(day, " ".join(f"[Assay {day} {n}|To @visit]." for n in range(10))) for day in days))
    expect(tab.locator("#summary")).to_have_text("3,000 events from 300 notes")
    assert tab.locator("body *:not(option)").count() < 1000
    drawn = tab.locator(".mark").count() + sum(map(int, tab.locator(".bubble text").all_text_contents()))
    assert drawn == 3000
    tab.locator("#list").press("End")
    tab.keyboard.press("ArrowUp")
    expect(tab.locator(".chosen")).to_have_text(f"Assay {days[-1]} 8")
    expect(tab.get_by_role("option", name="Assay", selected=True)).to_be_in_viewport()


def test_a_note_with_no_events_can_still_be_read(tab, show):
    show(note(None, "Feels well."))
    expect(tab.locator("#note")).to_have_text("Feels well.")
    expect(tab.locator("#list")).to_have_text("No events to show.")


def test_in_a_notebook(tab):
    tab.set_content(chronocas.page([FIRST, SECOND])._repr_html_())
    frame = tab.frame_locator("iframe")
    frame.get_by_role("option", name="Gout").click()
    expect(frame.locator("#sentence")).to_have_text("Gout in February.")


def test_the_index_leads_to_a_patient_and_back(tab, tmp_path):
    class Results:
        def by_patient(self):
            yield [on("2021-03-08", "CT|Tb", person="a/b #1?")]

    HTML.write_corpus(Results(), tmp_path)
    tab.goto((tmp_path / "html" / "index.html").as_uri())
    tab.get_by_role("link").click()
    expect(tab.locator("h1")).to_have_text("Patient a/b #1?")
    tab.get_by_role("link", name="All patients").click()
    expect(tab.locator("h1")).to_have_text("Patients")
