import gzip
import io
import json
import os
import random
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from titolario.enrich.corpus import tokenise
from titolario.enrich.labels import label_key
from titolario.enrich.labels.broader import FIELDS
from titolario.enrich.labels.labeller import Labeller, fit_labels
from titolario.ingest.cleaning import clean_text
from titolario.model.topics import Part, Text


def act(title="", *parts, labels=()):
    return Text(title, title, tuple(Part(*part) for part in parts), labels)


def untitled(text, labels=()):
    return act("", ("", text), labels=labels)


def fit(*texts):
    return fit_labels(tokenise(texts))


def displays(text):
    return [label.display for label in fit(text)[1][0]]


WASTE = act(
    "Disposizioni in materia di rifiuti urbani e di raccolta differenziata",
    ("Finalità", "La presente legge disciplina la gestione dei rifiuti urbani e tutela l'ambiente."),
    ("Discariche", "Le discariche sono autorizzate dall'ARPA. L'ARPA controlla ogni anno le discariche."),
    ("Entrata in vigore", "La presente legge entra in vigore il 3 marzo 2031."),
)
CLOSING = """La presente legge, munita del sigillo dello Stato, sarà inserita nella Raccolta ufficiale
degli atti normativi della Repubblica italiana. È fatto obbligo a chiunque spetti di osservarla.
Data a Roma, addì 4 maggio 2031 BELLAVITA Fontana, Presidente del Consiglio dei ministri
Visto, il Guardasigilli: Quercia"""


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Disposizioni urgenti in materia di contratti pubblici", "contratti pubblici"),
        ("Norme sul procedimento amministrativo e sul diritto di accesso", "diritto di accesso"),
        ("Norme per la sicurezza dei lavori in quota", "lavori"),  # its lemma is "lavorio"
        ("Incentivi per i veicoli elettrici", "veicoli elettrici"),
        ("Modifiche in materia di misure cautelari", "misure cautelari"),  # a term made of a slight word
        ("Disciplina del pubblico impiego", "pubblico impiego"),  # the adjective comes first
        ("Nuove norme in materia di adozione", "adozione"),  # elsewhere only what is done to a subject
        ("Norme per la Spesa Sanitaria e per le Farmacie Rurali", "spesa sanitaria"),
        ("Limiti alle radiazioni non ionizzanti", "radiazioni non ionizzanti"),
        ("Istituzione dei «boschi urbani»", "boschi urbani"),
        ("Crediti d'imposta cedibili per le librerie", "crediti d'imposta"),
        ("Riordino del Ministero della pesca e della caccia", "Ministero della pesca e della caccia"),
        ("DISCIPLINA DELLE ACQUE TERMALI IN CAMPANIA", "acque termali"),
        ("DISCIPLINA DELLE ACQUE TERMALI IN CAMPANIA", "Campania"),
        ("ESENZIONE DALL'IVA PER I LIBRI SCOLASTICI", "IVA"),
    ],
)
@pytest.mark.parametrize("make", [act, untitled])
def test_a_lone_title_gives_its_subject_as_written(make, title, expected):
    assert expected in displays(make(title))


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("Disposizioni in materia di caccia", "disposizioni materia"),
        (
            "Modifica dell'articolo 3 della legge 4 maggio 2031, n. 12, sulla caccia",
            "articolo legge maggio 2031",
        ),
        ("Il sindaco che rilascia il permesso di caccia deve avvisare i residenti", "rilascia avvisare deve"),
        ("La norma, nel consentire la caccia, tutela i boschi", "consentire"),
        ("Protezione dei parchi urbani e rurali dalla caccia", "rurali"),  # an adjective with no noun
        ("Funzioni delegate ai comuni sulla caccia", "delegate"),  # a clause, cut short
        ("Incarico sulla caccia alla dott.ssa Ada VERDICCHI e al prof. Ugo Monti", "ada verdicchi ugo monti"),
        ("Accordo sulla caccia, fatto a Lisbona il 3 marzo 2031", "lisbona fatto"),
        ("Contributi a favore della caccia, ai sensi e in attuazione del piano", "favore sensi attuazione"),
        ("Il danno alla caccia causato da [PERSONA_1] e da [PERSONA_2] in [LUOGO_1]", "persona luogo"),
    ],
)
def test_what_is_no_subject_is_in_no_label(text, unwanted):
    words = {word for display in displays(untitled(text)) for word in display.lower().split()}
    assert "caccia" in words
    assert not words & set(unwanted.split())


