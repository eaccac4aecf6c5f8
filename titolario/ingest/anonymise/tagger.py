"""GLiNER, as an extra whose findings are added to those of the rules."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from titolario.errors import ModelError
from titolario.extras import require
from titolario.ingest.anonymise.policy import Policy
from titolario.ingest.anonymise.tags import EntityKind, Finding

_PRIVATE_LABELS = {
    "persona": EntityKind.PERSON,
    "indirizzo": EntityKind.PLACE,
    "email": EntityKind.EMAIL,
    "data di nascita": EntityKind.DATE,
    "codice fiscale": EntityKind.ID,
}
_PUBLIC_LABELS = {"organizzazione": EntityKind.ORGANISATION, "località": EntityKind.PLACE}
# GLiNER counts words in this way, and drops those past its limit of 384.
_WORD = re.compile(r"\w+(?:[-_]\w+)*|\S")
_WINDOW = 200
_OVERLAP = 40


@cache
def _model(name: str) -> Any:
    require("gliner", "--gliner", "gliner")
    from gliner import GLiNER

    try:
        return GLiNER.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ModelError(f"the GLiNER model {name} cannot be loaded: {error}") from error


def find_tagged(text: str, policy: Policy) -> Iterator[Finding]:
    """The windows overlap, so that every name lies whole within one."""
    model = _model(policy.gliner_model)
    labels = _PRIVATE_LABELS | (_PUBLIC_LABELS if policy.hides_public_data else {})
    words = [word.span() for word in _WORD.finditer(text)]
    for first in range(0, len(words), _WINDOW - _OVERLAP):
        window = words[first : first + _WINDOW]
        start, end = window[0][0], window[-1][1]
        for entity in model.predict_entities(text[start:end], list(labels)):
            span = start + entity["start"], start + entity["end"]
            yield Finding(*span, labels[entity["label"]], certainty=float(entity["score"]))
