import html
import re
import shutil
import socket

import pytest
from fastapi.testclient import TestClient

from noteup.app.commands.demo import SAMPLE
from noteup.app.web import create_app, guard, pages, server
from noteup.indexer import update_index

DRAFT = (SAMPLE / "draft.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def client(sample_index):
    with TestClient(create_app(sample_index), base_url="http://127.0.0.1:8000") as client:
        yield client


def test_the_api_gives_the_command_lines_rows(client, rows, sample_index):
    assert client.get("/api/search", params={"q": "rent /s due", "k": 3}).json()["hits"] == rows(
        "search", sample_index, "rent /s due", "-k", 3
    )
    assert [client.get("/api/case/18 Thorn. Rep. 101").json()] == rows("show", sample_index, "harlow-v-pike")
    assert client.get("/api/cited-by/aldous-v-crane").json() == rows("cited-by", sample_index, "aldous-v-crane")
    assert client.get("/api/concepts/related?term=tenant").json() == rows("concepts", "related", sample_index, "tenant")
    found = client.post("/api/precedents", json={"text": DRAFT}).json()
    assert [{"draft": "draft", **row} for row in found] == rows("precedents", sample_index, SAMPLE / "draft.txt")
    assert [row["status"] for row in client.post("/api/check-draft", json={"text": DRAFT}).json()["checks"]] == [
        "found"
    ]
    assert "/api/check-draft" in client.get("/api/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/api/search?q=", None, 400),
        ("GET", "/api/search?q=a+AND", None, 400),
        ("GET", "/api/search?q=" + "a" * 10_001, None, 400),
        ("GET", "/api/search?q=a&k=0", None, 422),
        ("GET", "/api/search?q=a&after=0000", None, 400),
        ("GET", "/?q=a&statute=%3F", None, 400),
        ("GET", "/?q=a&sort=odd", None, 422),
        ("GET", "/case/nobody%00", None, 404),
        ("GET", "/case/state", None, 409),
        ("GET", "/case/harlow-v-pike?q=%22", None, 400),
        ("GET", "/api/concepts/signatures", None, 400),
        ("GET", "/static/..%2fserver.py", None, 404),
        ("POST", "/api/precedents", b"{", 422),
        ("POST", "/api/precedents", b"\xff\xfe\xfd", 400),
        ("POST", "/api/precedents", b'{"text": "\\ud800 xqzv"}', 400),
        ("POST", "/api/precedents", b'{"text": 1, "k": NaN}', 422),
        ("POST", "/api/text?name=a.pdf", b"%PDF-1", 400),
        ("POST", "/draft", b"\xff", 400),
        ("POST", "/authorities", b"format=csv", 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests_get_a_4xx(client, method, path, body, status):
    assert (
        client.request(method, path, content=body, headers={"content-type": "application/json"}).status_code == status
    )


def test_too_large_a_body_whether_declared_or_not(client, monkeypatch):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", 100)
    assert client.post("/api/text", content=b"a" * 101).status_code == 413
    assert client.post("/api/text", content=iter([b"a" * 60] * 2)).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "elsewhere.example:8000"}, 400),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors"}, 403),
        ({"origin": "http://127.0.0.1:8000"}, 200),
    ],
)
def test_another_page_cannot_read_it(client, headers, status):
    assert client.get("/api/search?q=rent", headers=headers).status_code == status


def test_the_token(sample_index):
    with TestClient(create_app(sample_index, token="a;b c"), base_url="http://chambers.example") as client:
        assert [client.get(path).status_code for path in ("/", "/api/search?q=rent", "/?token=wrong")] == [401] * 3
        assert client.get("/api/search?q=rent", headers={"authorization": "Bearer a;b c"}).status_code == 200
        assert client.get("/", params={"token": "a;b c"}).url.query == b""
        assert client.get("/api/search?q=rent").status_code == 200


@pytest.mark.parametrize(("bound", "has_token"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_off_loopback_a_token_is_made_up(sample_index, monkeypatch, bound, has_token):
    monkeypatch.setattr(socket.socket, "getsockname", lambda self: (bound, 1))
    monkeypatch.setattr(server.uvicorn.Server, "run", lambda self, sockets: None)
    addresses = []
    server.serve(sample_index, "127.0.0.1", 0, None, addresses.append)
    assert ("?token=" in addresses[0]) == has_token


def test_new_commits_appear_and_text_stays_text(sample_index, tmp_path):
    index, trap = shutil.copytree(sample_index, tmp_path / "index"), '<img src=x onerror="alert(1)">'
    (tmp_path / "<b>.txt").write_text(
        f"Title: =Zebra {trap}\n\nThe zebra {trap} crossed the road at noon and paid no rent at all to anyone."
    )
    with TestClient(create_app(index), base_url="http://localhost") as client:
        assert client.get("/api/search?q=zebra").json()["total"] == 0
        update_index(index, [tmp_path / "<b>.txt"])
        pages = [
            client.get("/", params={"q": f"zebra {trap}"}),
            client.get("/?q=zebra"),
            client.get("/case/<b>?q=zebra"),
            client.post("/draft", data={"text": f"A zebra {trap} crossed."}),
        ]
        assert all("&lt;img" in page.text and "<img" not in page.text and "<b>" not in page.text for page in pages)
        assert "'=Zebra" in client.post("/authorities", data={"case": "<b>", "format": "csv"}).text


def test_the_page_of_a_much_cited_case_leads_to_all_that_cite_it(client, monkeypatch):
    total = len(client.get("/api/cited-by/harlow-v-pike").json())
    monkeypatch.setattr(pages, "_CITING_SHOWN", 1)
    page = client.get("/case/harlow-v-pike").text
    assert f"Cited by {total}<" in page and page.count("<details>") == 1 < total
    listed = client.get(html.unescape(re.search(r'href="([^"]+)">List all', page)[1]).replace("/", "/api/search", 1))
    assert len(listed.json()["hits"]) == total