def test_an_act_gets_its_title_first_then_its_headings_and_text():
    labels = fit(WASTE)[1][0]
    assert {label.name for label in labels[:2]} == {"rifiuti urbani", "raccolta differenziata"}
    assert {("discariche", "discariche"), ("arpa", "ARPA")} <= {
        (label.name, label.display) for label in labels
    }
    assert labels[0].salience == 1 > labels[-1].salience > 0


def test_formulas_and_signatures_add_nothing():
    signed = Text(WASTE.id, WASTE.title, (*WASTE.parts, Part("", CLOSING)))
    assert set(displays(signed)) == set(displays(WASTE))


def test_a_heading_that_runs_into_its_text_still_counts_most():
    text = "Usucapione abbreviata Il compratore avvisa il venditore, e il venditore risarcisce il compratore."
    assert displays(untitled(text))[0] == "usucapione abbreviata"


def test_the_end_of_a_long_act_counts():
    filler = [("", "Si applicano le disposizioni di cui al comma 1 del presente articolo.")] * 3000
    last = ("", "Gli impianti eolici sono censiti. Per gli impianti eolici serve una licenza.")
    assert "impianti eolici" in displays(act("Disposizioni varie", *filler, last))


def test_a_long_act_gets_ten_labels_and_a_short_one_five():
    subjects = "caccia pesca miniere foreste musei teatri ferrovie dogane farmacie piscine dighe alberghi"
    parts = [("", f"Si applicano le norme in materia di {subject}.") for subject in subjects.split()]
    assert [len(displays(act("Disposizioni varie", *parts * times))) for times in (1, 100)] == [5, 10]


def test_a_short_title_is_filled_up_with_its_own_parts():
    found = displays(untitled("Disciplina della professione di guida subacquea"))
    assert found[0] == "guida subacquea"
    assert len(found) == 3


def test_a_short_list_has_room_for_the_fuller_form_of_a_label():
    found = displays(untitled("Norme su dighe, cave e anagrafe dei fari"))
    assert {"fari", "anagrafe dei fari"} <= set(found)


@pytest.mark.parametrize(
    ("title", "field", "expected"),
    [
        ("Norme sulla mensa scolastica", "scuola", True),
        ("Tutela della proprietà industriale", "proprietà intellettuale", True),
        ("Tutela della proprietà industriale", "imprese", False),  # the pair overrules its second word
        ("Contrasto delle occupazioni abusive", "lavoro", False),  # an ambiguous word, alone
    ],
)
def test_a_document_gets_the_field_that_its_labels_point_to(title, field, expected):
    assert (field in displays(act(title))) == expected


def test_every_field_that_can_be_a_label_has_words():
    listed = files("titolario.enrich").joinpath("fields.txt").read_text(encoding="utf-8")
    assert [name for name in FIELDS if f"\n{name}:" not in listed] == []


def test_a_banned_label_gives_its_place_to_the_next_best():
    text = untitled("Norme sulle dighe, sulle miniere, sulle dogane, sulle piscine, sulle funivie e sui fari")
    labeller, (before,) = fit(text)
    corpus = tokenise([text])
    banning, (after,) = fit_labels(corpus, banned=[before[0].name.upper()])
    assert len(after) == len(before) == 5
    assert before[0].name not in {label.name for label in after}
    assert Labeller.from_arrays(banning.to_arrays()).label(corpus) == [after]
    assert {label.name for label in labeller.excluding([before[0].name]).label(corpus)[0]} == {
        label.name for label in after
    }
    assert before[0].name in {label.name for label in banning.excluding([]).label(corpus)[0]}


def test_a_ban_reaches_fields_and_input_labels():
    corpus = tokenise([act("Norme sulla mensa scolastica", labels=("Pasti", "Diete"))])
    names = {label.name for label in fit_labels(corpus, banned=["scuole", "pasto"])[1][0]}
    assert names == {"mensa scolastica", "mensa", "diete"}


def test_a_word_gives_way_to_the_term_that_it_always_stands_in():
    titles = [
        untitled(f"Istituzione di una commissione di inchiesta n. {n} su miniere e dighe") for n in range(9)
    ]
    names = {label.name for label in fit(*titles)[1][0]}
    assert names == {"commissione di inchiesta", "miniere", "dighe"}


def test_variants_take_the_commonest_spelling():
    titles = ["Norme sui contratti agrari", "CONTRATTI AGRARI", "Forma del contratto agrario"]
    labeller, labels = fit(*map(act, titles))
    later = labeller.label(tokenise([act("Durata del Contratto Agrario")]))
    assert {own[0].name for own in labels + later} == {"contratti agrari"}


