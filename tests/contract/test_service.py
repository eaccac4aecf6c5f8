import itertools
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.invented import invented_acts
from tests.manual.pages import blocks
from tests.serving import KEYED, get, refused, serving, watch
from tests.stores import act, write_rows
from titolario import Graph
from titolario.errors import TimeLimitError
from titolario.graph import journal
from titolario.graph.connection import time_limit

OLD = "urn:nir:stato:legge:2001-03-01;9"
ENDLESS = "MATCH (a), (b), (c), (d) WHERE size(a.id + b.id + c.id + d.id) > 0 RETURN count(*)"


@pytest.fixture(scope="module")
def api(open_store):
    with serving(open_store) as client:
        yield client


def test_an_empty_store_gives_empty_lists(graph, api):
    for address in ("documents", "topics", "labels", "runs", "changes", "curation"):
        assert get(api, address)["items"] == [], address
    assert get(api, f"{api.root}health") == {"status": "ok"}


def test_documents_and_labels_are_paged_in_a_fixed_order(enriched, load, api):
    load(
        act("dated", "Primo.", "Secondo.", "Si applica la legge 9/2001.", date="2092-05-01"),
        act("undated", "X."),
    )
    pages = [get(api, "documents", limit=20, offset=offset) for offset in (0, 20, 40)]
    listed = [row for page in pages for row in page["items"]]
    assert len({row["id"] for row in listed}) == pages[0]["total"] == 47
    assert (listed[0]["id"], listed[0]["date"], listed[-1]["id"]) == ("dated", "2092-05-01", "undated")
    assert [row["year"] for row in listed[:-1]] == sorted((row["year"] for row in listed[:-1]), reverse=True)
    topic = listed[1]["topic"]
    expected = {row["id"] for row in enriched.query("laws-by-topic", topic=topic)}
    narrowed = get(api, "documents", topic=topic, to_year=2091)["items"]
    assert narrowed and narrowed == [row for row in listed if row["id"] in expected and row["year"] <= 2091]
    assert [row["text"] for row in get(api, "documents/dated/parts", offset=1, limit=1)["items"]] == [
        "Secondo."
    ]

    labels = get(api, "labels", q="PESC")["items"]
    assert len(labels) > 1 and all(" pesc" in f" {row['name']}" for row in labels)
    counts = [len(enriched.query("laws-by-label", label=row["name"], rank=99)) for row in labels]
    assert [row["documents"] for row in labels] == counts == sorted(counts, reverse=True)
    assert get(api, f"labels/{labels[0]['name']}")["documents"] == counts[0]
    assert get(api, "labels", q="escherec")["items"] == []


def test_no_reply_is_stale_after_another_client_writes(enriched, api, tmp_path):
    def seen():
        topics = get(api, "topics")["items"]
        return get(api, "documents")["total"], sum(t["size"] for t in topics), topics[0]["name"]

    assert seen()[:2] == (45, 45)
    revision = enriched.revision()
    with Graph(enriched.location) as other:
        other.status()
        assert enriched.revision() == revision
        other.ingest(write_rows(tmp_path / "more.jsonl", *invented_acts(["waste"], 2, start=15)))
        assert seen()[:2] == (47, 45)
        other.enrich()
        assert seen()[:2] == (47, 47)
        other.rename_topic(other.topics()[0]["id"], "Scarti")
        assert seen()[2] == "Scarti"
        other.cypher("MATCH (t:Topic) SET t.name = 'A mano'")
        assert seen()[2] == "A mano"


def test_the_manuals_follower_keeps_a_copy_equal_to_the_export(enriched, load, api, tmp_path, monkeypatch):
    [script] = blocks("api.md", "python")
    exec(script, manual := {})
    follow, copy = manual["follow"], {}

    def exported():
        enriched.export("jsonl", tmp_path / "all.jsonl", text=False)
        rows = map(json.loads, (tmp_path / "all.jsonl").read_text("utf-8").splitlines())
        return {row["id"]: {key: row[key] for key in row.keys() - {"topic_name", "subject"}} for row in rows}

    def land_a_run(reply):
        if load(act("a-late", invented_acts(["waste"], 1, 20)[0]["text"])).added:
            enriched.enrich()

    with monkeypatch.context() as patch:
        patch.setitem(api.event_hooks, "response", [land_a_run])
        since = follow(api, copy)
    assert (len(copy), since) == (45, "run-1")
    assert [item["id"] for item in get(api, "changes", since=since)["items"]] == ["a-late"]
    for change in (
        lambda: None,
        lambda: enriched.rename_topic(copy["fishing-1"]["topic"], "Mare"),
        lambda: (load(act(OLD, invented_acts(["school"], 1, 20)[0]["text"])), enriched.enrich()),
        lambda: (load(act("repealer", "La legge 1 marzo 2001, n. 9 è abrogata.")), enriched.enrich()),
        lambda: enriched.ban_label(copy["waste-1"]["labels"][0]),
        lambda: enriched.forget("school-3"),
    ):
        change()
        since = follow(api, copy, since)
        assert copy == exported()
    assert "school-3" not in copy and copy[OLD]["repealed"]
    assert get(api, "changes", since=since) == {"items": [], "total": 0, "run": since, "cursor": None}
    assert get(api, "runs")["items"][0]["id"] == since


@pytest.mark.parametrize("rows", [journal.ONE_TRANSACTION_ROWS, 0], ids=["at once", "journalled"])
def test_while_a_run_is_published_every_reply_shows_one_whole_run(enriched, api, monkeypatch, rows):
    monkeypatch.setattr(journal, "ONE_TRANSACTION_ROWS", rows)
    addresses, limits, done = ("topics", "documents", "labels"), itertools.count(), threading.Event()

    def look(address):
        return address, repr(get(api, address, limit=500 + next(limits) % 500)["items"])

    def keep_looking(address):
        seen = {look(address)}
        while not done.is_set():
            seen.add(look(address))
        return seen

    before = set(map(look, addresses))
    with ThreadPoolExecutor() as readers:
        looks = readers.map(keep_looking, addresses)
        try:
            enriched.enrich(topics=2)
        finally:
            done.set()
    after = set(map(look, addresses))
    assert len(after - before) >= 2
    assert set().union(*looks) <= before | after


def test_an_enrich_job_reaches_the_same_store(enriched, api):
    job = watch(api, api.post("jobs/enrich", json={"topics": 2}, headers=KEYED))[-1]
    assert (job["state"], job["result"]["enrich"]["run"], get(api, "topics")["total"]) == ("done", "run-2", 2)


def test_the_store_stops_a_query_at_the_time_limit_and_only_then(enriched):
    with time_limit(0.05), pytest.raises(TimeLimitError, match=r"0\.05 s"):
        enriched.cypher(ENDLESS)
    with serving(enriched, query_seconds=1e-6) as hurried:
        assert "time limit" in refused(hurried.get("status"), 503)
    slow = "MATCH (a:Law), (b:Law), (c:Law) WHERE a.id + b.id <> c.id RETURN count(*) AS n"
    assert enriched.cypher(slow) == [{"n": 45**3}]
