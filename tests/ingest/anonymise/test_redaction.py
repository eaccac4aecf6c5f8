import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fuzzing import check_anonymiser
from titolario.errors import UsageError
from titolario.ingest.anonymise import Policy, anonymise, anonymise_pieces

# Exactly what stands between ⟦ and ⟧ is hidden.
PEOPLE = [
    "proposto da ⟦ZANCUTTI ERMETE⟧, difeso dagli avv.ti ⟦Ada Sordo⟧, ⟦LO MUTO Lino⟧ e ⟦Ivo de Cieco⟧",
    "Ricorre ⟦Widmer Squarzoni⟧; lo ⟦SQUARZONI⟧ insiste.",
    # An ordinary word is a name once the judgment has shown it to be one, earlier mentions too.
    "⟦Tegola⟧ tace. Il teste ⟦Ubaldo Tegola⟧ riferisce che una tegola cadde.",
    "contro ⟦DEL GIUDICE ASSUNTA⟧ e ⟦Mario Conti⟧, davanti al Giudice di pace e alla Corte dei Conti",
    "Il Tribunale di Messina ha condannato ⟦Messina Carlo⟧; il ⟦Messina⟧ ricorre.",
    "BAR SPORT DI ⟦CUCCHIAIO ERMES⟧ & C. SNC e la ditta individuale ⟦Nino Sedia⟧",
    "⟦Zhang Wei⟧, ⟦N'Diaye Fatou⟧, ⟦Jan van der Berg⟧ e ⟦Łukasz Żółć⟧ sono comparsi",
    "l'avv. ⟦Maria Grazia\nTetto⟧ e l'avv. ⟦Pietro Scor-\nzelli⟧",
    "il sig. ⟦mario zanchi⟧ ha firmato",
    "⟦R0SSI MARl0⟧ e ⟦Cesira 8evilacqua⟧ hanno firmato",
    "tra ⟦lonut Munteanu⟧ e ⟦Ghirlanda⟧, e poi con ⟦Zefferino Del vecchio⟧",
    "il sig. ⟦Nicolo\u0300 Lagana\u0300⟧ e ⟦R O S S E T T I⟧",
    "come ha riferito il ⟦Tappeti⟧",  # the article disagrees with the noun
    "patrocinato da ⟦Ugo Zampieri⟧ e da ⟦Scirocco Bonaria⟧",
    "difesi da ⟦CAMMELLO ILDEBRANDO⟧\n\nAPPELLANTE\n\nE\n\nGreen Valley GmbH",
    "La piccola ⟦Allodola⟧ (data di nascita: ⟦1.2.2015⟧) vive con la madre",
    "è comparso l'avv. ⟦BICCHIERE BASTIANO⟧, oggi sostituito",
    # Companies have presidents, managing directors and attorneys too.
    "Alfa S.p.A., in persona del Presidente ⟦Ugo Zampieri⟧ e del consigliere delegato ⟦Ida Fumi⟧",
    "FORNO NUOVO SAS DI ⟦DI SEDIA Tavolo⟧ & C.",
    "in persona del procuratore generale dott. ⟦Remo Scalzi⟧",
    # A common word or a town is a name where the sentence uses it as one.
    "Il pagamento fu contestato. ⟦Calamaro⟧ non ha replicato.",
    "la somma fu consegnata a ⟦Bottiglia⟧, che la trattenne",
    "si rivolse allora al ⟦Martelletto⟧ per un prestito",
    "la Corte ha accertato che ⟦Cosenza⟧ aveva pagato",
    "la scrittura fu sottoscritta da ⟦Pavia⟧ e da ⟦Caserta⟧",
    "Il Tribunale di Caserta ha sentito il portiere ⟦Caserta⟧",
    "gli agenti ⟦Pavia⟧ e ⟦Calabria⟧, poi ⟦Zanchi⟧, ⟦Cremona⟧ e ⟦Tegola⟧",
    "la sig.ra ⟦Ada Zanchi⟧ in ⟦Milazzo⟧",
    "nella causa ⟦Esposito⟧ c/ ⟦Ruggirello⟧",
    "i crediti di Autofficina ⟦Zampedri⟧ e della ditta ⟦Tavola⟧",
    "il presidente della cooperativa, ⟦Ottorino Tempesta⟧",
    "l'avv. ⟦Van der Berg⟧ e gli eredi ⟦Diop⟧. 2. La perizia",
    "Difeso da\n⟦CHIESA LEARCO⟧\n⟦QUAGLIA CONCETTA⟧\n⟦PIAZZA KLAUS⟧",
    "⟦HU MEI⟧ VED. ⟦SINGH⟧, detta «⟦la Rossa⟧»",
    "ha sentito il faccendiere ⟦Mantova⟧ sul giornale diretto da ⟦Taranto⟧",
    "Intervenne la polizia. ⟦Matera⟧, vicino di casa, e il c.t.p. ⟦Cremona⟧ tacquero.",
    "la relazione dell'ing. ⟦Lo Giudice⟧",
    "tra ⟦massimo russo⟧ (c.f. ⟦rssmra80a01h501u⟧) e il sig. ⟦de rienzo⟧",
    "la ⟦Ginestra MALIZIA⟧ S.r.l. e il Panificio di ⟦MARSALA VALOROSO⟧ & C. s.n.c.",
    "⟦ARDITO AMATORE⟧, non costituito in giudizio",
    "l'ispettore ⟦Giudice⟧ e il socio ⟦Piazza⟧ tacciono. ⟦Corso⟧ negava.",
    "la Immobiliare ⟦Lo Presti⟧ S.r.l.",
    "la ⟦Valoroso Fornaio⟧ S.r.l. e gli eredi di ⟦Valoroso Fornaio⟧",
    "la ⟦Trapano⟧ S.r.l. locò ai coniugi ⟦Nguyen⟧ e ⟦Trapano⟧",
    "nega di conoscere ⟦LEALE FORCHETTA⟧ e di aver visto ⟦Gradito DE ROSIS⟧",
    "la ⟦Leale Cuscino⟧ S.r.l. e il socio accomandatario ⟦Leale Cuscino⟧",
    "con i legali ⟦Ada Zanchi⟧ - ⟦Graziosa OMBRELLO⟧",
    "Difeso da\n⟦DILIGENTE ZANCHI⟧ contro\n⟦Scaccia-Tizzoni Ombretta⟧",
    # A small town is someone, unless a word of place explains it.
    "il veicolo di ⟦Teano⟧ urtò il muro dello stabilimento di Melfi",
    "le quote sono di ⟦Zanchi⟧ (40%), ⟦Marsala⟧ (35%) e altri; costituzione di ⟦Ugo Sordo⟧ e di ⟦Anagni⟧",
    "condanna a pagare a ⟦GUBBIO⟧ la somma, con il collega ⟦POPESCU⟧",
    # The courts' own words are surnames too, and stay where they are not.
    "ha citato ⟦Di Stato⟧ davanti al Consiglio di Stato",
    "dagli avvocati ⟦DEL POPOLO ZANCHI UGO⟧, ⟦BANCA LUIGI⟧ e ⟦GENNAIO LUCA⟧",
    "il teste ⟦PREZIOSA CHIESA⟧ e il notaio ⟦CHERUBINO DI STATO⟧. ⟦DI STATO⟧ adiva il CONSIGLIO DI STATO",
    "Difeso da\n⟦Sesta Mario⟧ - ⟦SSTMRA80A01H501U⟧",
    "la posizione di ⟦Li⟧ è stralciata. Il resto segue",
    "⟦LI WEI⟧ nata a ⟦Prato⟧",
    "proposto da ⟦Santo Sereno⟧ e altri",
    "SI CHIEDE DI CONDANNARE ⟦MARCO D'AMATO⟧ PER AVERE VENDUTO AI CONIUGI ⟦TEGOLA⟧ E ⟦SORRENTO⟧",
    "le fatture della ⟦Iannaccaro⟧ Impianti s.r.l., di ⟦Van der Berg⟧ Srl e di Tecnoverde Impianti s.r.l.",
    "contro ⟦Tagliapiera⟧ Immobiliare S.r.l. e Sogelunga S.p.A.",
    "presso lo Studio ⟦Vergnasco⟧ in Roma",
    "l'avv. ⟦Dl MAIO CESIRA⟧ e ⟦STANZ10NE⟧; poi ⟦STANZIONE⟧",
    # A party stays a party between the judges and their formula, or below their signatures.
    "La Corte composta da Elio Tramonti, sul reclamo di ⟦Florin Zanchi⟧, ha pronunciato la seguente",
    "P.Q.M. Così deciso.\nIl Presidente\nElio Tramonti\nSi comunichi al presidente ⟦Ugo Zampieri⟧",
    "la convivente di ⟦Messina⟧ e il mediatore, ⟦Lucca⟧, videro mio padre ⟦Nello⟧",
    "Difeso da ⟦SALERNO GUARDIA⟧, e dall'avv. ⟦Ugo Zanchi Corti⟧; poi ⟦Corti⟧ tacque",
    "erano assenti ⟦Zanchi⟧ e ⟦Guida⟧; dillo a ⟦francesca⟧",
    "Testi:\n- ⟦Zanchi⟧, sentito\n- ⟦Ombra⟧ (assente)\n- ⟦Bortolan⟧, sentito",
]
DATA = [
    "con domicilio in Venezia, ⟦Cannaregio 466/G⟧; poi alla ⟦II Trav. Nucci 3⟧",
    "la ⟦particella 418 del foglio 22⟧ e il ⟦fog1io 5, numero 77⟧",
    "⟦ZANCHI Ugo⟧ (⟦Enna⟧, ⟦12.12.1966⟧), iscrizione pensionistica n. ⟦17554021⟧",
    "telefono: ⟦02/76.00.12.34⟧; nafo il ⟦5.11.1938⟧",
    "C.F. ⟦RSS MRA 80A01\nH501U⟧, ⟦rssmra80a01h501u⟧ e ⟦RSSMRAULALMHRLMU⟧",
    "codice ⟦RS5MRA8OA01H5O1U⟧ letto male",
    "P. IVA ⟦IT01234567890⟧, IBAN ⟦IT60 X054 2811 1010 0000 0123 456⟧",
    "l'auto targata ⟦AB 123 CD⟧, tel. ⟦06/12.34.567⟧ o ⟦+39 333 1234567⟧",
    "all'indirizzo ⟦avv.m.rossi@pec.\nordine.example.org⟧. Il ricorso",
    "in Roma, ⟦piazza del Popolo n. 18, int. 4⟧, e in ⟦CORSO ITALIA, 45/B - 20122 Milano (MI)⟧",
    "nata a ⟦Sant'Angelo dei Lombardi (AV)⟧ l'⟦11.02.1956⟧, e nato il ⟦1° marzo 1950⟧ in ⟦Marocco⟧",
    "censito al ⟦foglio 12, part. 345, sub 6⟧",
    "censito al ⟦foglio 1 1, particella 3 45⟧",
    "sono nati ⟦Ciro⟧, il ⟦2.2.2004⟧, e ⟦Rosa⟧, il ⟦15.11.2008⟧; poi ⟦Ugo⟧ (n. ⟦12.3.2012⟧)",
    "l'imputato, n. ⟦Casablanca (Marocco)⟧ ⟦01.01.1990⟧, decedeva il ⟦6 giugno 2018⟧",
    "nato il giorno ⟦ventidue marzo millenovecentottanta⟧ e nata il ⟦12.XI.1960⟧",
    "nato a ⟦Benin City, in Nigeria⟧, il ⟦10 ottobre 1995⟧",
    "POD ⟦IT001E44812099⟧, pos. INPS n. ⟦7804412290⟧, libretto postale n. ⟦000044812099⟧",
    "sito in ⟦Lungomare Pontino km 24,300⟧",
    "N. | Cognome | Nome | Data di nascita\n1 | ⟦PADELLA | LOREDANA⟧ | ⟦30/09/1979⟧ | 41",
    "Nato a: ⟦Tolmezzo⟧\nIl: ⟦11/11/1938⟧\nResidenza: ⟦Borgo San Rocco 2⟧",
    "in ⟦Hauptstrasse 14, 39030 Vandoies⟧, poi in ⟦via cola di rienzo 212⟧, e altrove",
    "dall'indirizzo IP ⟦192.0.2.44⟧, polizza n. ⟦448.120.99⟧",
    "patente di guida cat. B nr. ⟦RM5512784X⟧, mutuo n. ⟦741/0022458⟧, poi sul n. ⟦000012345678⟧",
    "il ⟦14 febbraio 2015⟧ è nato il figlio; il decesso, avvenuto a ⟦Terni⟧ in data ⟦12 gennaio 2020⟧",
    "il conto n. ⟦44712/8⟧ di chi è nato il ⟦3 marzo 1970⟧. Sul ⟦44712/8⟧ versò dal ⟦3 marzo 1970⟧",
    "data di nascita: ⟦11 maggio 1965⟧; sito in Potenza, ⟦Via del Pozzetto, n. 3/S⟧. Il resto",
    "nati rispettivamente il ⟦3 marzo 2009⟧ e il ⟦21 luglio 2012⟧",
    "vive al ⟦n. 15 di via dei Mille⟧, poi a Londra, ⟦221 Baker Street⟧",
    "Lavoratore | Matricola | Ore\n⟦Tegola⟧ | ⟦4417⟧ | 12",
    "sul profilo ⟦facebook.com/ugo.71⟧ come ⟦lupo_solitario77⟧",
]
PUBLIC = [
    "il conto di euro 125000, il rapporto n. 4412/2019, il prot. n. 202000123456 e il codice CIG 7412589630",
    "L'AVVOCATO DELLO STATO per la Camera Di Commercio Roma, trasferita a Teano",
    "Il Giudice ha visto la Piazza e il Corso di laurea nel mese di Maggio, come la Chiesa chiedeva",
    "partito da Taranto, percorse l'autostrada Caserta-Salerno e raggiunse Mantova",
    "l'Italia ha ratificato; il Comune di Pavia ha sede a Pavia e tratta con Roma Capitale",
    "spetta ai Consigli regionali, al Concessionario e alla Bottega di Restauro. Risulta priva di base.",
    "l'Agenzia (di seguito AE) resiste. AE lamenta l'uso della Tremonti ter",
    "Il Giudice di Pace avv. Elio Tramonti ha emesso la seguente sentenza",
    "Civile Ord. Sez. 5 Num. 1 Anno 2025\nPresidente: ORSINI GERLANDO\nRelatore: FUZZI RINALDO\n"
    "sul ricorso udita la relazione svolta dal Consigliere Rinaldo Fuzzi.",
    "La Corte d'appello composta da:\ndott. Elio Tramonti\ndott. Pia Sassoni\nha pronunciato la seguente",
    "Cass., Sez. Un., 12 marzo 2019, n. 7940, Rv. 653280-01; Corte EDU, Bracci c. Italia; la legge Pinto",
    "l'art. 37 della legge 11 marzo 1953, n. 87 e la LEGGE 7 AGOSTO 1990, N. 241",
    "in via preliminare e IN VIA PRINCIPALE, in corso al 31 dicembre 2013, per euro 300.000.000",
    "l'INPS, l'Agenzia delle Entrate, il Comune di San Giovanni in Persiceto e la Regione Valle d'Aosta",
    "l'Avvocatura dello Stato (ADS80224030587) contro Edilnova S.r.l. e LOGISTICA ADRIATICA SPA",
    "R E P U B B L I C A\nI N N O M E D E L P O P O L O I T A L I A N O",
]


