"""Acts that lawyers call by a name rather than by number."""

from titolario.model.celex import TEU, TFEU
from titolario.model.urn import CONSTITUTION

_L = "urn:nir:stato:legge:"
_LC = "urn:nir:stato:legge.costituzionale:"
_DL = "urn:nir:stato:decreto.legge:"
_DLGS = "urn:nir:stato:decreto.legislativo:"
_RD = "urn:nir:stato:regio.decreto:"
_DPR = "urn:nir:presidente.repubblica:decreto:"
_SICILIAN_STATUTE = "urn:nir:stato:regio.decreto.legislativo:1946;455"

SPECIAL_STATUTES = {
    "regione.sicilia": _SICILIAN_STATUTE,
    "regione.sardegna": f"{_LC}1948;3",
    "regione.valle.aosta": f"{_LC}1948;4",
    "regione.friuli.venezia.giulia": f"{_LC}1963;1",
    "regione.trentino.alto.adige": f"{_DPR}1972;670",
}
# Codes whose name passed to a new one: which is meant from each year on.
REPLACED_CODES = {
    f"{_DPR}1988;447": ((1990, f"{_DPR}1988;447"), (0, f"{_RD}1930;1399:1")),
    f"{_DLGS}1992;285": ((1993, f"{_DLGS}1992;285"), (0, f"{_DPR}1959;393")),
    f"{_DLGS}2016;50": ((2023, f"{_DLGS}2023;36"), (2016, f"{_DLGS}2016;50"), (0, f"{_DLGS}2006;163")),
}
# Acts in which "il codice" is the code that they implement.
IMPLEMENTED_CODES = {
    f"{_DLGS}1989;271": f"{_DPR}1988;447",
    f"{_DLGS}1989;273": f"{_DPR}1988;447",
    f"{_RD}1942;318": f"{_RD}1942;262:2",
    f"{_RD}1941;1368": f"{_RD}1940;1443:1",
    f"{_DPR}1992;495": f"{_DLGS}1992;285",
    f"{_DPR}2010;207": f"{_DLGS}2006;163",
}
# What a European act means by "il trattato", from each year on.
TREATY_IN_FORCE = ((2010, TFEU), (1994, "CELEX:12002E/TXT"), (0, "CELEX:11957E/TXT"))

