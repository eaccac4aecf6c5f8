"""Noticing that a judgment was stored again with a word hidden, which a topic still shows."""

from collections.abc import Iterable

from titolario.enrich.labels.broader import FIELDS
from titolario.enrich.ledger import Ledger
from titolario.graph.lost_words import words_of
from titolario.graph.texts import OwnDocuments


def drop_withdrawn_words(ledger: Ledger, changed: Iterable[str], judgments: OwnDocuments) -> bool:
    """Whether the topics of the `changed` had a word that no judgment has any more.

    Such keywords leave the ledger, from which a refit takes those of a topic that it must keep.
    """
    filed = (ledger.documents[name] for name in changed if name in ledger.documents)
    own = [ledger.topics[at] for at in {at for one in filed for at, _, _ in one.found} if at >= 0]
    ids = {name for topic in own for name in (topic.id, topic.parent)}
    shown = words_of(text for t in ledger.topics if t.id in ids for text in (t.name, *t.keywords))
    # A field names a topic without being in its texts.
    withdrawn = judgments.unwritten(shown - words_of(FIELDS))
    if withdrawn:
        ledger.topics = [t.keeping(lambda own: withdrawn.isdisjoint(words_of([own]))) for t in ledger.topics]
    return bool(withdrawn)
