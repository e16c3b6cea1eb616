"""Where a site is served, and where it says that its repository is."""

import threading
from http.client import HTTPConnection

import pytest

from checkedplay import InputError
from checkedplay.publish.book.layout import Book
from checkedplay.publish.site.downloads import Repository, licences
from checkedplay.publish.site.server import Draft, local_server


@pytest.mark.parametrize("draft", [False, True])
def test_a_server_answers_only_to_its_own_name_and_prints_nothing(tmp_path, capsys, draft):
    (tmp_path / "index.html").write_text("<body></body>", encoding="utf-8")
    with (pages := Draft(tmp_path)).changing():
        server = pages.server(0) if draft else local_server(tmp_path)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def status(path, host="127.0.0.1"):
        connection = HTTPConnection("127.0.0.1", server.server_port)
        connection.request("GET", path, headers={"Host": f"{host}:{server.server_port}"})
        return connection.getresponse().status

    with server:
        assert [status("/", host) for host in ("127.0.0.1", "localhost", "a.example")] == [
            200,
            200,
            421,
        ]
        for path in (
            "/a%00b",
            "/a%00b.html",
            "/%ed%a0%80",
            f"/{'a' * 5000}",
            f"/{'a' * 5000}.html",
        ):
            assert status(path) == 404
        server.shutdown()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["MathJax", "Apache License", "pydata-sphinx-theme", "DejaVu"])
def test_the_site_carries_the_licences_of_what_it_bundles(name):
    assert name in licences()


def test_the_repository_comes_from_the_settings_or_else_the_workflow(tmp_path, monkeypatch):
    def configured(text):
        (tmp_path / "_config.yml").write_text(text, encoding="utf-8")
        return Repository.of(book)

    book = Book(tmp_path)
    for name in ("REPOSITORY", "BASE_REF"):
        monkeypatch.delenv(f"GITHUB_{name}", raising=False)
    assert configured("title: A") is None
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "a/b")
    monkeypatch.setenv("GITHUB_REF_NAME", "trunk")
    assert configured("title: A").on_colab("n.ipynb").endswith("/github/a/b/blob/trunk/n.ipynb")
    assert not configured("title: A").on_binder("n.ipynb")  # nothing says what to install

    (tmp_path / "binder").mkdir()
    elsewhere = configured("repository: {url: 'https://example.org/c/d/'}")
    assert "/git/https%3A%2F%2Fexample.org%2Fc%2Fd/main?" in elsewhere.on_binder("n.ipynb")
    assert not elsewhere.on_colab("n.ipynb")
    for wrong in ("git@example.org:c/d", "https://me:secret@example.org/c/d", 7):
        with pytest.raises(InputError, match=r"_config\.yml: repository\.url"):
            configured(f"repository: {{url: '{wrong}'}}")
