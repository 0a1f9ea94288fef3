import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    PHONE,
    click_mark,
    open_tab,
    plotted,
    set_setting,
    wait_until_measured,
)
from tests.games.casefiles.helpers import run_of
from workbench.games.casefiles.case.vocabulary import WINDOWS
from workbench.games.casefiles.play.wording import device_names

LAPTOP = {"width": 1280, "height": 800}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def spend(page, stage, move, number):
    verb, target, window = move
    if verb == "logs" and target >= len(stage.rooms):
        picked, action = device_names(stage)[target], "Door log"
    elif verb in ("logs", "search"):
        picked, action = f"Room: {stage.rooms[target].name}", "Search" if verb == "search" else "Motion log"
    else:
        picked, action = stage.people[target].name, verb.capitalize()
    press(page, picked)
    expect(page.locator(".desk b").first).to_contain_text(picked.removeprefix("Room: "))
    press(page, action if window < 0 else f"{action} {WINDOWS[window]}")
    expect(page.locator(f"article#e{number}")).to_be_visible()


def caught_out(**options):
    """The first case whose proof hears a lie and breaks it, with its verdict."""
    runs = (run_of(str(seed), household="old_bakery", liar="confident_lie", **options) for seed in range(50))
    return next((run, end) for run in runs if len((end := run.played_by("solver").view.verdict).cited) == 2)


def check_fit(page, viewport):
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert page.locator(".board .entry").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
    if viewport == PHONE:
        assert min(door.bounding_box()["width"] for door in page.locator(".door").all()) >= 44
    else:
        page.evaluate("scrollTo(0, 0)")
        for name in page.locator(".board [data-act=person]").all():
            expect(name).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("shape", "viewport"), [("classic", LAPTOP), ("collusion", PHONE)])
def test_a_liar_is_caught_by_clicking(visit, shape, viewport):
    run, verdict = caught_out(shape=shape)
    query = f"seed={run.deal.seed}&shape={shape}&household=old_bakery&liar=confident_lie"
    page = visit(f"/casefiles?{query}", viewport)
    for number, move in enumerate(run.puzzle.case.proof, start=1):
        spend(page, run.view.stage, move, number)
    check_fit(page, viewport)
    (account, breaker), deed = verdict.cited, verdict.deed
    press(page, WINDOWS[deed.when])
    expect(page.locator(".leaf h4").first).to_have_text(f"About {WINDOWS[deed.when]}")
    press(page, f"Compare {account}")
    press(page, f"Compare {breaker}")
    expect(page.locator("article.remark .pair .stamp")).to_have_text([account, breaker])
    expect(page.locator(".board .entry.clash").first).to_be_visible()
    open_tab(page, "Accuse")
    for part, value in (word.split("=") for word in run.played_by("solver").moves[-1].split()[1:]):
        if part == "who":
            for name in value.split("+"):
                page.locator(f"input[name=who][value={name}]").check()
        else:
            page.locator(f".accusation select[name={part}]").select_option(value)
    press(page, "Make the accusation")
    anyway = page.get_by_role("button", name="Accuse anyway")
    expect(anyway.or_(page.locator("#verdict"))).to_be_visible()
    if anyway.is_visible():
        anyway.click()
    expect(page.locator("#verdict")).to_contain_text("Case solved")
    expect(page.locator("#lie")).to_contain_text(verdict.lie)
    expect(page.locator(".board .lie .entry.own").first).to_contain_text(
        run.view.stage.rooms[deed.cover].name
    )
    expect(page.locator(".plan .room.cover")).to_contain_text(run.view.stage.rooms[deed.cover].name)
    check_fit(page, viewport)


def test_a_household_is_edited_and_a_bad_door_refused(visit):
    page = visit("/casefiles?tab=content")
    open_tab(page, "Households")
    press(page, "Door between hall and porch")
    expect(page.get_by_role("alert")).to_contain_text("No doors lead")
    press(page, "Door between study and porch")
    expect(page.get_by_role("button", name="Door between study and porch")).to_have_text("1")
    press(page, "Play a case here")
    expect(page.get_by_role("button", name="porch–study door")).to_be_visible()


def test_a_theme_is_made_on_its_desk_and_played(visit):
    page = visit("/casefiles?tab=content")
    open_tab(page, "Theme maker")
    page.get_by_label("New theme's name").fill("Storm <b>")
    press(page, "Add a theme")
    expect(page.locator("#preview")).to_contain_text("storm_b")
    page.get_by_role("checkbox", name="noise").check()
    expect(page.locator("#preview")).to_contain_text("noise hides every sound")
    for rooms, said in (("9", page.get_by_role("alert")), ("1", page.locator("#preview"))):
        page.get_by_label("Strength of dark").fill(rooms)
        page.keyboard.press("Tab")
        expect(said).to_contain_text("“Dark”" if rooms == "9" else "flashlight")
    page.get_by_label("Noise: its rule").fill("Thunder hides some sounds.")
    page.keyboard.press("Tab")
    expect(page.locator("#preview")).to_contain_text("Thunder")
    press(page, "Play a case with it")
    expect(page.locator(".koa").first).to_contain_text(
        "Thunder hides some sounds. You will need a flashlight"
    )
    open_tab(page, "Rules")
    expect(page.locator(".rules h3").first).to_have_text("Tonight: Storm <b>")


def test_the_worst_hard_case_is_opened_from_its_bar(visit):
    page = visit("/casefiles?seed=1&difficulty=hard&tab=tune&samples=60")
    wait_until_measured(page)
    assert any("Coverage" in tip and "Hard over Medium" in tip for tip in plotted(page, "Why does a harder"))
    click_mark(page, "How many actions does", "Hard")
    worst = max(
        (run_of("1", number, difficulty="hard") for number in range(1, 61)),
        key=lambda run: (len(run.puzzle.case.proof), run.puzzle.case.attempts),
    )
    first = page.get_by_role("button", name=re.compile(r"Hard case \d+:")).first
    expect(first).to_contain_text(f"case {worst.deal.number}:")
    first.click()
    expect(page.locator(".koa h2")).to_contain_text(worst.view.stage.incident.item)


def test_classic_alone_under_rotation_is_explained_in_the_page(visit):
    page = visit("/casefiles?difficulty=easy&tab=tune&samples=60")
    for shape in ("reverse", "constraint"):
        set_setting(page, f"casefiles.difficulties.easy.shape.{shape}", 0)
    expect(page.get_by_text("is 100% classic, but rotation").first).to_be_visible()
