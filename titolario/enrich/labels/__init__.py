"""Labels drawn from a document's own noun phrases, with no language model. `labeller` is the way in."""

# Look-ups need only this, and should not wait for numpy.
from titolario.enrich.labels.keys import label_key

__all__ = ["label_key"]
