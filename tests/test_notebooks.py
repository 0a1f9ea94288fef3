from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
AFTERWARDS = {
    "own_game": """
import requests  # It asks as a browser does, which urllib does not, and so needs no password here.
assert "<title>Trawl" in requests.get(address + "trawl").text
server.terminate()
server.wait()

class Trawl(Trawl):
    def result(self, state): return wb.won(score=self.quota)

assert set(design.simulate("trawl", count=4, workers=2)["random_score"]) == {10}
"""
}


@pytest.mark.parametrize("name", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_a_notebook_is_stored_clean_and_runs(name, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    notebook.cells += [nbformat.v4.new_code_cell(AFTERWARDS.get(name, ""))]
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("application/vnd.holoviews_exec.v0+json" in output.get("data", ()) for output in outputs)
