"""Taking the words that only some documents have out of topics, labels and a model's replies.

A refit renews most of these, but not a topic that is kept for a person's sake, and it can take minutes.
"""

import json
import re
from collections.abc import Iterable

from titolario.graph import replies, schema, search_texts
from titolario.graph.connection import Row, Transaction

_WORD = re.compile(r"[^\W\d_]{3,}")
_TEXTS = {"Article": "heading text", "Paragraph": "text", "Document": "title preamble"}
_ITS_TOPICS = (
    "UNWIND $ids AS id MATCH (:Document {id: id})-[:HAS_PARAGRAPH*0..1]->()-[:HAS_TOPIC]->(:Topic)"
    "-[:SUBTOPIC_OF*0..1]->(t:Topic) WITH DISTINCT t"
)


class LostWords:
    """Made before the documents are deleted, and used after."""

    def __init__(self, transaction: Transaction, ids: list[str]) -> None:
        self._transaction, self._ids = transaction, set(ids)
        self._said = words_of(
            text
            for record in search_texts.records(transaction, ids)
            for properties in (record.properties, *record.parts)
            for text in map(properties.get, ("title", "preamble", "heading", "text"))
        )
        self._is_lost: dict[str, bool] = {}
        self._topics = {
            label: transaction.pairs(f"{match} WHERE t.born_in IS NOT NULL", "t.id, properties(t)", ids=ids)
            for label, match in (("Topic", _ITS_TOPICS), ("RetiredTopic", "MATCH (t:RetiredTopic)"))
        }

    def remove(self) -> None:
        transaction = self._transaction
        for label, topics in self._topics.items():
            rows = [[name, changes] for name, topic in topics.items() if (changes := self._cleaned(topic))]
            transaction.each(f"MATCH (t:{label} {{id: row[0]}}) SET t += row[1]", rows)
        ranked = "UNWIND $ids AS id MATCH (:Topic {id: id})-[:RANKED_AS]->(l:Label) WITH DISTINCT l"
        names = transaction.tuples(ranked, "l.name", ids=list(self._topics["Topic"]))
        lost = [name for [name] in names if self._has_lost(name)]
        transaction.each("MATCH (:Label {name: row})<-[r:RANKED_AS]-(:Topic) WHERE r.derived DELETE r", lost)
        transaction.each(schema.delete_untouched("Label", "name"), lost)
        # A model that names a topic is given its keywords, and may repeat them.
        given = transaction.pairs(
            "MATCH (r:TitolarioReply) WHERE r.shelf STARTS WITH 'topics/'", "r.id, r.data"
        )
        transaction.each(
            "MATCH (r:TitolarioReply {id: row}) DETACH DELETE r",
            [
                name
                for name, data in given.items()
                if self._has_lost(*replies.Reply(*json.loads(data)).keywords)
            ],
        )

    def remaining(self, keywords: list[str], weights: list[float]) -> dict[str, float]:
        return {
            own: weight for own, weight in zip(keywords, weights, strict=False) if not self._has_lost(own)
        }

    def _cleaned(self, topic: Row) -> Row:
        changes: Row = {}
        kept = self.remaining(topic.get("keywords", []), topic.get("keyword_weights", []))
        if len(kept) < len(topic.get("keywords", [])):
            changes |= {"keywords": list(kept), "keyword_weights": list(kept.values())}
        is_renamed = self._has_lost(topic.get("generated_name"))
        if changes or is_renamed or self._ids.intersection(topic.get("typical", ())):
            changes |= {"summary": None, "summary_source": None, "typical": None}
        if is_renamed:
            changes["generated_name"] = next(iter(kept), topic["id"]).capitalize()
            if topic["name"] == topic["generated_name"]:
                changes["name"] = changes["generated_name"]
        return changes

    def _has_lost(self, *texts: str | None) -> bool:
        words = words_of(texts) & self._said
        for word in words - self._is_lost.keys():
            self._is_lost[word] = not any(is_written(self._transaction, label, word) for label in _TEXTS)
        return any(self._is_lost[word] for word in words)


def is_written(transaction: Transaction, label: str, word: str) -> bool:
    """As a whole word, since "prossimo" does not keep "Rossi". `word` is one of `words_of`."""
    text = "toLower(" + " + ' ' + ".join(f"coalesce(n.{name}, '')" for name in _TEXTS[label].split()) + ")"
    found = f"MATCH (n:{label}) WHERE {text} CONTAINS $word AND {text} =~ $whole RETURN n.id LIMIT 1"
    return bool(transaction.rows(found, word=word, whole=rf"(?s).*(?<!\p{{L}}){word}(?!\p{{L}}).*"))


def words_of(texts: Iterable[str | None]) -> set[str]:
    return {word for text in texts if text for word in _WORD.findall(text.lower())}
