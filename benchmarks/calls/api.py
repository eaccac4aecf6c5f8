"""The service: each route alone, many clients at once, and replies during an enrich.

Requests say `Cache-Control: no-cache`, so each reply is worked out anew, except in the column "again".
"""

import itertools
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from benchmarks.calls.client import Client, at, served
from benchmarks.calls.subjects import NEW_TEXT, judgment_pdf
from benchmarks.measure import titolario, write_rows

NEW_LAWS = 100
REQUESTS, CLIENTS, SECONDS = 40, 32, 10


def routes(client: Client) -> dict[str, Callable[[], str]]:
    """For each route, a maker of addresses. Labels are drawn as often as documents carry them."""
    chance = random.Random(0)
    total = client.json("documents?kind=law")["total"]
    sample = [
        client.json(f"documents?kind=law&offset={chance.randrange(total)}")["items"][0] for _ in range(60)
    ]
    shown = [client.json(f"documents/{quote(row['id'])}") for row in sample]
    values = {
        "law": [row["id"] for row in sample],
        "topic": [row["topic"] for row in sample if row["topic"]],
        "label": [label["label"] for law in shown for label in law["labels"]],
        "article": ["1"],
        "year": [row["year"] for row in sample if row["year"]],
    }

    run, points = itemgetter("run", "documents")(client.json("explore/maps/laws"))

    def any_of(name: str) -> Any:
        return chance.choice(values[name])

    def named(query: dict[str, Any]) -> Callable[[], str]:
        needed = [p["name"] for p in query["parameters"] if p["default"] is None or p["name"] == "topic"]
        return lambda: at(f"queries/{query['name']}", **{name: any_of(name) for name in needed})

    return {
        "status": lambda: at("status"),
        "runs": lambda: at("runs"),
        "runs/{id}": lambda: at(f"runs/{run}"),
        "documents": lambda: at("documents", offset=chance.randrange(total)),
        "documents?topic": lambda: at("documents", topic=any_of("topic")),
        "documents?label": lambda: at("documents", label=any_of("label")),
        "documents?from_year": lambda: at("documents", from_year=any_of("year")),
        "documents/{id}": lambda: at(f"documents/{any_of('law')}"),
        "documents/{id}/parts": lambda: at(f"documents/{any_of('law')}/parts"),
        "topics": lambda: at("topics"),
        "topics/{id}": lambda: at(f"topics/{any_of('topic')}"),
        "labels?q": lambda: at("labels", q=any_of("label")[:4]),
        "labels/{name}": lambda: at(f"labels/{any_of('label')}"),
        "curation": lambda: at("curation"),
        "explore/maps/{corpus}": lambda: at("explore/maps/laws"),
        "explore/maps/{corpus}/points": lambda: at(
            f"explore/maps/laws/points/{chance.randrange(points)}", run=run
        ),
        "explore/names": lambda: at("explore/names", document=any_of("law"), label=any_of("label")),
        "changes": lambda: at("changes", limit=20),
        **{f"queries/{query['name']}": named(query) for query in client.json("queries")},
        "search": lambda: at("search", q=f"{any_of('label')} {any_of('label')}"),
        "search?from_year": lambda: at("search", q=any_of("label"), from_year=any_of("year")),
        "documents/{id}/similar": lambda: at(f"documents/{any_of('law')}/similar"),
    }


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def each_route(client: Client, makers: dict[str, Callable[[], str]]) -> None:
    print(f"{'milliseconds':32}{'first':>8}{'median':>8}{'p95':>8}{'again':>8}{'errors':>8}")
    for name, make in makers.items():
        first = client.timed(make())[0]
        addresses = [make() for _ in range(REQUESTS)]
        times, statuses, _ = zip(*map(client.timed, addresses), strict=True)
        again = p95([client.timed(address, cached=True)[0] for address in addresses])
        figures = "".join(f"{value:8.1f}" for value in (first, statistics.median(times), p95(times), again))
        print(f"{name:32}{figures}{sum(status != 200 for status in statuses):8}", flush=True)


