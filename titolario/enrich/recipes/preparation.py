"""From tokens back to what encoders and BERTopic read: prose, or content words."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from titolario.enrich.corpus import Corpus
from titolario.enrich.lexicon import stem
from titolario.enrich.words import Role, Words
from titolario.errors import ModelError
from titolario.extras import require

_STRAY_SPACE = re.compile(r"(?<=['(/]) | (?=[.,;:)?!/])")
_SPACY_TOKENS = 2_000


def _documents(corpus: Corpus) -> list[np.ndarray]:
    bounds = corpus.segment_starts[corpus.document_starts]
    return [corpus.tokens[start:end] for start, end in pairwise(bounds)]


def prose(corpus: Corpus, limit: int) -> list[str]:
    """Each document's first `limit` tokens."""
    forms = np.array(corpus.forms, dtype=object)
    return [_STRAY_SPACE.sub("", " ".join(forms[tokens[:limit]])) for tokens in _documents(corpus)]


def opening(text: str, words: int) -> str:
    return " ".join(text.split(" ", words)[:words])


def commonest_forms(corpus: Corpus) -> dict[str, str]:
    """For each stem, the word that stands for it: a lemma guessed without context often misleads."""
    words = Words(corpus.forms)
    uses = np.bincount(corpus.tokens, minlength=len(corpus.forms))
    spellings, numbers = np.unique(np.array(words.lower[:-1], dtype=object), return_inverse=True)
    totals = np.bincount(numbers, uses * (words.roles[:-1] == Role.WORD))
    return {stem(spellings[at]): spellings[at] for at in np.argsort(totals, kind="stable") if totals[at]}


def content_words(corpus: Corpus, forms: Mapping[str, str]) -> list[str]:
    """Each document in lower case, without signs, numbers and stop words, and with the words of `forms`."""
    words = Words(corpus.forms)
    is_word = words.roles == Role.WORD
    shown = np.array(words.lower, dtype=object)
    if forms:
        shown[is_word] = [forms.get(stem(word), word) for word in shown[is_word]]
    return [" ".join(shown[tokens[is_word[tokens]]]) for tokens in _documents(corpus)]


def spacy_lemmas(corpus: Corpus, pipeline: str) -> list[str]:
    """As `content_words`, with each word's lemma in its context."""
    require("spacy", "--spacy", "spacy")
    import spacy
    from spacy.tokens import Doc

    try:
        reader = spacy.load(pipeline, exclude=["parser", "ner"])
    except (OSError, ValueError, AttributeError) as error:
        raise ModelError(
            f"the spaCy pipeline {pipeline} cannot be loaded: python -m spacy download {pipeline}"
        ) from error
    if not any("lemmatizer" in name or name == "attribute_ruler" for name in reader.pipe_names):
        raise ModelError(f"the spaCy pipeline {pipeline} gives no lemmas")
    is_word = Words(corpus.forms).roles == Role.WORD

    def pieces() -> Iterator[tuple[Doc, tuple[int, np.ndarray]]]:
        for number, tokens in enumerate(_documents(corpus)):
            for at in range(0, len(tokens), _SPACY_TOKENS):
                piece = tokens[at : at + _SPACY_TOKENS]
                yield Doc(reader.vocab, [corpus.forms[token] for token in piece]), (number, is_word[piece])

    texts: list[list[str]] = [[] for _ in corpus.ids]
    for document, (number, wanted) in reader.pipe(pieces(), as_tuples=True, batch_size=32):
        lemmas = (document[at].lemma_ or document[at].text for at in np.flatnonzero(wanted).tolist())
        texts[number].append(" ".join(lemmas).lower())
    return [" ".join(filter(None, parts)) for parts in texts]
