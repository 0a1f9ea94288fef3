import pytest

from workbench.design.text.text_files import decode, plain, read_bytes
from workbench.engine.errors import InputError

WESTERN = ["café", "Größe über alles", "l’été — “déjà”…", "¿Año? ação", "½ cup of crème fraîche at 20°, £3"]


@pytest.mark.parametrize("text", WESTERN)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_unicode_and_windows_text(text, encoding):
    assert decode(f"id,text\n{text}".encode(encoding)) == f"id,text\n{text}"


@pytest.mark.parametrize("text", ["café au lait", *WESTERN[1:4]])
def test_text_from_excel_on_a_mac(text):
    assert decode(text.encode("mac_roman")) == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("Загадка дня", "cp1251"), ("なぞなぞ", "cp932"), ("厨房谜语", "gbk")]
)
def test_other_scripts_are_never_garbled(text, encoding):
    assert decode(f"id\n{text}".encode(encoding)) == f"id\n{text}"


def test_a_file_in_two_encodings_is_refused():
    with pytest.raises(InputError, match=r"a\.csv .*unknown encoding.*line 2"):
        decode("id\ncafé and ".encode() + "café".encode("cp1252"), "a.csv")


def test_text_that_looks_the_same_is_the_same():
    assert plain("cafe\u0301\xa0a\u200bu\r\nlait 👩\u200d💻") == "café au\nlait 👩\u200d💻"


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.csv"):
        read_bytes(tmp_path / "absent.csv")