def each_text_route(client: Client) -> None:
    """Those that work on what they are sent, or that write a file."""
    pdf, topic = judgment_pdf(), client.json("topics?corpus=laws")["items"][-1]["id"]

    def twice(name: str, address: str, body: object = None) -> Any:
        (first, *_), (second, status, data) = (client.timed(address, body) for _ in range(2))
        print(f"{name:32}{first:8.1f}{second:8.1f}{int(status >= 300):24}", flush=True)
        return data

    for name in ("classify", "anonymise"):
        twice(name, name, {"text": NEW_TEXT})
    review = json.loads(twice("reviews", "reviews", pdf))["review"]
    for part in ("", "/pictures/1", "/json", "/pdf"):
        twice(f"reviews/{{id}}{part}", f"reviews/{review}{part}")
    twice("exports/turtle?topic", at("exports/turtle", topic=topic))


def together(clients: int, work: Callable[[], Any], going: Callable[[], bool]) -> list[Any]:
    def one(_: int) -> list[Any]:
        return [work() for _ in iter(going, False)]

    with ThreadPoolExecutor(clients) as pool:
        return [result for results in pool.map(one, range(clients)) for result in results]


def many_clients(client: Client, makers: dict[str, Callable[[], str]]) -> None:
    turns, start = itertools.cycle(makers.values()), time.monotonic()
    replies = together(
        CLIENTS, lambda: client.timed(next(turns)())[:2], lambda: time.monotonic() < start + SECONDS
    )
    rate, times = len(replies) / (time.monotonic() - start), [taken for taken, _ in replies]
    print(
        f"\n{CLIENTS} clients on all routes: {rate:.0f} replies a second, p95 {p95(times):.0f} ms, ", end=""
    )
    print(f"statuses {dict(Counter(status for _, status in replies))}")


def during_an_enrich(client: Client, store: str, folder: Path) -> None:
    laws = client.json(f"changes?limit={NEW_LAWS}&text=true")["items"]
    rows = ({"id": f"added-{folder.name}-{n}", "text": law["document"]["text"]} for n, law in enumerate(laws))
    titolario("ingest", write_rows(folder / "new.jsonl", rows), "--kind", "law", "--store", store)
    looks = [
        ("topics", {"limit": 1000}),
        ("documents", {"offset": max(client.json("documents")["total"] - 50, 0)}),
    ]

    def look(position: int) -> tuple[float, tuple[int, int, int]]:
        path, parameters = looks[position % len(looks)]
        taken, status, data = client.timed(at(path, **parameters))
        return taken, (position % len(looks), status, hash(data))

    def whole() -> set[tuple[int, int, int]]:
        return {look(position)[1] for position in range(len(looks))}

    before, start, turns = whole(), time.monotonic(), itertools.count()
    job = f"jobs/{client.json('jobs/enrich', {})['id']}"

    def running() -> bool:
        time.sleep(0.2)
        return client.json(job)["state"] in ("queued", "running")

    times, replies = zip(*together(4, lambda: look(next(turns)), running), strict=True)
    seconds, after = time.monotonic() - start, whole()
    old, new = (sum(reply in run for reply in replies) for run in (before, after - before))
    print(
        f"\nDuring an enrich ({client.json(job)['state']} in {seconds:.0f} s): {len(replies)} replies, ",
        end="",
    )
    print(f"{old} of the old run, {new} of the new, {len(replies) - old - new} of neither; ", end="")
    print(f"p95 {p95(times):.0f} ms, longest {max(times):.0f} ms")


def measure(store: str, folder: Path) -> None:
    start = time.perf_counter()
    with served(store) as client:
        client.json("status")
        print(f"from `serve` to its first reply: {time.perf_counter() - start:.1f} s")
        makers = routes(client)
        each_route(client, makers)
        each_text_route(client)
        many_clients(client, makers)
        during_an_enrich(client, store, folder)
