from benchmarks.anonymisation import listed_names, score_generated, score_passages, score_real
from benchmarks.judgments.generator import generate
from benchmarks.judgments.generator_names import NAMES
from benchmarks.judgments.generator_passages import passages
from benchmarks.judgments.generator_wordings import WORDINGS
from benchmarks.written import passage_rounds


def test_real_decisions_leak_nothing(shared_data):
    score = score_real()
    assert score.removed == score.entities
    assert score.counts["kept"] >= 0.97 * score.counts["keep"]


def test_generated_decisions_meet_the_targets():
    score = score_generated([generate(seed, "tune", headnotes=0) for seed in range(180)])
    assert score.removed.total() >= 0.99 * score.entities.total()
    assert score.removed["PERSONA"] >= 0.995 * score.entities["PERSONA"]
    assert score.counts["right"] >= 0.92 * score.counts["spans"]


def test_hard_passages_lose_nearly_every_name():
    score = score_passages(passages("tune", rounds=2))
    assert score.removed["PERSONA"] >= 0.97 * score.entities["PERSONA"]


def test_the_written_passages_lose_their_names_and_data():
    score = score_passages(passage for written in passage_rounds().values() for passage in written)
    assert score.removed.total() >= 0.92 * score.entities.total()
    assert score.counts["right"] >= 0.95 * score.counts["spans"]


def test_the_product_lists_no_name_of_the_report_split():
    assert listed_names("tune")
    assert not listed_names("report")


def test_the_splits_share_no_name_or_wording():
    for lists in (vars(NAMES["tune"]), vars(NAMES["report"])), (WORDINGS["tune"], WORDINGS["report"]):
        tune, report = ({item for items in split.values() for item in items} for split in lists)
        assert tune.isdisjoint(report)
