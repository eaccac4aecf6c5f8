"""Regions and court seats, with the codes that identifiers use. Names are lower case, without accents."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Region:
    name: str  # as in a URN
    code: str  # as in an ECLI
    tar: str  # the seat of its administrative court, where the court has two
    pattern: str


REGIONS = (
    Region("abruzzo", "ABR", "AQ", "abruzz(?:o|i|ese)"),
    Region("basilicata", "BAS", "", "basilicata|lucana"),
    Region("calabria", "CAL", "CZ", "calabr(?:ia|ese)"),
    Region("campania", "CAM", "NA", "campani?a"),
    Region("emilia.romagna", "EMR", "BO", r"emilia(?:\W{1,3}romagna)?"),
    Region(
        "friuli.venezia.giulia", "FVG", "", r"friuli(?:\W{1,3}(?:venezia\W{1,3}giulia|v\. ?g))?|f\.?v\.?g"
    ),
    Region("lazio", "LAZ", "", "lazio|laziale"),
    Region("liguria", "LIG", "", "ligur(?:ia|e)"),
    Region("lombardia", "LOM", "MI", "lombardi?a"),
    Region("marche", "MAR", "", "marche|marchigiana"),
    Region("molise", "MOL", "", "molis(?:e|ana)"),
    Region("piemonte", "PIE", "", "piemonte(?:se)?"),
    Region("puglia", "PUG", "BA", "pugli(?:a|ese|e)"),
    Region("sardegna", "SAR", "", "sard(?:egna|a)"),
    Region("sicilia", "SIC", "PA", "sicilia(?:na|ne)?|sic"),
    Region("toscana", "TOS", "", "toscana"),
    Region("trentino.alto.adige", "TAA", "", r"trentino(?:\W{1,3}alto\W{1,3}adige)?(?:/sudtirol)?|t\.a\.a"),
    Region("umbria", "UMB", "", "umbri?a"),
    Region("valle.aosta", "VDA", "", r"valle? +d' *aosta(?:/vallee d'aoste)?|valdostana"),
    Region("veneto", "VEN", "", "venet[oa]"),
)
REGION = "(?:" + "|".join(region.pattern for region in REGIONS) + r")\b"

_PROVINCES = """
AG agrigento, AL alessandria, AN ancona, AO aosta, AR arezzo, AP ascoli piceno, AT asti, AV avellino,
BA bari, BT barletta, BL belluno, BN benevento, BG bergamo, BI biella, BO bologna, BZ bolzano, BS brescia,
BR brindisi, CA cagliari, CL caltanissetta, CB campobasso, CE caserta, CT catania, CZ catanzaro, CH chieti,
CO como, CS cosenza, CR cremona, KR crotone, CN cuneo, EN enna, FM fermo, FE ferrara, FI firenze, FG foggia,
FC forli, FR frosinone, GE genova, GO gorizia, GR grosseto, IM imperia, IS isernia, AQ l'aquila, AQ aquila,
SP la spezia, SP spezia, LT latina, LE lecce, LC lecco, LI livorno, LO lodi, LU lucca, MC macerata,
MN mantova, MS massa carrara, MS massa, MT matera, ME messina, MI milano, MO modena, MB monza, NA napoli,
NO novara, NU nuoro, OR oristano, PD padova, PA palermo, PR parma, PV pavia, PG perugia, PU pesaro,
PE pescara, PC piacenza, PI pisa, PT pistoia, PN pordenone, PZ potenza, PO prato, RG ragusa, RA ravenna,
RC reggio calabria, RC reggio di calabria, RE reggio emilia, RE reggio nell'emilia, RI rieti, RN rimini,
RM roma, RO rovigo, SA salerno, SS sassari, SV savona, SI siena, SR siracusa, SO sondrio, TA taranto,
TE teramo, TR terni, TO torino, TP trapani, TN trento, TV treviso, TS trieste, UD udine, VA varese,
VE venezia, VB verbania,
VB verbano cusio ossola, VC vercelli, VR verona, VV vibo valentia, VI vicenza, VT viterbo"""
# Present and former seats of a Tribunale that head no province go by their cadastral code.
_OTHER_SEATS = """
A515 avezzano, A638 barcellona pozzo di gotto, B300 busto arsizio, B428 caltagirone, C034 cassino,
C349 castrovillari, C773 civitavecchia, D960 gela, E379 ivrea, E409 lagonegro, M208 lamezia terme,
E435 lanciano, E441 lanusei, E456 larino, D976 locri, E974 marsala, A512 napoli nord, F912 nocera inferiore,
F924 nola, G288 palmi, G317 paola, G377 patti, H612 rovereto, I234 santa maria capua vetere, I533 sciacca,
I921 spoleto, I804 sulmona, L093 tempio pausania, L112 termini imerese, L182 tivoli, L245 torre annunziata,
L328 trani, L500 urbino, L628 vallo della lucania, E372 vasto, L719 velletri,
I234 s. maria capua vetere, I234 s.m. capua vetere, A052 acqui terme, A124 alba, A399 ariano irpino,
A703 bassano del grappa, B474 camerino, B885 casale monferrato, C621 chiavari, D142 crema, E716 lucera,
F104 melfi, F251 mistretta, F258 modica, F351 mondovi, F592 montepulciano, F892 nicosia, G148 orvieto,
G674 pinerolo, H579 rossano, H683 sala consilina, H727 saluzzo, I138 sanremo, L195 tolmezzo, L304 tortona,
L872 vigevano, M109 voghera"""
_NOT_LETTERS = re.compile("[^a-z]+")
_SEATS = {name: code for code, name in re.findall(r"\b([A-Z]\w+) ([^,]+)", f"{_PROVINCES},{_OTHER_SEATS}")}
_SEAT_CODES = {_NOT_LETTERS.sub("", name): code for name, code in _SEATS.items()}
_LONGEST_FIRST = "|".join(sorted(_SEATS, key=len, reverse=True))
SEAT = "(?:" + _LONGEST_FIRST.replace(" ", "[ -]+").replace(".", r"\.") + r")\b"


def region_named(name: str) -> Region:
    """The region behind a match of `REGION`."""
    return next(region for region in REGIONS if re.fullmatch(region.pattern, name))


def seat_code(name: str) -> str:
    """The code behind a match of `SEAT`."""
    return _SEAT_CODES[_NOT_LETTERS.sub("", name)]


def place_name(code: str) -> str:
    """The seat or region that a code stands for, for people to read."""
    names = {region.code: region.name.replace(".", " ") for region in REGIONS}
    names |= {seat: name for name, seat in reversed(_SEATS.items())}
    return names.get(code, code).title()
