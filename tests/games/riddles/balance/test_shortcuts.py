import workbench as wb


def findings(*texts):
    design = wb.load()
    design["riddles.bank"] = [{"id": f"r{n}", "level": 2, "text": text} for n, text in enumerate(texts)]
    return {found.probe.name: found for found in design.shortcuts("riddles", count=20).loopholes}


def test_it_finds_skimmed_unread_and_reworded_riddles():
    found = findings("2 tomato, no pepper", "1 cheese, 1 tomato", "1 tomato and 1 cheese", "3 egg")
    assert {name: each.estimate.value for name, each in found.items() if each.is_exact} == {
        "best": 0.5,
        "skimmed": 0.25,
        "unread": 0.5,
        "reworded": 0.25,
    }
    assert found["skimmed"].deals[0].options["riddle"] == "r0"
    assert [found[name].verdict for name in ("unread", "reworded")] == ["fail", "fail"]


def test_the_shipped_bank_keeps_to_its_ceilings():
    assert [check.verdict for check in wb.load().shortcuts("riddles", count=20).checks()] == ["pass"] * 3
