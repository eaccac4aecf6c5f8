"""Each view of the page, until it is drawn; and the map: neighbours kept, and the time to paint a frame."""

import shutil
import time
from pathlib import Path
from urllib.parse import quote

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.spatial import KDTree

from benchmarks.calls.subjects import Subjects, typical_and_largest
from tests.serving import KEY, serving
from titolario import Graph
from titolario.enrich.matrices import unit_rows
from titolario.export.atlas import Atlas, read_topics
from titolario.graph import vectors

_SAMPLE = 500
_ALIKE = 10
# Each frame is one step of the wheel: forty in, then forty out.
_FRAMES = """async (canvas) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const times = [];
    for (let step = 0; step < 80; step++) {
        const start = performance.now();
        const place = { clientX: x + width / 2, clientY: y + height / 2 };
        canvas.dispatchEvent(new WheelEvent("wheel", { ...place, deltaY: step < 40 ? -30 : 30 }));
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
    }
    return times;
}"""
# The page marks itself busy from a change of address until the view is filled in.
_VISIT = """async (address) => {
    const main = document.querySelector("main");
    const start = performance.now();
    history.replaceState(null, "", `#/${address}`);
    dispatchEvent(new Event("hashchange"));
    do await new Promise(requestAnimationFrame);
    while (main.ariaBusy);
    if (/^(Not found|This could not be shown)/.test(document.title)) throw new Error(main.textContent);
    return performance.now() - start;
}"""


def neighbours_kept(rows: np.ndarray, places: np.ndarray) -> float:
    """The share of a document's ten most alike that lie among the nearest hundredth of the map."""
    sample = np.random.default_rng(0).permutation(len(rows))[:_SAMPLE]
    near = KDTree(places).query(places[sample], max(len(rows) // 100, _ALIKE) + 1)[1]
    alike = (np.argpartition(-(rows @ rows[at]), _ALIKE + 1)[: _ALIKE + 1] for at in sample)
    pairs = zip(sample, alike, near, strict=True)
    return float(np.mean([np.isin(own[own != at], close).mean() for at, own, close in pairs]))


def describe_map(graph: Graph) -> None:
    start = time.perf_counter()
    drawn = graph.map("laws")
    seconds = time.perf_counter() - start
    print(f"the map of {drawn['documents']:,} documents and {len(drawn['topics'])} topics: {seconds:.1f} s")
    atlas = graph._read(lambda own: Atlas.of(own, "laws", read_topics(own, "laws")))
    found = graph._read(lambda own: vectors.read(own, "laws"))
    rows = unit_rows(found.rows[np.argsort(found.ids)].astype(np.float32))
    principal = rows @ np.linalg.eigh(np.cov(rows.T))[1][:, -2:]
    kept, plain = (neighbours_kept(rows, places) for places in (atlas.layout.points, principal))
    print(f"neighbours kept: {kept:.2f}; by two principal components: {plain:.2f}")


def views(about: Subjects) -> dict[str, str]:
    topic, label, law = (quote(name, safe="") for name in about)
    return {
        **{name: name for name in ("map", "hierarchy", "years", "network")},
        "topic": f"topic/{topic}",
        "label": f"label/{label}",
        "document": f"document/{law}",
        "search": f"search?q={label}",
        "search, like": f"search?like={law}",
        "review": "review",
        "decisions": "decisions",
    }


def measure(store: str, folder: Path) -> None:
    with Graph(store) as graph, serving(graph) as service, sync_playwright() as playwright:
        describe_map(graph)
        graph.search("legge")  # as `titolario serve` does when it starts
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 1440, "height": 900}, locale="en-GB")
        start = time.perf_counter()
        page.goto(f"{service.root}#key={KEY}")
        page.wait_for_selector("canvas")
        print(f"the page, from its address to the map: {time.perf_counter() - start:.2f} s")
        median, slow = np.percentile(page.locator("canvas").evaluate(_FRAMES), [50, 95])
        print(f"a frame while zooming: median {median:.0f} ms, p95 {slow:.0f} ms")

        typical, largest = map(views, typical_and_largest(graph))
        print(f"{'milliseconds':16}{'typical':>9}{'largest':>9}")
        for name in typical:
            times = (page.evaluate(_VISIT, own[name]) for own in (typical, largest))
            print(f"{name:16}" + "".join(f"{value:9.0f}" for value in times), flush=True)
