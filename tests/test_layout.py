"""import-linter holds the direction between folders. This holds what it cannot."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp


def test_no_two_modules_import_each_other_on_loading():
    graph = grimp.build_graph("workbench", cache_dir=None, exclude_type_checking_imports=True)

    def on_loading(module):
        for other in graph.find_modules_directly_imported_by(module):
            uses = graph.get_import_details(importer=module, imported=other)
            if any(top_lines[module][use["line_number"] - 1] for use in uses):
                yield other

    top_lines = {name: [line[:1] != " " for line in _source(name).splitlines()] for name in graph.modules}
    order = TopologicalSorter({module: list(on_loading(module)) for module in graph.modules}).static_order()
    assert len(list(order)) == len(graph.modules) > 100


def test_no_test_waits_a_fixed_time():
    """Ruff bans the sleeps, but cannot see a method or a script."""
    waits = re.compile(r"\.wait_for_timeout\(|setTimeout\(|\bdelay=\d")
    files = Path(__file__).parent.rglob("*.py")
    assert [path.name for path in files if waits.search(path.read_text(encoding="utf-8"))] == []


def _source(module):
    path = Path(__file__).parents[1].joinpath(*module.split("."))
    file = path.with_suffix(".py")  # An older checkout may have left a folder of the same name.
    return (file if file.exists() else path / "__init__.py").read_text(encoding="utf-8")
