import datetime
from pathlib import Path

import pytest

from titolario.errors import InputError
from titolario.ingest.inputs import find_inputs
from titolario.ingest.items import Bundle, File
from titolario.ingest.laws import read_law

ACT = "urn:nir:stato:legge:2091-08-07;241"


def read(text, name="a.txt"):
    return read_law(File(name, text.encode()))


def outline(law):
    return [(article.number, article.heading, article.text) for article in law.articles]


@pytest.mark.parametrize(
    ("head", "identifier"),
    [
        ("LEGGE 7 agosto 2091, n. 241", ACT),
        ("Legge n. 241 del 07/08/2091", ACT),
        ("Gazzetta Ufficiale\n\nL. 7 agosto 2091 n° 241", ACT),
        (f"URN: {ACT}", ACT),
        ("D.Lgs. 241/2091", "urn:nir:stato:decreto.legislativo:2091;241"),
        ("DECRETO-LEGGE 1° marzo 2091, n. 3", "urn:nir:stato:decreto.legge:2091-03-01;3"),
        ("D.P.R. 1 marzo 2091, n. 3", "urn:nir:presidente.repubblica:decreto:2091-03-01;3"),
        (
            "MINISTERO DELLA SALUTE\nDECRETO 1 marzo 2091, n. 3",
            "urn:nir:ministero.salute:decreto:2091-03-01;3",
        ),
        ("Regione Puglia\nLegge regionale 1 marzo 2091, n. 3", "urn:nir:regione.puglia:legge:2091-03-01;3"),
    ],
)
def test_an_act_names_itself(head, identifier):
    law = read(f"{head}\nNorme sulla qualita' delle\nacque. (091G0294)\n\nIL PRESIDENTE\n\nArt. 1\nUn testo.")
    assert (law.id, law.title) == (identifier, "Norme sulla qualità delle acque")
    assert law.preamble.endswith("IL PRESIDENTE")


@pytest.mark.parametrize(
    "head",
    [
        "Modifiche alla legge 7 agosto 2091, n. 241",
        "Modifiche alla\nlegge 7 agosto 2091, n. 241",
        "Regolamento\nVista la\nLegge 7 agosto 2091, n. 241",
        "Legge regionale 7 agosto 2091, n. 241",
        "CIRCOLARE n. 3\nLegge 7 agosto 2091, n. 241: chiarimenti",
    ],
)
def test_an_act_that_is_only_mentioned_does_not_lend_its_name(head):
    assert read(f"{head}\nArt. 1\nUn testo.", "mio atto.txt").id.startswith("mio-atto-")


def test_files_of_one_name_stay_apart_and_an_edited_file_keeps_its_id():
    first, other, edited = (read(f"Art. 1\n{one}.\nArt. 2\n{two}.").id for one, two in ("AB", "CB", "AD"))
    assert first == edited != other


def test_the_file_name_can_name_the_act():
    assert read("Art. 1\nUn testo.", "LEGGE 7 agosto 2091, n. 241.txt").id == ACT


@pytest.mark.parametrize(
    "article",
    [
        "Art. 2-bis\n(Oggetto)\n1. Il testo\ncontinua.",
        "ART. 2 BIS.\n\nOggetto\n\n1. Il testo continua.",
        "Articolo 2-bis - Oggetto\n1. Il testo continua.",
        "Art.2bis (Oggetto). - 1. Il testo continua.",
        "((Art. 2-bis\n(Oggetto).\n1. Il testo continua.))",
    ],
)
def test_article_layouts(article):
    assert outline(read(article)) == [("2-bis", "Oggetto", "1. Il testo continua.")]


def test_contents_quotations_chapters_signatures_and_annexes():
    law = read(
        "Titolo dell'atto\n\nArt. 1 Modifiche\nArt. 2 Fine\n\n"
        "Art. 1\nVale l'\narticolo 7.\nSono inseriti: «Art. 8. Otto.\nArt. 9. Nove.».\n"
        "Capo II\nDisposizioni finali\n"
        "Art. 2\nEntra in vigore.\nLa presente legge, munita del sigillo dello Stato, vale.\nROSSI\n"
        "Allegato A\nElenco delle specie.\nALLEGATO B\nArt. 1\n(Abrogato)"
    )
    assert [(a.annex, a.number, a.text, a.repealed) for a in law.articles] == [
        ("", "1", "Vale l'articolo 7.\nSono inseriti: «Art. 8. Otto.\nArt. 9. Nove.».", False),
        ("", "2", "Entra in vigore.", False),
        ("a", "unico", "Elenco delle specie.", False),
        ("b", "1", "Abrogato", True),
    ]


