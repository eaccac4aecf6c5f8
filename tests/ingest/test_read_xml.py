import datetime
import pickle

import pytest

from titolario.errors import InputError
from titolario.ingest.items import File
from titolario.ingest.laws import JudgmentInput, read_law

ACT = "urn:nir:stato:legge:2091-03-01;5"
OTHER = "urn:nir:stato:legge:2090-01-02;7"
ARTICLE = '<article eId="art_1"><num>Art. 1.</num><content><p>{}</p></content></article>'


def akn(text="Testo.", *, body="", meta="", after="", prolog="", kind="act", name="a.xml"):
    xml = f"""{prolog}<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><{kind}>
        <meta><identification><FRBRWork><FRBRuri value="/akn/it/act/LEGGE/stato/2091-03-01/5"/></FRBRWork>
        </identification>{meta}</meta><body>{body or ARTICLE.format(text)}</body>{after}
        </{kind}></akomaNtoso>"""
    return read_law(File(name, xml.encode()))


def nir(body, meta=f'<descrittori><urn valore="{ACT}"/></descrittori>'):
    xml = f"""<NIR xmlns="http://www.normeinrete.it/nir/2.2/" xmlns:xlink="http://www.w3.org/1999/xlink">
        <Legge><meta>{meta}</meta><articolato>{body}</articolato></Legge></NIR>"""
    return read_law(File("a.xml", xml.encode()))


def links(article):
    return {(link.kind, link.target.article, link.target.fragment) for link in article.links}


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("la modifica dell'art. 4, comma 1", {("AMENDS", "4", "")}),
        ("l'introduzione del comma 2-bis all'art. 4", {("AMENDS", "4", "")}),
        ("l'abrogazione dell'art. 4", {("REPEALS", "4", "")}),
        ("l'abrogazione dell'intero provvedimento", {("REPEALS", "", "")}),
        (
            "l'abrogazione dei commi 2 e 3 dell'art. 4",
            {("REPEALS", "4", "comma2"), ("REPEALS", "4", "comma3")},
        ),
        (
            "la modifica dell'art. 4, comma 2 e la soppressione della lettera e) dell'art. 4, comma 1",
            {("AMENDS", "4", ""), ("REPEALS", "4", "comma1-lete")},
        ),
    ],
)
def test_the_action_comes_from_the_prose_and_passive_changes_are_left_out(action, expected):
    mod = f"""<textualMod type="insertion"><source href="{ACT}#1"/><destination href="{OTHER}#%s"/>
        <new>ha disposto (con l'art. 1, comma 1) {action}.</new></textualMod>"""
    meta = f"<activeModifications>{mod % 4}</activeModifications>"
    law = akn(meta=f"<analysis>{meta}<passiveModifications>{mod % 9}</passiveModifications></analysis>")
    assert links(law.articles[0]) == expected
    assert not law.links


def test_links_in_notes_are_not_the_articles():
    ref = '<ref href="/akn/it/act/legge/stato/2090-01-02/7/!main#art_%s">legge</ref>'
    law = akn(f"Vale la{ref % 2} e la {ref % 2}.</p><p>AGGIORNAMENTO (1)</p><p>Si veda la {ref % 3}.")
    [article] = law.articles
    assert article.text == "Vale la legge e la legge."
    assert [(link.target.document, link.target.article, link.count) for link in article.links] == [
        (OTHER, "2", 2)
    ]


def test_a_quoted_article_is_part_of_the_one_that_quotes_it():
    quoted = "<mod><quotedStructure><article><num>Art. 9</num><p>Nuovo.</p></article></quotedStructure></mod>"
    assert [article.text for article in akn(f"È inserito:{quoted}").articles] == [
        "È inserito:\nArt. 9 Nuovo."
    ]


def test_annexes_with_and_without_articles():
    doc = '<attachment><doc name="%s"><mainBody><p>%s</p></mainBody></doc></attachment>'
    docs = doc % ("Allegato I.8 - art. 2 bis", "Titolo\nArticolo 2-bis\n(Scopo)\nUno.") + doc % (
        "Allegato B",
        "Due.",
    )
    law = akn(after=f"<attachments>{docs}</attachments>")
    assert [(a.annex, a.number, a.heading, a.text, a.notes) for a in law.articles[1:]] == [
        ("i.8", "2-bis", "Scopo", "Uno.", "Titolo"),
        ("b", "unico", "", "Due.", ""),
    ]


def test_the_pieces_of_a_long_article_are_one_article():
    law = akn(body=ARTICLE.format("1. Uno.") + ARTICLE.format("101. Centouno."))
    assert [article.text for article in law.articles] == ["1. Uno.\n101. Centouno."]


def test_the_file_name_gives_the_version_when_the_metadata_do_not():
    assert akn(name="091G0005_VIGENZA_20930405.xml").version == datetime.date(2093, 4, 5)