def marked(text, policy=None):
    for span in reversed(anonymise(text, policy or Policy()).spans):
        text = f"{text[: span.start]}⟦{text[span.start : span.end]}⟧{text[span.end :]}"
    return text


@pytest.mark.parametrize("expected", PEOPLE + DATA + PUBLIC)
def test_the_default_hides_private_data_and_nothing_else(expected):
    assert marked(re.sub("[⟦⟧]", "", expected)) == expected


def test_one_person_keeps_one_tag_in_order_of_appearance():
    text = "Zancutti cita Mario Bortolan e Maria Bortolan; ZANCUTTI ERMETE e BORTOLAN MARIA, non E. Zancuttl."
    assert anonymise(text, Policy()).text == (
        "[PERSONA_1] cita [PERSONA_2] e [PERSONA_3]; [PERSONA_1] e [PERSONA_3], non [PERSONA_1]."
    )


def test_a_surname_that_a_judge_shares_with_a_party_is_hidden():
    text = "Il giudice dott. Elio Bortolan ha sentito il sig. Ugo Bortolan. Secondo Bortolan"
    assert anonymise(text, Policy()).text == (
        "Il giudice dott. Elio Bortolan ha sentito il sig. [PERSONA_1]. Secondo [PERSONA_1]"
    )


def test_tags_already_there_stay_and_are_not_reused():
    assert anonymise("[PERSONA_2] e Ugo Bortolan", Policy()).text == "[PERSONA_2] e [PERSONA_3]"


