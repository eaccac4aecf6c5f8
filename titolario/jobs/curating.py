"""Making and undoing people's decisions. Each is stored first, so a run that is cut short loses none."""

import hashlib
from collections.abc import Callable, Sequence

from titolario.enrich.labels.keys import label_key, tidy
from titolario.errors import NotFoundError, UsageError
from titolario.graph import decisions
from titolario.graph.connection import Row, Transaction
from titolario.graph.store import Store
from titolario.jobs.asking import find_document, find_topic
from titolario.model.decisions import Action, Decision
from titolario.progress import Progress

LONGEST_TEXT = 200


def decide(store: Store, make: Callable[[Transaction], list[Decision]], progress: Progress) -> Row:
    with store.writing("runs", progress) as connection, connection.transaction() as transaction:
        made = decisions.save(transaction, {_id(decision): decision for decision in make(transaction)})
        decisions.give_names(transaction, _renames(made), overwrite=True)
    return {"decisions": made, "run": _apply(store, made, progress)}


def undo(store: Store, ids: Sequence[str], progress: Progress) -> Row:
    with store.writing("runs", progress) as connection, connection.transaction() as transaction:
        stored = {row["id"]: row for row in decisions.listing(transaction)}
        if unknown := set(ids) - stored.keys():
            raise NotFoundError(
                f"the store has no decision {min(unknown)!r}: `titolario curate list` gives the ids"
            )
        undone = [stored[name] for name in ids]
        decisions.delete(transaction, ids)
        decisions.take_names_back(transaction, _renames(undone))
    return {"decisions": undone, "run": _apply(store, undone, progress)}


def rename(transaction: Transaction, topic: str, name: str) -> list[Decision]:
    found, name = _topic(transaction, topic), _text(name, "a name")
    other = find_topic(transaction, name)
    if other and other != found["id"] and _topic(transaction, other)["place"] == found["place"]:
        raise UsageError(f"{other} is already called {name!r}: merge the two, or choose another name")
    return [Decision(Action.RENAME, found["id"], name)]


def merge(transaction: Transaction, into: str, other: str) -> list[Decision]:
    kept, gone = _leaf(transaction, into), _leaf(transaction, other)
    if kept["id"] == gone["id"]:
        raise UsageError(f"{into!r} and {other!r} are the same topic")
    if kept["corpus"] != gone["corpus"]:
        raise UsageError(f"a topic of {gone['corpus']} cannot be merged into a topic of {kept['corpus']}")
    return [Decision(Action.MERGE, gone["id"], kept["id"])]


def move(transaction: Transaction, document: str, topic: str) -> list[Decision]:
    found, home = _document(transaction, document), _leaf(transaction, topic)
    if found is None:
        raise NotFoundError(f"the store has no document {document!r}")
    if found["corpus"] != home["corpus"]:
        raise UsageError(
            f"{found['id']} is among the {found['corpus']}, and {home['id']} is a topic of {home['corpus']}"
        )
    return [Decision(Action.MOVE, found["id"], home["id"])]


def on_label(transaction: Transaction, action: Action, label: str, target: str | None) -> list[Decision]:
    label, identifier = _text(label, "a label"), None
    if target is not None:
        found = _document(transaction, target, cited=False) or {"id": find_topic(transaction, target)}
        identifier = found["id"] or (_document(transaction, target) or {}).get("id")
        if identifier is None:
            raise NotFoundError(f"the store has no document or topic {target!r}")
    return [Decision(action, identifier or "", label)]


def stop_words(words: Sequence[str]) -> list[Decision]:
    from titolario.enrich.corpus import split_words

    cleaned = [_text(word, "a stop word").lower() for word in words]
    if not cleaned:
        raise UsageError("give at least one stop word")
    if phrase := next((word for word in cleaned if len(split_words(word)) > 1), None):
        raise UsageError(f"{phrase!r} is not one word: to be rid of a phrase, ban it as a label")
    return [Decision(Action.STOP, "", word) for word in cleaned]


def _apply(store: Store, changed: list[Row], progress: Progress) -> str | None:
    if len(_renames(changed)) == len(changed):
        return None
    from titolario.jobs.enriching import enrich_again

    run = enrich_again(store, progress)
    # Undoing a merge brings a topic back, and with it the name that it was given.
    with store.writing(None, progress) as connection, connection.transaction() as transaction:
        decisions.give_names(transaction, _renames(decisions.listing(transaction)), overwrite=False)
    return run


def _renames(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["action"] == Action.RENAME]


def _id(decision: Decision) -> str:
    """Decisions that contradict each other share an id, so the later one stands."""
    action, target, value = decision
    kind = "label" if action in (Action.PIN, Action.BAN) else action
    about = label_key(value) if kind in ("label", Action.STOP) else ""
    return f"{kind}-{hashlib.blake2b(repr((target, about)).encode(), digest_size=5).hexdigest()}"


def _text(text: str, what: str) -> str:
    text = tidy("".join(letter if letter.isprintable() else " " for letter in text))
    if not any(map(str.isalnum, text)) or len(text) > LONGEST_TEXT:
        raise UsageError(f"{what} needs a letter or a digit, and at most {LONGEST_TEXT} characters")
    return text


def _topic(transaction: Transaction, text: str) -> Row:
    if not (identifier := find_topic(transaction, text)):
        raise NotFoundError(f"the store has no topic {text!r}")
    return transaction.rows(
        "MATCH (t:Topic {id: $id}) RETURN t.id AS id, t.corpus AS corpus, t.level AS level, "
        "[t.corpus, toString(t.level)] AS place",
        id=identifier,
    )[0]


def _leaf(transaction: Transaction, text: str) -> Row:
    found = _topic(transaction, text)
    if found["level"]:
        raise UsageError(
            f"{found['id']} is a subject, which holds topics and no documents: name one of its topics"
        )
    return found


def _document(transaction: Transaction, text: str, cited: bool = True) -> Row | None:
    """A loaded document, by its id or, if `cited`, by a citation."""
    found = find_document(transaction, text) if cited else None
    rows = transaction.rows(
        "MATCH (d:Document {id: $id}) WHERE d.stub = false RETURN d.id AS id, d:Judgment AS judgment",
        id=found[0] if found else text.strip(),
    )
    return {"id": rows[0]["id"], "corpus": "judgments" if rows[0]["judgment"] else "laws"} if rows else None
