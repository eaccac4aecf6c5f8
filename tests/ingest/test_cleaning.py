import pytest
from hypothesis import given
from hypothesis import strategies as st

from titolario.ingest.cleaning import clean_text, mend_accents, split_notes


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("l'attivita' puo' essere piu' ampia", "l'attività può essere più ampia"),
        ("E' cosi', perche' e' gia' cio' che sara'.", "È così, perché è già ciò che sarà."),
        ("ne' per se' ne' per ventitre' giorni, cioe'", "né per sé né per ventitré giorni, cioè"),
        ("LIBERTA' E NONCHE'", "LIBERTÀ E NONCHÉ"),
        ("l' anno e dell' Ente", "l'anno e dell'Ente"),
        ("un po' di tempo, a' termini di legge", "un po' di tempo, a' termini di legge"),
        ("il giudice 'a quo' e' competente", "il giudice 'a quo' è competente"),
        ("per 'vendita' si intende la facolta'", "per 'vendita' si intende la facoltà"),
        ("per 'attivita' di ricerca' si intende", "per 'attività di ricerca' si intende"),
        ("la 'ndrangheta e la societa' civile", "la 'ndrangheta e la società civile"),
        ("latitudine 41° 20' nord", "latitudine 41° 20' nord"),
    ],
)
def test_accents(typed, mended):
    assert mend_accents(typed) == mended


@pytest.mark.parametrize(
    ("raw", "wording"),
    [
        ("agiscono ((per via telematica)), sempre", "agiscono per via telematica, sempre"),
        ("la multa ((...)) e l'arresto (( . . . )).", "la multa e l'arresto."),
        ("è punito. ((12))\n((7a))", "è punito."),
        ("da 85 a 337 euro. (19) (29)\n2. Altro.", "da 85 a 337 euro.\n2. Altro."),
        ("(( (Finalità). ))", "(Finalità)."),
        ("((2-bis. Primo.\n2-ter. Secondo.))", "2-bis. Primo.\n2-ter. Secondo."),
        ("((primo))((secondo))", "primo secondo"),
        ("chiuso altrove.))", "chiuso altrove."),
        ("i casi (comma 1, lettera b)) previsti", "i casi (comma 1, lettera b)) previsti"),
        ("((di cui alla lettera b))) e altro", "di cui alla lettera b) e altro"),
        ("(1) Primo paragrafo.", "(1) Primo paragrafo."),
        ("dell\x92ente\u00a0e  dell’albo ,\r\n\r\n poi", "dell'ente e dell'albo,\npoi"),
        ("citta\u0300 << storica >>", "città «storica»"),
        ("AGGIORNAMENTO DELLE LISTE DEGLI ENTI SOPPRESSI", "AGGIORNAMENTO DELLE LISTE DEGLI ENTI SOPPRESSI"),
    ],
)
def test_wording(raw, wording):
    assert split_notes(raw) == (wording, "")


@pytest.mark.parametrize(
    ("raw", "wording", "notes"),
    [
        ("Testo. ((2))\n-------\nAGGIORNAMENTO (2)\nUna nota.", "Testo.", "AGGIORNAMENTO (2)\nUna nota."),
        ("Uno. AGGIORNAMENTO (2) Nota. Art. 2. Due.", "Uno. Art. 2. Due.", "AGGIORNAMENTO (2) Nota."),
        ("Uno. AGGIORNAMENTO (2) Nota.\nArt. 2\nDue.", "Uno.\nArt. 2\nDue.", "AGGIORNAMENTO (2) Nota."),
        (
            "Testo. La L. 1 marzo 2091, n. 3 ha disposto (con l'art. 2) la proroga.",
            "Testo.",
            "La L. 1 marzo 2091, n. 3 ha disposto (con l'art. 2) la proroga.",
        ),
        (
            "1. Uno.\n2. ((COMMA ABROGATO DAL D.LGS. 1 MARZO 2091, N. 3)).\n3. Tre.",
            "1. Uno.\n3. Tre.",
            "2. COMMA ABROGATO DAL D.LGS. 1 MARZO 2091, N. 3",
        ),
        (
            "Uno. PERIODO SOPPRESSO DALLA L. 1 MARZO 2091, N. 3. Il resto vale.",
            "Uno. Il resto vale.",
            "PERIODO SOPPRESSO DALLA L. 1 MARZO 2091, N. 3.",
        ),
        ("Testo.\nNote all'art. 1:\nArt. 9 altrui.", "Testo.", "Note all'art. 1:\nArt. 9 altrui."),
    ],
)
def test_notes_are_kept_apart(raw, wording, notes):
    assert split_notes(raw) == (wording, notes)


PIECES = [
    "attivita'",
    "e'",
    "l' anno",
    "po'",
    "'a quo'",
    "((nuovo testo))",
    "((3))",
    "((...))",
    "(lettera a))",
]
PIECES += ["legge.", "comma,", "\n", "1.", "AGGIORNAMENTO (3)", "COMMA ABROGATO DALLA L. 1 MAGGIO 2091, N. 2"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_cleaning_twice_changes_nothing(text):
    cleaned = clean_text(text)
    assert clean_text(cleaned) == cleaned
    assert "((" not in cleaned