def test_the_paper_policy_hides_public_names_and_dates_but_not_those_of_statutes():
    expected = (
        "Il giudice dott. ⟦Elio Tramonti⟧, a ⟦Milano⟧ il ⟦3 maggio 2020⟧, sente l'⟦Agenzia delle Entrate⟧ "
        "ed ⟦Edilnova⟧ S.r.l. sulla legge 7 agosto 1990, n. 241"
    )
    assert marked(re.sub("[⟦⟧]", "", expected), Policy("paper")) == expected


def test_users_words_are_hidden_or_kept():
    policy = Policy(always_hide=("progetto aurora", "INPS"), always_keep=("Giacomo Leopardi", "inps"))
    assert marked("il Progetto\nAurora dell'Inps cita Giacomo Leopardi", policy) == (
        "il ⟦Progetto\nAurora⟧ dell'⟦Inps⟧ cita Giacomo Leopardi"
    )
    assert pickle.loads(pickle.dumps(policy)) == policy


def test_an_unknown_policy_is_refused():
    with pytest.raises(UsageError, match="default or paper"):
        Policy("lenient")


def test_a_name_that_runs_into_the_next_piece_leaves_its_tag_in_both():
    pieces = anonymise_pieces(["dall'avv. Ermete", "Tegola, con studio"], Policy(), ["", "\n"])
    assert [piece.text for piece in pieces] == ["dall'avv. [PERSONA_1]", "[PERSONA_1], con studio"]


