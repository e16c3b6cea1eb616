import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from checkedplay import InputError
from checkedplay.files import keeping, read_text, write_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "a").write_bytes(f"böok{newline}€".encode(encoding))
    assert read_text(tmp_path / "a", limit=100) == "böok\n€"


@settings(max_examples=50)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), min_size=1))
@example("©")
@example("€")
@example("\x1aÅsa")
@example("# coding: cp1252\nū")
def test_unicode_is_never_taken_for_anything_else(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "unicode.txt"
    marked = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
    for data in [text.encode(), *(f"\ufeff{text}".encode(encoding) for encoding in marked)]:
        path.write_bytes(data)
        assert read_text(path, limit=10_000) == text


@pytest.mark.parametrize("form", ["{}", "{}a", "Ren{},1"])
def test_one_accent_is_enough_for_windows_1252(tmp_path, form):
    for letter in bytes(range(128, 256)).decode("cp1252", "ignore"):
        (tmp_path / "a").write_bytes(form.format(letter).encode("cp1252"))
        assert read_text(tmp_path / "a", limit=10) == form.format(letter)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x" * 11, "limit of 10 bytes"),
        (b"PK\3\4\0", "not a text file"),
        (b"\x89PNG\x81\0", "not a text file"),
        ("cut".encode("utf-16")[:-1], "not a text file"),
        (None, "cannot be read"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, content, message):
    if content:
        (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "a", limit=10)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "a").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        write_text(tmp_path / "a", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_an_empty_file_is_empty_text(tmp_path):
    (tmp_path / "a").touch()
    assert read_text(tmp_path / "a", limit=10) == ""


def test_a_git_lfs_pointer_is_named(tmp_path):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 4410\n"
    write_text(tmp_path / "a", pointer)
    with pytest.raises(InputError, match="Git LFS pointer"):
        read_text(tmp_path / "a", limit=1000)


def test_writing_goes_through_a_link_and_keeps_the_mode(tmp_path):
    real, link = tmp_path / "elsewhere" / "real", tmp_path / "link"
    link.symlink_to(real)
    write_text(link, "first")
    real.chmod(0o750)
    write_text(link, "second")
    assert (link.is_symlink(), real.read_text()) == (True, "second")
    assert real.stat().st_mode & 0o777 == 0o750


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_every_earlier_version_is_kept_once(tmp_path, capsys):
    for text in ["one", "two", "two", "three"]:
        with keeping(tmp_path / "a.csv"):
            write_text(tmp_path / "a.csv", text)
    assert contents(tmp_path) == {"a.csv": "three", "a.csv.1.bak": "one", "a.csv.2.bak": "two"}
    assert capsys.readouterr().err.count("is kept as") == 2


def test_no_copy_is_left_if_told_to_replace_or_if_nothing_was_written(tmp_path):
    write_text(tmp_path / "a", "one")
    with keeping(tmp_path / "a", replace=True):
        write_text(tmp_path / "a", "two")
    with pytest.raises(KeyboardInterrupt), keeping(tmp_path / "a"):
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"a": "two"}


@pytest.mark.parametrize("name", ["folder", "file/a", "pipe", "x" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_the_work(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="cannot be written"), keeping(tmp_path / name):
        pytest.fail("the work began")
