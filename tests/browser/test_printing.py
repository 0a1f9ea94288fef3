import io

import pytest
from pypdf import PdfReader

import workbench as wb

POINTS_A_PIXEL = 0.75


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("paper", "font"), [("A4", None), ("Letter", "DejaVu Sans")])
def test_a_printed_case_has_all_its_evidence_at_full_size(visitor, tmp_path, paper, font):
    case = wb.load().generate("casefiles", difficulty="hard")
    case.print_to(tmp_path / "case.html")
    page = visitor()
    page.goto((tmp_path / "case.html").as_uri())
    if font:  # What some machines fall back on. It would join the "ffi" of "traffic" into one letter.
        page.add_style_tag(content=f':root {{ --sans: "{font}" }}')
    text, scales, overhangs = "", set(), []
    for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages:

        def measure(words, frame, line, *_, width=sheet.mediabox.width):
            if words.strip():
                scales.add(round(frame[0], 2))
                overhangs.append(frame[0] * line[4] + frame[4] - width)

        text += sheet.extract_text(visitor_text=measure)
    assert POINTS_A_PIXEL in scales
    assert max(overhangs) < 0
    assert [line for line in case.data["evidence"].values() if squeezed(line) not in squeezed(text)] == []
