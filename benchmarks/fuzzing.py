"""Whether mangled text breaks citations, identifiers or the anonymiser: `python -m benchmarks.fuzzing [N]`.

Each input is a well-formed text with a few seeded mutations. Exits with 1 if any check fails.
"""

import argparse
import random
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress

from benchmarks.written import citation_rounds, passage_rounds
from titolario.errors import UsageError
from titolario.ingest.anonymise import POLICIES, TAG, Policy, anonymise
from titolario.ingest.citations import find_citations
from titolario.model.identifiers import Ecli, Urn, decision_ecli, describe, document_key, parse_reference

ODDITIES = (
    *"\u0301\u0307\u200b\u202e\ufeff\ufffe\ufffd\xad\xa0\x00\x01\x02\x1c\x85\u2028\f\r\n\t",
    *"İıßẞﬁŉǅſK\ud800\udfff😀中ªº",  # cases of unequal length, lone surrogates, letters without case
    *"٣३²³¹½①Ⅳ１",  # digits to `str.isdigit` or to `\d`, but not all to `int`
    *"()«»\"'/-.,;:~#@%|[]_",
    *("0", "00", "0000", "9999", "9" * 12, "9" * 5000, "31 febbraio 2020", "00/00/0000", "2020-13-45", "-\n"),
)
IDENTIFIERS = (
    *("urn:nir:stato:legge:1990-08-07;241~art2bis-comma1", "urn:nir:stato:regio.decreto:1942;262:2#art5"),
    *("urn:nir:regione.lombardia:legge:2005;12@20200101", "urn:nir:unione.europea:direttiva:2006;112"),
    *("/akn/it/act/legge/stato/1990-08-07/241/!main#art_2", "/akn/eu/act/regulation/eu/2016/679"),
    *("ECLI:IT:CASS:2020:123CIV", "ECLI:IT:TARLE:2020:55SENT", "CELEX:32016R0679~art9", "CELEX:62002CJ0255"),
    *("PRAX:AE:CIRC:2020:24", "DEL:COBA:2018:9", "CEDU:2010:18640", "T.A.R. Lazio, Roma, sez. II"),
    "https://www.normattiva.it/eli/id/1990/08/18/090G0294/sg",
)
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def mutated(texts: Sequence[str], rng: random.Random) -> str:
    tokens = _TOKEN.findall(rng.choice(texts))
    for _ in range(rng.randint(1, 2 + len(tokens) // 10)):
        at = rng.randrange(len(tokens))
        token, odd, cut = tokens[at], rng.choice(ODDITIES), rng.randint(0, len(tokens[at]))
        other = rng.choice(texts)[rng.randrange(20) :][: rng.randrange(40)]
        tokens[at] = rng.choice(
            ("", odd, odd, token[:cut] + odd + token[cut:], token * 2, token.upper(), other)
        )
    return "".join(tokens)


def check_identifier(text: str) -> None:
    for kind in (Urn, Ecli):
        try:
            parsed = kind.parse(text)
        except ValueError:
            continue
        assert kind.parse(str(parsed)) == parsed
    assert document_key(document_key(text)) == document_key(text)
    assert describe(text)["kind"] in ("law", "judgment")
    if target := parse_reference(text):
        assert describe(target.document)["kind"] == "law"
    if ecli := decision_ecli(f"Cassazione {text}", 2020, text[-6:]):
        assert Ecli.parse(str(ecli)) == ecli
    with suppress(UsageError):
        find_citations("art. 5, comma 2, l.r. 3/1999 e sentenza n. 5 del 1990", text)


def check_citations(text: str) -> None:
    for context in (None, IDENTIFIERS[0], "ECLI:IT:COST:1991:1"):
        for found in find_citations(text, context):
            assert 0 <= found.start < found.end <= len(text)
            assert found.text == text[found.start : found.end]
            document = found.target.document if found.target else ""
            if document.startswith(("urn:", "ECLI:")):
                assert str((Urn if document.startswith("urn:") else Ecli).parse(document)) == document


def check_anonymiser(text: str, policy: str = "") -> None:
    redaction = anonymise(text, Policy(policy or POLICIES[len(text) % 2]))
    rebuilt, done = "", 0
    for span in redaction.spans:
        assert done <= span.start < span.end <= len(text)
        assert TAG.fullmatch(span.tag)
        rebuilt += text[done : span.start] + span.tag
        done = span.end
    assert rebuilt + text[done:] == redaction.text


def targets() -> dict[Callable[[str], None], Sequence[str]]:
    """Each check, with the texts to mutate for it."""
    return {
        check_identifier: IDENTIFIERS,
        check_citations: [case["text"] for cases in citation_rounds().values() for case in cases],
        check_anonymiser: [text for passages in passage_rounds().values() for text, _, _ in passages],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=int, nargs="?", default=20_000, help="for each check")
    inputs, rng, failed = parser.parse_args().inputs, random.Random(0), False
    for check, texts in targets().items():
        faults: dict[str, str] = {}
        for _ in range(inputs):
            text = mutated(texts, rng)
            try:
                check(text)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                faults.setdefault(f"{frame.name}:{frame.lineno} {error!r:.80}", ascii(text)[:400])
        print(f"{check.__name__}: {inputs} inputs, {len(faults)} faults", *faults.items(), sep="\n")
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