FRAGMENTS = [
    "Mario",
    "ROSSI",
    "De ",
    "d'",
    "avv. ",
    "via ",
    "nato a ",
    "-\n",
    "\n\n",
    " ",
    " ",
    "\r\n",
    "\xad",
    "12",
]
FRAGMENTS += [
    "\u0301",
    "İ",
    "@",
    ".",
    "C.F. ",
    "s.r.l.",
    "A B C D",
    "[ID_1]",
    "Conti",
    "San ",
    "\x00",
    "Comune di ",
]


@given(
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=40).map("".join),
    st.sampled_from(["default", "paper"]),
)
def test_the_spans_account_for_every_change(text, name):
    check_anonymiser(text, name)


SYLLABLES = st.lists(
    st.sampled_from(["bra", "zu", "kho", "gli", "sce", "wa", "nti", "rdo"]), min_size=2, max_size=4
)


@given(
    SYLLABLES, SYLLABLES, st.sampled_from([str.title, str.upper]), st.sampled_from([" ", "\n", "\xa0", "  "])
)
def test_no_word_of_an_unseen_name_survives(given_name, surname, case, gap):
    given_name, surname = "".join(given_name), "".join(surname)
    text = f"{surname.title()} ricorre. È difeso dall'avv. {case(given_name)}{gap}{case(surname)}."
    assert anonymise(text, Policy()).text == "[PERSONA_1] ricorre. È difeso dall'avv. [PERSONA_1]."