@pytest.mark.parametrize(
    "text", [act(), untitled("DECRETO DECADUTO"), untitled("Cfr. sent. n. 12/2031."), act("§")]
)
def test_a_text_with_no_subject_has_no_labels(text):
    assert fit(text)[1] == [[]]
    assert fit(text, WASTE, text)[1][::2] == [[], []]


def test_an_empty_corpus_gives_a_labeller_that_works():
    labeller, labels = fit()
    assert labels == labeller.label(tokenise([])) == []
    restored = Labeller.from_arrays(labeller.to_arrays())
    assert "rifiuti urbani" in [label.name for label in restored.label(tokenise([WASTE]))[0]]


def test_input_labels_are_all_kept_and_merge_with_the_text():
    brought = (
        "Rifiuto urbano",
        "IGIENE PUBBLICA",
        "igiene  pubblica",
        "UNESCO",
        " ",
        *(f"voce {n}" for n in range(12)),
    )
    labels = fit(Text("1", WASTE.title, WASTE.parts, brought))[1][0]
    given_ones = {label.display: label.salience for label in labels if label.source == "input"}
    assert given_ones.keys() == {"rifiuti urbani", "igiene pubblica", "UNESCO", *brought[5:]}
    assert given_ones["rifiuti urbani"] > given_ones["igiene pubblica"] == 0.5
    assert len({label.name for label in labels}) == len(labels) > len(given_ones)


def test_an_input_label_needs_no_text():
    assert [label.name for label in fit(act(labels=("Caccia",)))[1][0]] == ["caccia"]


def test_labels_do_not_depend_on_the_hash_seed():
    script = f"""
from titolario.enrich.corpus import tokenise
from titolario.enrich.labels.labeller import fit_labels
from titolario.model.topics import Part, Text
labeller, labels = fit_labels(tokenise([{WASTE!r}, {untitled("Norme sui rifiuti", ("a", "b"))!r}]))
print(labels, [array.tolist() for array in labeller.to_arrays().values()])
"""
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


_VOCABULARY = """il la di del della d' a per e non che , . ( « 3 in materia tutela Ministero codice Campania
IVA rifiuti RIFIUTO urbani diritto accesso misure cautelari pubblico impiego delegate revoca legge Il"""
_WORDS = st.sampled_from(_VOCABULARY.split())
_SENTENCES = st.lists(_WORDS, max_size=12).map(" ".join) | st.text(max_size=12)
_TEXTS = st.builds(
    Text, st.just("id"), _SENTENCES, st.lists(st.builds(Part, _SENTENCES, _SENTENCES), max_size=2)
)


@given(st.lists(_TEXTS, max_size=4))
def test_a_document_gets_the_same_labels_alone_and_in_any_order(texts):
    labeller, labels = fit(*texts)
    assert [labeller.label(tokenise([text]))[0] for text in texts] == labels
    assert fit(*reversed(texts))[1] == labels[::-1]
    assert all(
        0 <= label.salience <= 1 and label.name == label.display.lower() for own in labels for label in own
    )


@pytest.fixture(scope="module")
def real_acts(shared_data):
    with gzip.open(shared_data / "laws" / "acts.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    texts = [
        act(
            clean_text(row["title"]),
            *((clean_text(a["heading"]), clean_text(a["text"])) for a in row["articles"]),
        )
        for row in rows
    ]
    return texts, *fit(*texts)


def test_real_acts_get_three_to_ten_labels_with_one_name_a_key(real_acts):
    _, _, labels = real_acts
    assert max(map(len, labels)) == 10
    assert sum(len(own) >= 3 for own in labels) >= 0.98 * len(labels)
    names = {label.name for own in labels for label in own}
    assert len({label_key(name) for name in names}) == len(names)
    expected = ("contratti pubblici", "procedimento amministrativo", "diritto di accesso")
    assert set(map(label_key, expected)) <= set(map(label_key, names))


def test_real_acts_keep_their_labels_when_shuffled_or_relabelled_from_storage(real_acts):
    texts, labeller, labels = real_acts
    order = random.Random(0).sample(range(len(texts)), len(texts))
    assert fit(*(texts[n] for n in order))[1] == [labels[n] for n in order]

    stored = io.BytesIO()
    np.savez_compressed(stored, **labeller.to_arrays())
    stored.seek(0)
    restored = Labeller.from_arrays(dict(np.load(stored, allow_pickle=False)))
    assert restored.label(tokenise(texts[n] for n in order[:100])) == [labels[n] for n in order[:100]]