def test_articles_in_straight_quotes_stay_in_the_article_that_quotes_them():
    law = read('Art. 1\nSono inseriti:\n"Art. 8\nOtto.\nArt. 9\nNove.".\nArt. 1-bis\nAltro.')
    assert [article.number for article in law.articles] == ["1", "1-bis"]


def test_a_code_without_its_decree_stands_in_the_codes_annex():
    articles = "".join(f"Art. {number}\nUn testo.\n" for number in range(1, 20))
    assert {article.annex for article in read(f"R.D. 16 marzo 1942, n. 262\n{articles}").articles} == {"2"}


@pytest.mark.parametrize(
    ("text", "title", "wording"),
    [("Una sola frase.", "a", "Una sola frase."), ("Avviso\n\nUna frase.", "Avviso", "Una frase.")],
)
def test_a_text_without_articles_is_one_article(text, title, wording):
    law = read(text)
    assert (law.title, outline(law)) == (title, [("unico", "", wording)])


def test_markdown_as_a_user_writes_it():
    law = read(
        "---\nTitle: Pesca\nid: reg-010\ndate: 07/08/2091\ntags: [pesca, mare]\n---\n# Pesca\n\n"
        f"**Art. 1** - *Reti*\n\n1. Vale la [legge](https://example.org/N2Ls?{ACT}~art2) &amp; altro:\n"
        "- a) le __reti__ da 2 * 3 m;\n\n1-bis\\. Fine. <!-- bozza -->\n\n---\n",
        "a.md",
    )
    assert (law.id, law.title, law.date, law.labels) == (
        "reg-010",
        "Pesca",
        datetime.date(2091, 8, 7),
        ("pesca", "mare"),
    )
    assert outline(law) == [("1", "Reti", "1. Vale la legge & altro:\na) le reti da 2 * 3 m;\n1-bis. Fine.")]
    assert [(link.target.document, link.target.article) for link in law.articles[0].links] == [(ACT, "2")]


def test_markdown_without_articles_is_divided_at_its_headings():
    law = read("# Linee guida\n\n## Scopo\nUno.\n\n## Ambito\nDue.", "a.md")
    assert (law.title, outline(law)) == ("Linee guida", [("1", "Scopo", "Uno."), ("2", "Ambito", "Due.")])


def test_a_bundle_follows_its_index():
    index = File(
        "a/_index.md", f"---\nurn: {ACT}\n---\n- [Art. 10](art-10.md)\n- [Art. 2](art-2.md)".encode()
    )
    files = tuple(File(f"a/art-{number}.md", b"# Art. 0\n\nUn testo.") for number in ("2", "3bis", "10"))
    assert [article.number for article in read_law(Bundle("a", index, files)).articles] == [
        "10",
        "2",
        "3-bis",
    ]
    with pytest.raises(InputError, match="one article of an act"):
        read_law(Bundle("a", None, files[:1]))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", " \n\n", "no text"),
        ("a.txt", "a\0b\0c\0", "not text"),
        ("a.txt", "\n" * 600_000, "limit of 500,000 lines"),
        ("a.md", "---\ntitle: a: b\n---\nTesto.", "not valid YAML at line 2"),
        ("a.md", f"---\ntitle: {'[' * 30}{']' * 30}\n---\nTesto.", "nested deeper"),
        ("a.pdf", "%PDF", "cannot be read from a .pdf"),
    ],
    ids=lambda value: value[:20].replace("\0", ""),
)
def test_refusals(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)


def test_the_examples_are_invented_and_complete():
    laws = [read_law(item) for item in find_inputs([Path(__file__).parents[2] / "examples"])]
    assert len({law.id for law in laws}) == 18
    assert all(law.year > 2090 and law.title and law.articles for law in laws)
