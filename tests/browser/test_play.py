"""Play as a newcomer meets it: the fold, the tutorial, the endings, the keys, and a page that holds still."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, DIALS, PHONE, find_setting, open_tab, open_tools
from workbench.design.loading import shipped
from workbench.engine.registry import game_named
from workbench.engine.runs import Run

SMALL_LAPTOP = {"width": 1280, "height": 720}
SCREENS = {"riddles": ".kitchen", "casefiles": ".case", "testimony": ".felt"}

# Text that its own box or an enclosing one cuts off, or that lies beyond the window's side.
_CLIPPED = """(elements) => elements.filter((element) => {
  if (!element.checkVisibility({visibilityProperty: true}) || element.closest("svg")) return false;
  const style = getComputedStyle(element);
  if (style.clipPath !== "none") return false; // for screen readers alone
  if (element.matches("select")) {
    const copy = element.cloneNode();
    copy.append(element.selectedOptions[0].cloneNode(true));
    copy.style = `position: fixed; width: auto; max-width: none; padding: ${style.padding}`;
    element.after(copy);
    const needed = copy.offsetWidth;
    copy.remove();
    return needed > element.offsetWidth + 1;
  }
  const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
  return texts.some((text) => {
    const range = new Range();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    for (let box = element; box; box = box.parentElement) {
      const {overflowX} = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (overflowX === "auto") return false;
      const confines = overflowX !== "visible" || box.matches(".btn, .slot, .masthead");
      const beyond = Math.max(edge.left - ink.left, ink.right - edge.right, ink.bottom - edge.bottom - 2);
      if (confines && beyond > 1) return true;
    }
    return ink.left < 0 || ink.right > document.documentElement.clientWidth;
  });
}).map((element) => (element.selectedOptions?.[0] ?? element).textContent.trim())"""


def clipped(page):
    return page.locator(".surface *").evaluate_all(_CLIPPED)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def places(page, *selectors):
    """Where each lies in the window."""
    return [[each.bounding_box() for each in page.locator(selector).all()] for selector in selectors]


def nearly_won(name, number=1, **options):
    """An address that is one move short of a win, and that move."""
    game = game_named(name)(shipped(name))
    deal = game.deal_for("1", number, **options)
    *moves, last = game.solution(Run.start(game, deal).puzzle, deal)
    return f"/{name}?" + urlencode({"n": number, "moves": ";".join(moves), **options}), last


def submit(page, move):
    for card in move.split("+"):
        page.locator(f'[data-card="{card}"]').click()
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(len(move.split("+")))
    button(page, re.compile("^Submit")).click()


def test_the_tools_stay_folded_until_wanted_and_a_game_that_was_left_can_be_taken_up_again(visit):
    page = visit("/casefiles?seed=007")
    expect(page.locator(".case")).to_be_visible()
    expect(page.locator(".toolbar :is(input, select):visible")).to_have_count(0)
    expect(page.locator(".toolbar .seed")).to_have_text("Seed 007")
    page.locator(".board [data-act=person]").first.click()
    button(page, "Whereabouts").click()
    evidence = page.locator("article#e1").inner_text()
    before = places(page, ".buttons .btn")

    button(page, "Next case").dblclick()
    expect(page.locator(".bar .what")).to_contain_text("Case 3")
    expect(page.locator("article#e1")).to_have_count(0)
    assert places(page, ".buttons .btn") == before
    button(page, "Go back to it").click()
    expect(page.locator("article#e1")).to_have_text(evidence, use_inner_text=True)

    button(page, "No thanks").click()
    open_tools(page)
    page.reload()
    expect(page.locator(".case")).to_be_visible()
    expect(page.get_by_label("Number")).to_be_visible()
    expect(button(page, "Start the tutorial")).to_be_hidden()
    button(page, "Tools").click()
    page.reload()
    expect(button(page, "Tools")).to_have_attribute("aria-expanded", "false")


def test_a_newcomer_is_offered_the_tutorial_and_cheered_at_its_end(server, visit):
    page = visit("/testimony")
    picked = page.locator(".hand [aria-pressed=true]")
    for name, shown in (("Start the tutorial", "Lesson 1 of"), ("Next lesson", "Lesson 2 of")):
        button(page, name).dblclick()
        expect(page.locator(".bar .what")).to_contain_text(shown)
        expect(page.locator(".surface:focus .voice h2")).to_contain_text(shown[:-3])
        page.keyboard.press("1")
        expect(picked).to_have_count(1)
        picked.click()  # or it would still be picked when the lesson is played, below
        expect(picked).to_have_count(0)

    lessons = len(shipped("testimony").tutorial)
    address, last = nearly_won("testimony", lessons, tutorial="on")
    page.goto(server.url + address)
    submit(page, last)
    expect(page.locator(".confetti")).to_be_attached()
    skipped = page.get_by_role("dialog", name="Last lesson won")
    expect(skipped.get_by_role("listitem")).to_have_class([""] * (lessons - 1) + ["won"])
    button(page, "Play lesson 2").click()
    expect(page.locator(".bar .what")).to_contain_text("Lesson 2 of")
    for lesson in range(1, lessons):
        expect(page.get_by_role("dialog")).to_have_count(0)
        address, last = nearly_won("testimony", lesson, tutorial="on")
        page.goto(server.url + address)
        submit(page, last)
        expect(page.locator(".confetti")).to_be_attached()
    expect(page.get_by_role("dialog", name="Tutorial complete").locator("li.won")).to_have_count(lessons)
    page.keyboard.press("Enter")
    expect(page.locator(".bar .what")).to_contain_text(f"Hand {lessons + 1}")
    expect(page.locator(".surface:focus .hand")).to_be_visible()
    expect(button(page, "Start the tutorial")).to_be_hidden()
    expect(page.locator(".confetti")).to_have_count(0)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_boss_makes_an_entrance_unless_motion_is_reduced(server, visitor, motion):
    page = visitor()
    page.emulate_media(reduced_motion=motion)
    page.goto(server.url + nearly_won("riddles", level="3")[0])
    expect(page.locator(".surface:focus .kitchen")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Boss fight reached")).to_be_attached()
    assert page.locator(".confetti").count() == (motion != "reduce")
    expect(page.locator(".boss")).to_have_css("animation-name", "none" if motion == "reduce" else "loom")
    expect(page.locator(".boss")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("name", SCREENS)
def test_nothing_is_clipped(server, visit, name):
    page = visit(f"/{name}")
    open_tools(page)
    address, last = nearly_won(name)
    for path, shown in ((address, SCREENS[name]), (f"{address}%3B{urlencode({'': last})[1:]}", "[data-won]")):
        page.goto(server.url + path)
        expect(page.locator(shown)).to_be_visible()
        page.emulate_media(reduced_motion="reduce")
        for viewport in (SMALL_LAPTOP, DESKTOP, PHONE):
            page.set_viewport_size(viewport)
            assert clipped(page) == [], viewport

    page.locator("#tools select").first.evaluate("(select) => (select.style.width = '40px')")
    page.locator(".seed").evaluate("(seed) => (seed.style.width = '20px')")
    assert len(clipped(page)) == 3, "The check must see both faults, the seed's two words and the choice"


@pytest.mark.parametrize("viewport", [SMALL_LAPTOP, DESKTOP, PHONE])
def test_the_top_bar_and_its_notices_move_nothing(visit, viewport):
    page = visit(f"/testimony?{DIALS}&set=testimony.rules.contested_percent=40", viewport)
    expect(page.locator("#aside")).to_be_visible()
    button(page, "History").click()
    expect(page.locator(".history")).to_be_visible()
    field = find_setting(page, "testimony.difficulties.normal.resistance")
    field.click()
    page.evaluate("(y) => scrollTo(0, y)", 200 if viewport == PHONE else 0)  # part of the drawer is above
    still = (".masthead :is(a, button)", ".drawer", "input.number:visible")
    before = places(page, *still)
    for step, value in enumerate(("36", "37"), 1):
        field.fill(value)
        field.press("Enter")
        expect(page.locator(f"#step-{step}")).to_be_attached()
        assert places(page, *still) == before
    expect(page.locator("#aside")).to_have_count(0)
    assert not [text for text in clipped(page) if "Resistance" in text]

    button(page, "History").click()
    open_tab(page, "Play")
    card = page.locator("[data-card]").first
    card.click()
    button(page, re.compile("^Submit")).click()
    expect(card).to_be_disabled()
    page.emulate_media(reduced_motion="reduce")
    button(page, "Undo edit").hover()
    still = (".masthead :is(a, button)", ".buttons .btn", ".felt")
    before = places(page, *still)
    button(page, "Undo edit").click()
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    expect(button(page, "Deal again with my design")).to_be_visible()
    assert places(page, *still) == before
    assert clipped(page) == []