# Names are written without articles and prepositions. One that starts with "?" has other meanings too,
# and counts only after an article's number. One in capitals counts elsewhere only if printed in capitals.
NAMES = {
    CONSTITUTION: "?costituzione, ?cost, ?costituzione repubblica, ?costituzione italiana, "
    "carta costituzionale, "
    "?carta fondamentale",
    f"{_RD}1942;262:2": "codice civile, ?cc, ?c civile",
    f"{_RD}1942;262:1": "preleggi, ?prel, ?disposizioni preliminari, "
    "?disposizioni preliminari codice civile, "
    "?disposizioni preliminari cc, ?disposizioni legge generale",
    f"{_RD}1940;1443:1": "codice procedura civile, ?cpc, ?codice rito civile, ?c procedura civile, "
    "?codice pc, ?cp civile",
    f"{_RD}1930;1398:1": "codice penale, ?cp, ?c penale",
    f"{_DPR}1988;447": "codice procedura penale, ?cpp, ?codice rito penale, ?c procedura penale, ?codice pp, "
    "?cp penale",
    f"{_RD}1930;1399:1": "codice procedura penale 1930, ?cpp 1930, codice procedura penale abrogato, "
    "?cpp abrogato",
    f"{_RD}1942;318:1": "?attuazione codice civile, ?attuazione cc",
    f"{_RD}1941;1368:1": "?attuazione codice procedura civile, ?attuazione cpc, ?dacpc",
    f"{_DLGS}1989;271": "?attuazione codice procedura penale, ?attuazione cpp",
    "urn:nir:stato:relazione.e.regio.decreto:1941;303:1": "codice penale militare pace, ?cpmp, "
    "?codice penale militare",
    f"{_RD}1942;327:1": "codice navigazione, ?c navigazione",
    f"{_RD}1942;267:1": "legge fallimentare, ?lf",
    f"{_RD}1931;773:1": "TULPS, testo unico pubblica sicurezza, ?testo unico ps, ?legge pubblica sicurezza",
    f"{_RD}1934;1265": "testo unico sanitarie, ?tuls",
    f"{_RD}1933;1775": "testo unico acque, testo unico acque pubbliche",
    f"{_RD}1941;12": "?ordinamento giudiziario, ?ord giud",
    f"{_DLGS}2010;104:2": "codice processo amministrativo, ?cpa, ?codice procedura amministrativo",
    f"{_DLGS}2016;174:1": "codice giustizia contabile, ?cgc, ?codice giust cont, ?codice processo contabile",
    f"{_RD}1924;1054": "testo unico consiglio stato, ?testo unico cons stato",
    f"{_RD}1934;1214": "testo unico corte conti, testo unico ordinamento corte conti",
    f"{_RD}1933;1736": "legge assegni, ?legge assegno",
    f"{_RD}1933;1669": "legge cambiaria, ?legge camb",
    f"{_L}1971;1034": "?legge tar",
    f"{_DPR}1957;3": "testo unico impiegati civili, testo unico impiegati civili stato",
    f"{_DPR}1958;645": "testo unico imposte dirette",
    f"{_DPR}2002;313": "testo unico casellario, testo unico casellario giudiziale",
    f"{_DLGS}1994;297": "testo unico istruzione, testo unico scuola",
    f"{_DLGS}2005;177": "testo unico radiotelevisione, TUSMAR",
    f"{_DLGS}2021;208": "TUSMA",
    f"{_DLGS}2018;34": "testo unico foreste, testo unico forestale",
    f"{_DLGS}2024;175": "testo unico giustizia tributaria",
    f"{_DL}1993;122": "legge mancino",
    f"{_DL}2020;104": "?decreto agosto",
    f"{_DL}2013;69": "decreto fare",
    f"{_DLGS}1992;285": "codice strada, ?cds, ?c strada",
    f"{_DPR}1992;495": "regolamento esecuzione codice strada, ?regolamento esecuzione cds, "
    "regolamento esecuzione attuazione codice strada, ?regolamento cds, ?regolamento codice strada",
    f"{_DLGS}2005;82": "codice amministrazione digitale, CAD",
    f"{_DLGS}2005;206": "codice consumo, ?codice cons",
    f"{_DLGS}2005;209": "codice assicurazioni, codice assicurazioni private, ?codice ass",
    f"{_DLGS}2005;30": "codice proprieta industriale, ?cpi",
    f"{_DLGS}2005;171": "codice nautica diporto",
    f"{_DLGS}2004;42": "codice beni culturali, codice beni culturali paesaggio, codice urbani",
    f"{_DLGS}2003;196": "codice privacy, codice protezione dati personali",
    f"{_DLGS}2003;259": "codice comunicazioni elettroniche",
    f"{_DLGS}2006;152": "codice ambiente, codice ambientale, testo unico ambiente, testo unico ambientale, "
    "?tua, ?codice amb",
    f"{_DLGS}2006;198": "codice pari opportunita",
    f"{_DLGS}2010;66": "codice ordinamento militare",
    f"{_DLGS}2011;159": "codice antimafia, codice leggi antimafia",
    f"{_DLGS}2011;79": "codice turismo",
    f"{_DLGS}2017;117": "codice terzo settore, ?cts",
    f"{_DLGS}2018;1": "codice protezione civile",
    f"{_DLGS}2019;14": "codice crisi, codice crisi impresa, codice crisi impresa insolvenza, CCII, ?cci",
    f"{_DLGS}2016;50": "codice contratti pubblici, ?codice contratti, codice appalti, ?codice contr pubbl",
    f"{_DLGS}2023;36": "codice contratti pubblici 2023, codice appalti 2023",
    f"{_DPR}1973;156": "codice postale",
    f"{_DLGS}1997;22": "decreto ronchi",
    f"{_DLGS}2003;276": "legge biagi, decreto biagi",
    f"{_L}2012;190": "legge severino",
    f"{_L}2012;247": "?legge professionale forense, ?ordinamento forense",
    f"{_L}2016;76": "legge cirinna",
    f"{_L}2010;240": "legge gelmini",
    f"{_L}1985;431": "legge galasso",
    f"{_L}1977;10": "legge bucalossi",
    f"{_L}1958;75": "legge merlin",
    f"{_DL}2006;223": "decreto bersani",
    f"{_DL}2012;158": "decreto balduzzi, legge balduzzi",
    f"{_DL}2014;133": "decreto sblocca italia",
    f"{_DL}2019;32": "decreto sblocca cantieri",
    f"{_DL}2021;41": "decreto sostegni",
    f"{_DL}2021;73": "decreto sostegni bis",
    f"{_DL}2022;50": "decreto aiuti",
    f"{_DL}2022;115": "decreto aiuti bis",
    f"{_DL}2022;144": "decreto aiuti ter",
    f"{_DL}2022;176": "decreto aiuti quater",
    "urn:nir:stato:relazione.e.regio.decreto:1941;303:2": "codice penale militare guerra, ?cpmg",
    f"{_DPR}1986;917": "TUIR, testo unico imposte redditi",
    f"{_DPR}1986;131": "?tur, testo unico imposta registro, testo unico registro, ?legge registro, "
    "?testo unico reg",
    f"{_DPR}1972;633": "decreto iva, testo unico iva, ?legge iva, ?dpr iva",
    f"{_DPR}1973;43": "TULD, testo unico doganale, testo unico doganali",
    f"{_DPR}2001;380": "testo unico edilizia",
    f"{_DPR}2001;327": "testo unico espropri, testo unico espropriazioni, testo unico espropriazione",
    f"{_DPR}2000;445": "testo unico documentazione amministrativa, TUDA",
    f"{_DPR}2002;115": "testo unico spese giustizia, TUSG",
    f"{_DPR}1990;309": "testo unico stupefacenti, ?testo unico stup, ?legge stupefacenti, ?legge stup",
    f"{_DPR}1965;1124": "testo unico infortuni",
    f"{_DLGS}1990;346": "testo unico successioni, testo unico imposta successioni, ?tus, ?tusd, "
    "testo unico successioni donazioni, testo unico imposta successioni donazioni",
    f"{_DLGS}1990;347": "testo unico imposte ipotecaria catastale, TUIC",
    f"{_DLGS}1995;504": "testo unico accise",
    f"{_DLGS}1993;385": "TUB, testo unico bancario, testo unico bancaria creditizia",
    f"{_DLGS}1998;58": "TUF, testo unico finanza, testo unico intermediazione finanziaria",
    f"{_DLGS}1998;286": "testo unico immigrazione, ?tui, ?testo unico imm",
    f"{_DLGS}2000;267": "TUEL, TUOEL, testo unico enti locali, testo unico ordinamento enti locali",
    f"{_DLGS}2001;165": "TUPI, testo unico pubblico impiego",
    f"{_DLGS}2001;151": "testo unico maternita, testo unico maternita paternita",
    f"{_DLGS}2008;81": "testo unico sicurezza lavoro, testo unico sicurezza, TUSL",
    f"{_DLGS}2016;175": "TUSP, testo unico societa a partecipazione pubblica, "
    "testo unico societa partecipate",
    f"{_DLGS}1992;546": "codice processo tributario, ?cpt",
    f"{_L}2000;212": "statuto contribuente, statuto diritti contribuente, statuto contribuenti, "
    "?st contr, ?statuto contr, ?st contribuente",
    f"{_L}1970;300": "statuto lavoratori, statuto diritti lavoratori, ?st lav, ?statuto lav",
    f"{_L}1975;354": "?ordinamento penitenziario, "
    "?legge ordinamento penitenziario, ?legge ord pen, ?ord pen, ?ordin pen, ?ord penit, ?ordin penit, ?op",
    f"{_L}1941;633": "legge diritto autore, ?lda, ?legge aut",
    f"{_L}1913;89": "legge notarile, ?legge not",
    f"{_L}1970;898": "legge divorzio, ?legge div",
    f"{_L}1983;184": "?legge adozioni, ?legge adozione, ?legge adoz",
    f"{_L}2010;183": "?collegato lavoro",
    f"{_L}1948;47": "?legge stampa",
    f"{_L}1992;91": "?legge cittadinanza",
    f"{_L}1987;287": "?legge antitrust",
    f"{_L}1978;392": "legge equo canone",
    f"{_L}1942;1150": "?legge urbanistica",
    f"{_L}1990;241": "legge procedimento amministrativo",
    f"{_L}2001;89": "legge pinto",
    f"{_L}2012;92": "legge fornero",
    f"{_L}2017;24": "legge gelli, legge gelli bianco",
    f"{_L}2002;189": "legge bossi fini",
    f"{_L}1994;109": "legge merloni",
    f"{_L}2014;56": "legge delrio",
    f"{_DL}2020;18": "decreto cura italia",
    f"{_DL}2020;23": "decreto liquidita",
    f"{_DL}2020;34": "decreto rilancio",
    f"{_DL}2020;137": "decreto ristori",
    f"{_DL}2019;34": "decreto crescita",
    f"{_DL}2018;87": "decreto dignita",
    f"{_DL}2011;201": "decreto salva italia",
    _SICILIAN_STATUTE: "statuto siciliano",
    f"{_LC}1948;3": "statuto sardo",
    TFEU: "TFUE, trattato funzionamento unione europea, trattato funzionamento unione, "
    "trattato funzionamento ue, "
    "trattato fue",
    TEU: "TUE, trattato unione europea, trattato ue",
    "CELEX:12002E/TXT": "TCE, trattato ce, ?CE, trattato istituisce comunita europea, "
    "trattato istitutivo comunita europea",
    "CELEX:11957E/TXT": "trattato cee, ?CEE, trattato roma, trattato istitutivo cee, "
    "trattato istituisce comunita economica europea, trattato istitutivo comunita economica europea",
    "CELEX:11992M/TXT": "trattato maastricht",
    "CELEX:11997D/TXT": "trattato amsterdam",
    "CELEX:12007L/TXT": "trattato lisbona",
    "CELEX:41998A0126": "convenzione bruxelles",
    "CELEX:32001R0044": "regolamento bruxelles i",
    "CELEX:32012R1215": "regolamento bruxelles i bis",
    "CELEX:32008R0593": "regolamento roma i",
    "CELEX:32007R0864": "regolamento roma ii",
    "CELEX:32013R0604": "regolamento dublino iii",
    "CELEX:32014R0910": "regolamento eidas",
    "CELEX:32006L0123": "direttiva bolkestein",
    "CELEX:31992L0043": "direttiva habitat",
    "CELEX:11951K": "trattato ceca, ?CA, ?CECA, trattato istituisce comunita europea carbone acciaio",
    "CELEX:11957A/TXT": "trattato euratom, trattato ceea",
    "CELEX:12012P/TXT": "CDFUE, ?carta ue, carta nizza, carta diritti fondamentali, "
    "carta diritti fondamentali ue, "
    "carta diritti fondamentali unione europea",
    "CELEX:32016R0679": "GDPR, RGPD, regolamento generale protezione dati",
    "CELEX:32013R0952": "codice doganale unione, CDU",
    "CELEX:31992R2913": "codice doganale comunitario, ?cdc",
    "CELEX:31993R2454": "?DAC, disposizioni applicazione codice doganale comunitario",
    "CELEX:32006L0112": "direttiva iva",
    "CELEX:31977L0388": "sesta direttiva, ?sesta direttiva cee, sesta direttiva iva, "
    "?vi direttiva, ?vi direttiva iva",
    "CONV_EU_DIR_UOMO": "?cedu, convenzione edu, convenzione europea diritti uomo, "
    "convenzione europea diritti umani, ?convenzione eur dir uomo, "
    "convenzione europea salvaguardia diritti uomo, convenzione salvaguardia diritti uomo",
    "TARIFFA_DOGANALE_COM": "tariffa doganale comune",
}

