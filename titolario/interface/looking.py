"""Asking a store."""

import datetime
from typing import Any

from titolario import queries
from titolario.graph.connection import Row
from titolario.ingest.dates import day
from titolario.interface.opening import Opening
from titolario.jobs import asking, looking, showing


class Looking(Opening):
    def topics(self, level: int = 0) -> list[Row]:
        """The topics, or at level 1 the subjects above them."""
        return self._read(lambda transaction: looking.topics(transaction, level))

    def show(
        self, identifier: str, *, as_of: str | datetime.date | None = None, in_force: bool = False
    ) -> Row:
        """A document, article, paragraph, topic, label or run. An act can be named by a citation.

        `as_of` gives the wording of that day, and `in_force` leaves out what is repealed.
        """
        when = showing.When(day(as_of), in_force)
        return self._read(lambda transaction: showing.show(transaction, identifier, when))

    def status(self) -> Row:
        engine = self._open().connection.engine
        counts = self._read(lambda transaction: looking.status(transaction, engine))
        return {"store": engine.location, "engine": engine.name, **counts}

    def query(self, name: str, /, **arguments: Any) -> list[Row]:
        query = queries.find(name)
        values = query.bind(arguments)
        return self._read(lambda transaction: asking.ask(transaction, query, values))

    def cypher(self, text: str, /, **parameters: Any) -> list[Row]:
        """Any statement, in one transaction. It may write."""
        return self._read(lambda transaction: transaction.rows(text, **parameters))
