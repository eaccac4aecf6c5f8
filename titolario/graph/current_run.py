"""The run that the graph now shows."""

from titolario.graph.connection import Row, Transaction


def current_run(transaction: Transaction) -> Row | None:
    """Its properties as stored; None before the first."""
    found = transaction.rows("MATCH (s:Titolario {id: 'store'}) MATCH (r:Run {id: s.run}) RETURN r")
    return found[0]["r"] if found else None
