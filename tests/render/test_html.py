"""The reports in a real browser."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from tests.render import samples
from verifier import results as r
from verifier.render import html

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
EVERY_KIND = [samples.DIFF, samples.CHECK, r.AskResult((samples.ANSWER,)), samples.ODDS]

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result's report. The test fails if the page logs an error or asks for another file."""
    pages, complaints = [], []

    def open_report(result, **options):
        file = tmp_path / f"{len(pages)}.html"
        file.write_text(html.render(result), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or complaints.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert complaints == []


def names(page):
    return page.locator(".entry:not([hidden]) h2").all_text_contents()


def test_a_changed_card_shows_its_words_both_runs_and_both_graphs(visit):
    card = visit(samples.DIFF).locator('[data-kind="differs"]')
    assert card.locator(".verdict code").inner_text() == "you.coins <= 1"
    assert card.locator("del, ins").all_text_contents() == ["Then gain", "Gain"]
    endings = [text.strip() for text in card.locator(".ending").all_text_contents()]
    assert endings == ["Nothing has changed.", "you.coins 1 → 4"]
    assert card.locator("svg .removed, svg .added").all_text_contents() == ["- then", "+ order"]


def test_filter_and_search_work_together(visit):
    page = visit(samples.DIFF)
    everything = ["Toll 007", "No free coins", "Riddle", "Ferry", "Éclair", "Stone"]
    assert names(page) == everything
    page.click(".tile[value=differs]")
    page.click(".tile[value=equivalent]")
    assert names(page) == ["Toll 007", "Éclair"]
    page.fill("input", "ECLA")
    assert names(page) == ["Éclair"]
    assert page.inner_text("output") == "Showing 1 of 6."
    page.fill("input", "")
    page.click(".tile[value=differs]")
    page.click(".tile[value=equivalent]")
    assert names(page) == everything


def test_a_finding_underlines_its_words(visit):
    finding = visit(samples.CHECK).locator('[data-kind="error"]')
    assert finding.locator("mark").text_content() == "Then gain 3 coins."
    assert finding.locator("svg .effect").count() == 2


def test_an_answer_shows_the_card_its_run_and_its_graph(visit):
    page = visit(r.AskResult((samples.ANSWER,)))
    assert page.text_content("blockquote") == "Pay 2 coins. Then gain 3 coins."
    assert page.text_content(".steps .reason") == "you have too few coins O1"
    assert page.locator("svg .effect").count() == 2


@pytest.mark.parametrize("result", samples.hostile_for(html), ids=samples.kind_of)
def test_hostile_text_stays_text_even_without_the_security_policy(visit, result):
    page = visit(result, bypass_csp=True, viewport={"width": 360, "height": 700})
    assert page.evaluate("window.hit") is None
    assert page.locator("script, img, a").count() == 1
    shown = page.locator("header, main").all_text_contents()
    assert "<script>window.hit=1</script>" in "".join(shown)
    assert not set("".join(shown)) & set(samples.ACTING)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("result", EVERY_KIND, ids=samples.kind_of)
def test_a_phone_never_scrolls_sideways(visit, result):
    page = visit(result, viewport={"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_dark_theme_is_for_screens_alone(visit):
    page = visit(samples.DIFF, color_scheme="dark")
    ink = "['body', 'svg'].map(part => getComputedStyle(document.querySelector(part)).color)"
    assert page.evaluate(ink) == ["rgb(228, 232, 238)"] * 2
    page.emulate_media(media="print")
    assert page.evaluate(ink) == ["rgb(31, 38, 48)"] * 2


def test_printing_opens_every_entry_and_closes_it_again(visit):
    page = visit(samples.DIFF)
    page.click(".tools button")
    page.evaluate(
        "addEventListener('beforeprint', () => window.shut = document.querySelector('details:not([open])'))"
    )
    page.pdf()
    assert page.evaluate("window.shut === null")
    assert page.locator("details[open]").count() == 0


def test_it_reads_without_scripts(visit):
    page = visit(samples.DIFF, java_script_enabled=False)
    assert page.locator('[data-kind="differs"] blockquote').is_visible()
    assert not page.locator(".tools").is_visible()


def test_labels_fit_their_boxes_and_their_picture(visit):
    card = replace(samples.DIFFERS, new_graphs=(samples.graph("order", "WHOM DO WE MOW DOWN, 40000 women?"),))
    page = visit(replace(samples.DIFF, cards=(card,), broken_rulings=()))
    spare = page.evaluate(
        "[...document.querySelectorAll('svg rect ~ text')]"
        ".map(text => text.parentNode.firstChild.getBBox().width - text.getBBox().width)"
    )
    assert min(spare) > 0
    assert page.evaluate(
        "[...document.querySelectorAll('svg')].every(svg => { const drawn = svg.getBBox();"
        " return drawn.x >= 0 && drawn.x + drawn.width <= svg.viewBox.baseVal.width })"
    )


def test_a_long_report_starts_closed_and_can_be_searched(visit):
    cards = tuple(replace(samples.DIFFERS, name=f"Card {n}", code=None) for n in range(2000))
    page = visit(replace(samples.DIFF, cards=cards))
    assert page.evaluate("document.querySelectorAll('details[open]').length") == 0
    page.fill("input", "card 1999")
    assert names(page) == ["Card 1999"]


def test_odds_are_shaded_by_their_size(visit):
    cells = visit(samples.ODDS).locator("td")
    assert cells.all_text_contents() == ["0% 0", "25.0% to 75.0% 1/4 to 3/4", "100% 1", "unknown"]
    shares = cells.evaluate_all("cells => cells.map(cell => cell.style.getPropertyValue('--share'))")
    assert shares == ["0%", "50%", "100%", ""]
