"""The key that the spelling variants of a label share. It needs no corpus and no dictionary."""

import re
import unicodedata

ARTICLES = frozenset({"il", "lo", "la", "i", "gli", "le", "l'", "gl'", "un", "uno", "una", "un'"})
_JOINED_ARTICLES = ("l", "llo", "lla", "i", "gli", "lle", "ll'", "gl'")
# Each preposition as written, alone or joined to an article, and its plain form.
PREPOSITIONS = {
    **{word: word for word in ("di", "a", "da", "in", "con", "su", "per", "tra", "contro", "senza")},
    **{"d'": "di", "ad": "a", "fra": "tra", "col": "con", "coi": "con"},
    **{
        start + article: plain
        for start, plain in (("de", "di"), ("a", "a"), ("da", "da"), ("ne", "in"), ("su", "su"))
        for article in _JOINED_ARTICLES
    },
}

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*'?")
_PLAIN = str.maketrans("’‘`´‐‑–", "''''---")
_PREFIX = re.compile(
    r"\b(aero|agro|anti|audio|auto|bio|co|contro|cyber|e|eco|elettro|euro|extra|foto|geo|idro|infra|inter|intra"
    r"|macro|maxi|micro|mini|multi|neo|para|pluri|post|pre|psico|radio|semi|socio|sotto|sovra|sub|super|tele"
    r"|ultra|vice|video)-"
)


def _feminine_forms(singulars: str) -> dict[str, str]:
    forms = {}
    for word in singulars.split():
        plural = re.sub("(?<=[cg])a$", "ha", word).replace("ncia", "nca")[:-1] + "e"
        forms[word] = forms[plural] = word
    return forms


_OTHER_WHOLE = "arte coni conte media mora nato parto sale tari teste vite"
# Cutting the last vowel would confuse these with another noun (casa and caso), or miss their plural.
_WHOLE = {
    **_feminine_forms(
        """
        banca bilancia bolla borsa busta cappella casa cassa cava colla colpa copia corsa data foglia fossa
        gamba lotta maglia manica massa moda mostra multa pala partita pasta pesca pianta porta posta punta
        quadra razza scala soglia spiga tassa torta tratta vela vista vita volta
        """
    ),
    **{word: word for word in _OTHER_WHOLE.split()},
    "ed": "e",
    "arti": "arte",
    "uomini": "uom",
}


def word_stems(word: str) -> list[str]:
    """What a lower-case word adds to a key: nothing for an article, several stems if it has hyphens."""
    if word in ARTICLES:
        return []
    if word in PREPOSITIONS:
        return [PREPOSITIONS[word]]
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if "-" in word:
        return [stem for part in _PREFIX.sub(r"\1", word).split("-") for stem in word_stems(part)]
    return [_stem(word.rstrip("'"))]


def _stem(word: str) -> str:
    if word in _WHOLE:
        return _WHOLE[word]
    if len(word) < 4 or word[-1] not in "aeio":
        return word
    stem = word[:-1]
    return stem[:-1] if stem.endswith(("i", "ch", "gh")) else stem


def tidy(phrase: str) -> str:
    """As a label is kept: on one line, with composed accents and a straight apostrophe."""
    return " ".join(unicodedata.normalize("NFC", phrase).replace("’", "'").split())


def label_key(text: str) -> str:
    """The same for any case, accents, number, gender, articles and hyphens; never shown to a reader.

    >>> label_key("Diritto d'accesso") == label_key("diritti di accesso")
    True
    """
    words = _WORD.findall(unicodedata.normalize("NFC", text).translate(_PLAIN).lower())
    return " ".join(stem for word in words for stem in word_stems(word)) or " ".join(text.lower().split())