# The law that sets each year's budget was passed the December before: its number, from 2000 on.
_BUDGET_LAWS = (
    "488 388 448 289 350 311 266 296 244 203 191 220 183 228 147 190 208 232 205 145 160 178 234 197 213 "
    "207 199"
)
BUDGET_LAWS = {
    f"{_L}{year - 1};{number}": f"legge {name} {year}, ?{name} {year}"
    for year, number in enumerate(_BUDGET_LAWS.split(), 2000)
    for name in ["finanziaria" if year < 2011 else "stabilita" if year < 2017 else "bilancio"]
}

ABBREVIATIONS = {
    "codice": ("cod",),
    "civile": ("civ",),
    "penale": ("pen",),
    "procedura": ("proc", "pr", "pro"),
    "militare": ("mil",),
    "navigazione": ("nav", "navig"),
    "strada": ("str", "strad"),
    "amministrativo": ("amm",),
    "legge": ("l",),
    "fallimentare": ("fall",),
    "disposizioni": ("disp",),
    "preliminari": ("prel",),
    "statuto": ("stat",),
    "convenzione": ("conv",),
    "trattato": ("tratt",),
    "imposta": ("imposte",),
    "regolamento": ("reg",),
    "esecuzione": ("esec", "es"),
    "attuazione": (
        "dispatt",
        "dispattuaz",
        "dispattuazione",
        "disposizioniattuazione",
        "normeattuazione",
        "att",
    ),
}
