from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE, Server, plotted, wait_until_measured
from tests.ui.default_game.games import CLIMB, HUNT, write


def test_a_one_file_game_is_played_by_keyboard_on_a_phone_and_tuned(tmp_path, visitor):
    write(tmp_path / "design", "climb", CLIMB.replace("setting(4", "setting(3"))
    write(tmp_path / "design", "hunt", HUNT)
    with Server(tmp_path, "--design", tmp_path / "design", "--workers", 1) as server:
        page = visitor(PHONE)
        page.goto(f"{server.url}/climb")
        logged, step = page.locator(".log li[id]"), page.get_by_role("button", name="Step")
        expect(page.locator(".surface:focus .any-game")).to_be_visible()
        page.keyboard.press("s")
        expect(logged).to_have_count(1)
        step.dblclick()
        expect(logged).to_have_count(2)
        expect(step).to_be_focused()
        page.get_by_role("button", name="Undo move").click()
        expect(logged).to_have_count(1)
        step.press("s")
        expect(logged).to_have_count(2)
        step.press("Enter")
        expect(page.locator("#ending")).to_contain_text("You won.")

        page.goto(f"{server.url}/hunt")
        expect(page.locator(".surface:focus .any-game")).to_be_visible()
        page.keyboard.type("42\n")
        expect(logged).to_contain_text("Dig 42")
        expect(page.get_by_label("Type a move")).to_have_value("")
        last = page.get_by_role("button", name="Dig 100").bounding_box()
        assert last["width"] >= 24
        assert last["x"] + last["width"] <= PHONE["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        page.set_viewport_size(DESKTOP)
        page.goto(f"{server.url}/climb?tab=tune&samples=2")
        wait_until_measured(page)
        assert any("Perfect play" in tip for tip in plotted(page, "Who wins"))
    assert "Traceback" not in server.log