def test_outside_entities_and_dtds_are_never_read(tmp_path):
    (tmp_path / "secret.txt").write_text("SEGRETO")
    (tmp_path / "a.dtd").write_text('<!ENTITY other "SEGRETO">')
    prolog = f"""<!DOCTYPE akomaNtoso SYSTEM "{tmp_path}/a.dtd" [
        <!ENTITY outside SYSTEM "{tmp_path.as_uri()}/secret.txt"><!ENTITY own "ente">]>"""
    [article] = akn("Il 1&deg; &own; &outside; &other;", prolog=prolog).articles
    assert article.text == "Il 1° ente &other;"


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    with pytest.raises(InputError, match="entities that multiply"):
        akn("&e10;", prolog=f'<!DOCTYPE akomaNtoso [<!ENTITY e0 "ah">{entities}]>')


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<!DOCTYPE html><html><body><br></body></html>", "web page"),
        ("<akomaNtoso><act>", "not well-formed XML: tag not finished at line 1"),
        ("<a>" * 5000 + "</a>" * 5000, "256 elements deep"),
        ("<fattura/>", "root element is <fattura>"),
        ("<akomaNtoso><debate/></akomaNtoso>", "`debate`, not an act"),
        ("<akomaNtoso><act/></akomaNtoso>", "no text"),
        ("<NIR/>", "no NormeInRete document"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(xml, cause):
    with pytest.raises(InputError, match=cause):
        read_law(File("a.xml", xml.encode()))


def test_a_judgment_is_handed_over_and_its_message_names_nobody():
    with pytest.raises(JudgmentInput) as caught:
        akn("Ricorso di <party>Mario Rossi</party>.", kind="judgment")
    error = pickle.loads(pickle.dumps(caught.value))
    assert "Ricorso di Mario Rossi." in error.text
    assert "Rossi" not in f"{error} {error!r}"


def test_a_file_with_several_versions_gives_each():
    meta = f"""<descrittori><urn valore="{ACT}"/></descrittori>
        <eventi><evento id="t1" data="20910315"/><evento id="t2" data="20950101"/></eventi>"""
    law = nir(
        """<articolo finevigore="t2"><num>Art. 1</num><comma>Vecchio.</comma></articolo>
        <articolo iniziovigore="t2"><num>Art. 1</num><comma><num>1.</num><corpo>Entro
            <span finevigore="t2">dieci</span><span iniziovigore="t2">venti</span>
            giorni.</corpo></comma></articolo>
        <articolo finevigore="t2"><num>Art. 2</num><comma>Caduto.</comma></articolo>""",
        meta,
    )
    assert law.version == datetime.date(2095, 1, 1)
    assert [(a.number, a.text, a.repealed) for a in law.articles] == [
        ("1", "1. Entro venti giorni.", False),
        ("2", "Caduto.", True),
    ]
    [first] = law.earlier
    assert first.version == datetime.date(2091, 3, 15)
    assert [(a.text, a.repealed) for a in first.articles] == [("Vecchio.", False), ("Caduto.", False)]


def test_wording_that_is_only_added_makes_a_version():
    meta = f"""<descrittori><urn valore="{ACT}"/></descrittori><ciclodivita><eventi>
        <evento id="t1" data="20910315"/><evento id="t2" data="20950101" fonte="rp1"/></eventi>
        <relazioni><passiva id="rp1" xlink:href="{OTHER}"/></relazioni></ciclodivita>"""
    law = nir(
        """<articolo><num>Art. 1</num><comma>Uno <span iniziovigore="t2">o due </span>giorni.</comma>
        </articolo><articolo iniziovigore="t2"><num>Art. 1 bis</num><comma>Nuovo.</comma></articolo>""",
        meta,
    )
    assert [[a.text for a in version.articles] for version in (*law.earlier, law)] == [
        ["Uno giorni."],
        ["Uno o due giorni.", "Nuovo."],
    ]
    assert law.changes == ((datetime.date(2095, 1, 1), OTHER),)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("<t:document/>", "lost the `id`"),
        ('<t:document id="a" year="MMXX"/>', "`year` that is not a number"),
        ('<t:document id="a"><t:link relation="X]->() //" document="b"/></t:document>', "no relation"),
    ],
)
def test_a_damaged_export_is_refused(record, cause):
    with pytest.raises(InputError, match=cause):
        akn(meta=f'<proprietary xmlns:t="urn:titolario:akn">{record}</proprietary>')


def test_links_within_the_act_lead_only_to_its_other_articles():
    refs = "".join(f'<rif xlink:href="#art{number}-com1">qui</rif> ' for number in (1, 2, 8))
    law = nir(f"<articolo><num>Art. 1</num>{refs}</articolo><articolo><num>Art. 2</num>Due.</articolo>")
    assert links(law.articles[0]) == {("CITES", "2", "comma1")}
