import re

from playwright.sync_api import expect

import workbench as wb
from tests.browser.harness import (
    PHONE,
    click_mark,
    find_setting,
    open_tab,
    open_tools,
    plotted,
    set_setting,
    wait_for,
)
from tests.games.testimony.hands import SHIPPED
from workbench.games.testimony.game import Testimony
from workbench.games.testimony.solver.compiled.layout import LOST_SCRUTINY
from workbench.games.testimony.solver.solver import line_to, solve

MARGINS = "margin comfortable"


def dealt(seed="tests", number=1, **options):
    return Testimony(SHIPPED).puzzle(Testimony(SHIPPED).deal_for(seed, number, **options)).hand


def play_line(page, hand, line):
    for turn, cards in enumerate(line, start=1):
        for card in hand.cards_in(cards):
            page.locator(f'[data-card="{card.id}"]').click()
        expect(page.locator(".hand [aria-pressed=true]")).to_have_count(cards.bit_count())
        page.get_by_role("button", name="Submit").click()
        expect(page.locator("#turns b")).to_have_text(str(hand.turns - turn))


def test_a_hand_is_won_by_keyboard_after_a_blocked_pick(visit):
    page = visit("/testimony?hand=first_night")
    page.locator("[data-card=palm]").click()
    page.keyboard.press("6")
    expect(page.locator("#preview")).to_contain_text("only 5 minutes apart")
    expect(page.get_by_role("button", name="Submit")).to_be_disabled()
    for key in "623":
        page.keyboard.press(key)
    expect(page.locator("#preview")).to_contain_text("43 damage, +1 scrutiny")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Grade S")).to_be_visible()
    open_tools(page)
    page.get_by_role("button", name="X-ray").click()
    expect(page.locator(".checks .chip.good")).to_have_count(7)


def test_a_hand_is_lost_by_scrutiny_at_phone_width(visit):
    hand = dealt(type="scrutiny")
    nodes = solve(SHIPPED, hand).nodes
    page = visit("/testimony?seed=tests&type=scrutiny", PHONE)
    expect(page.locator(".hand")).to_be_visible()
    expect(page.locator(".gaps")).to_be_hidden()
    page.get_by_role("button", name="Contradictions").click()
    expect(page.locator(".gaps")).to_be_in_viewport()
    play_line(page, hand, line_to(nodes, nodes["status"].tolist().index(LOST_SCRUTINY)))
    expect(page.locator(".speech")).to_contain_text(
        "Your story fell apart under scrutiny. Too many inconsistencies. Access denied."
    )
    expect(page.locator("#how-far")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_bar_of_the_margin_plot_opens_a_hand_to_win(visit):
    page = visit("/testimony?tab=tune&samples=100")
    margins = wb.load().simulate("testimony", count=100)["margin"]
    assert (margins.min(), margins.max()) == (10, 15)
    wait_for(lambda: len(plotted(page, MARGINS)) == margins.nunique())
    click_mark(page, MARGINS, "14\n")
    page.locator("button.deal").first.click()
    expect(page.locator(".hand")).to_be_visible()
    open_tools(page)
    hand = dealt(seed="1", number=int(page.locator("input[name=number]:visible").input_value()))
    solution = solve(SHIPPED, hand)
    assert solution.margin == 14
    play_line(page, hand, solution.best_line)
    expect(page.get_by_role("heading", name="Access granted")).to_be_visible()

    expect(page).to_have_url(re.compile("moves="))
    page.go_back()
    expect(page.locator("button.deal").first).to_be_in_viewport()
    page.go_forward()
    expect(page.get_by_role("heading", name="Access granted")).to_be_visible()
    page.go_back()
    set_setting(page, "testimony.fairness.margin_high", 11)
    wait_for(lambda: len(plotted(page, MARGINS)) == 2)


def test_a_hand_is_rewritten_mended_and_played(visit):
    page = visit("/testimony?tab=content")
    power, trap = page.locator('[name="cards.5.power"]'), page.locator("[data-check=trap]")
    power.fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("Must be a whole number")
    power.fill("9")
    expect(trap).to_contain_text("from 9 to 12")
    trap.get_by_role("button", name="Apply").click()
    expect(power).to_have_value("12")
    page.locator('[name="cards.0.name"]').fill("<b>x</b>")
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("[data-card=palm]")).to_contain_text("<b>x</b>")
    expect(page.locator("[data-card=order] .power")).to_have_text("12")

    open_tab(page, "Content")
    open_tab(page, "Deck")
    page.get_by_role("button", name="Play a hand with row 6", exact=True).click()
    expect(page.locator(f"[data-card={SHIPPED.deck[5].id}]")).to_be_visible()


def test_an_effect_is_written_mended_played_and_measured(visit):
    page = visit("/testimony?tab=content&samples=100")
    open_tab(page, "Deck")
    cell = page.get_by_label("effect, row 6", exact=True)
    cell.fill("if alone: pwoer +7")
    expect(page.locator("#guide-effect")).to_contain_text("per earlier VERIFIED card")
    expect(page.locator("#frame .is-error")).to_contain_text('"pwoer" is not understood')
    cell.fill("if alone: power +7")
    cell.press("Enter")
    expect(page.locator(".read-as")).to_contain_text("no other card")
    expect(page.locator("#status")).to_contain_text("in the design")
    page.get_by_role("button", name="Play a hand with row 6", exact=True).click()
    card = page.locator(f"[data-card={SHIPPED.deck[5].id}]")
    expect(card.locator(".effect")).to_have_text("if alone: power +7")
    card.click()
    expect(page.locator("#preview .effect")).to_contain_text("power +7")

    open_tab(page, "Tune")
    path = "testimony.difficulties.normal.effect"
    find_setting(page, path)
    setting = page.locator(f'[data-path="{path}"]:visible')
    setting.locator("input").fill("AURA raises 2 counters")
    setting.locator("input").press("Enter")
    wait_for(lambda: any("AURA raises 2 counters" in tip for tip in plotted(page, "each effect do")))
