import gzip
import json
import random
from dataclasses import replace

import pytest

from titolario.enrich.corpus import tokenise
from titolario.enrich.labels import label_key
from titolario.enrich.labels.labeller import Labeller, fit_labels
from titolario.model.topics import Text

SUBJECTS = {
    "Mare": "porti fari navi moli ormeggi",
    "Monti": "rifugi sentieri funivie ghiacciai valanghe",
    "Campi": "vigneti uliveti frutteti risaie serre",
}


def examples(count):
    chance, names = random.Random(0), list(SUBJECTS)
    subjects = (names[number % 3] for number in range(count))
    return [
        Text(str(number), "Norme su " + ", ".join(chance.sample(SUBJECTS[name].split(), 3)), (), (name,))
        for number, name in enumerate(subjects)
    ]


def learnt(labels):
    return [label.name for label in labels if label.source == "learnt"]


UNLABELLED = [Text("a", "Sicurezza di funivie e rifugi", ()), Text("b", "Orari delle farmacie", ())]


def test_a_document_gets_the_labels_of_those_like_it_and_no_others():
    labels = fit_labels(tokenise([*UNLABELLED, *examples(60)]))[1]
    assert list(map(learnt, labels)) == [["monti"]] + [[]] * 61
    assert "funivie" in [label.name for label in labels[0]]


def test_a_label_banned_later_is_no_longer_learnt():
    labeller, _ = fit_labels(tokenise(examples(60)))
    corpus = tokenise(UNLABELLED[:1])
    assert learnt(labeller.label(corpus)[0]) == ["monti"]
    assert learnt(labeller.excluding(["monti"]).label(corpus)[0]) == []


@pytest.mark.parametrize(
    ("texts", "learn"),
    [
        (examples(12), True),
        (examples(60), False),
        ([replace(text, labels=("Tutto",)) for text in examples(60)], True),
        (
            [replace(text, labels=(f"voce {random.Random(text.id).randrange(5)}",)) for text in examples(90)],
            True,
        ),
        ([replace(text, title="") for text in examples(60)], True),
    ],
    ids=["too few", "not wanted", "all the same", "unrelated to the text", "no text"],
)
def test_nothing_is_learnt_unless_it_is_shown_to_work(texts, learn):
    labeller, labels = fit_labels(tokenise([*UNLABELLED, *texts]), learn=learn)
    assert labeller.learner is None
    assert not any(map(learnt, labels))


def test_learnt_subjects_of_real_titles_are_half_right_and_the_same_alone(shared_data):
    with gzip.open(shared_data / "laws" / "bill-titles.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    texts = [
        Text(row["id"], row["title"], (), tuple(row["subjects"]) * (n % 2)) for n, row in enumerate(rows)
    ]
    labeller, labels = fit_labels(tokenise(texts))
    right = [
        label_key(name) in map(label_key, row["subjects"])
        for row, own in zip(rows, labels, strict=True)
        for name in learnt(own)
    ]
    assert sum(right) > 0.45 * len(right) > 0.45 * len(rows) / 2

    assert fit_labels(tokenise(texts[::-1]))[1] == labels[::-1]
    restored = Labeller.from_arrays(labeller.to_arrays())
    assert [restored.label(tokenise([text]))[0] for text in texts[:40:2]] == labels[:40:2]
