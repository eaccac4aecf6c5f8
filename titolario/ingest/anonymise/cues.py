"""What the words around a name, and its place in the judgment, say about it."""

import re

HIDDEN = "\x00"  # stands for each character of a code or an address that is already found

_REACH = 70
_OPENING_REACH = 4000

_ACADEMIC = (
    r"(?:dott?(?:\.?\s?ssa|or[ei]?|oressa)?|dr(?:\.?\s?ssa)?|d\.ssa|prof(?:\.?\s?ssa|essor(?:e|essa)?)?)"
)
_COUNSEL = r"(?:avv(?:\.?\s?t[oia]|ocat[oaie]|\.)?|abogado)"
_MISTER = r"(?:sigg?(?:\.?\s?r[aie]|\.?\s?na|nor[aei]?|norina)?)"
_TITLES = rf"(?:(?:{_ACADEMIC}|{_COUNSEL}|{_MISTER}|cons|pres|ref|il|la|\d)[\s.:,)-]{{1,3}}){{0,4}}"


def before(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})$")


TITLE = before(rf"(?:{_ACADEMIC}|on|sen)\.?\s?")
OF = before(r"di\s")
MADAM = before(r"(?:sig\.?\s?ra|signora)\s")
PROFESSION = before(
    rf"(?:{_COUNSEL}|{_MISTER}|ing|geom|arch|rag|cav|mons|mrs?|m\.llo|brig|isp|ved|f\.lli"
    r"|c\.?t\.?[up])\.?[\s:]{0,2}"
    r"|(?:notaio|notar|ingegnere?|geometra|architetto|ragioniere?|maresciallo|brigadiere|appuntato|ispettore"
    r"|don|test[ei]|testimone|vedova|coniugi|fratelli|sorelle|germani|alias|cognome|a\sfirma|di\snome)"
    r"[\s:]{1,2}"
    r"|s\.?(?:a\.?s|n\.?c)\.?\sdi\s"
    r"|(?:ditta|impresa)\sindividuale\s(?:di\s)?[\"“«]?|studio\s(?:legale|notarile)\s(?:associato\s)?"
)
# These can also introduce a firm.
ROLE = before(
    r"(?:imputat|coimputat|indagat|condannat|defunt|figli|nonn|zi|cugin|cognat|suocer|soci|intimat|appellat"
    r"|convenut|detenut|assistit|collaborator|lavorator|curator|liquidator|amministrator|difensor|ered|minor"
    r"|ricorrent|controricorrent|resistent|appellant|contribuent|dipendent|rappresentant|nipot|attor)[oaie]\s"
    r"|(?:moglie|marito|madre|padre|fratello|sorella|coniuge|convivente|de\scuius|persona\soffesa"
    r"|part[ei]\scivil[ei]"
    r"|fu|tale|famiglia|sindaco|perito|consulente|eredi\sdi|pro\stempore|p\.t\.)\s"
)
PARTY = before(
    r"(?:(?:propost|promoss|difes|rappresentat|assistit|presentat|patrocinat)[oaie]\sda"
    r"|nei\s(?:confronti|riguardi)\sdi"
    r"|eletto\spresso|contro|a\scarico\sdi|nell'interesse\sdi|in\spersona\sdi|tra"
    r"|condanna)[\s:-]{1,3}(?:\d{1,2}[.)]\s?)?"
)
PARTICULARS = re.compile(
    rf"[\s,(\[-]{{0,3}}(?:{HIDDEN}|c\.?\s?f\b|cod(?:ice|\.)\s?fisc|nat[oa]\s(?:ad?|in|il)\b"
    r"|n\.\s(?:a|il)\s|residente"
    r"|ved(?:\.|ova)\s|classe\s\W|in\sproprio|(?:quale|in\squalità\sdi)\s(?:erede|genitore)|del\sforo)"
)
BIRTH_DATE = re.compile(r"[\s,(]{1,3}(?:data\sdi\snascita|nat[oa]\s(?:ad?\s[^\x00]{0,30})?(?:il\s)?\x00)")
REPRESENTED = re.compile(
    r"[\s,]{1,2}(?:non\scostituit|contumace|rappr|difes[oaie]\s|elett|domiciliat|assistit|con\s(?:l'avv"
    r"|gli\savv|il\spatr))"
)
LITIGATES = re.compile(
    r",?\s(?:ha(?:nno)?\s(?:chiesto|proposto|impugnato|convenuto|citato|adito|resistito)|ricorre"
    r"|impugna|resiste"
    r"|propone|conveniva|adiva|si\s(?:è\s)?costitu)"
)
LIST_GAP = re.compile(r"[\s,;\x00()-]{1,3}(?:ed?\s(?:da\s)?)?")

PLACE_HEAD = before(
    r"(?:comun[ei]|provincia|regione|citt[àa]'?|tribunale|appello|assise|pretura|procura"
    r"|repubblica|foro|pace|stato"
    r"|prefettura|questura|sede|sezione|staccata|distaccata|grado|studi|universit[àa]'?|ordinario"
    r"|sorveglianza"
    r"|\w{3,20}(?:ale|aria|ario)|minorenni|avvocati|ufficio|agenzia|entrate|dogane|commercio"
    r"|carabinieri|finanza"
    r"|stazione|porto|carcere|territorio|sindaco|prefetto|questore|pretore|giudice|metropolitana|autonoma|tar"
    r"|c\.?t\.?[rp]\.?|asl|isola|ospedale|filiale|\d)\s(?:di\s|d'|del(?:la)?\s|dell'|per\s(?:il\s"
    r"|l[ae]\s|l'))"
    r"|(?:regione|tar|t\.a\.r\.|trib\.|app\.|tribunale|appello|comune|(?<![ieaI]l\s)c\.?t\.?[rp]\.?)\s"
)
TOWN_HEAD = before(r"(?:comun[ei]|tribunale|foro|provincia|frazione|pretura|pretore)\sdi\s")
IN_PLACE = before(
    r"in\s|(?:sede|residente|domiciliat[oaie]|sit[oaie]|ubicat[oaie]|deciso)\s(?:legale\s)?ad?\s"
)
NEAR_PLACE = before(r"(?:ad?|da|di|presso|per|verso)\s")
PROVINCE = re.compile(r"\s?\([a-z]{2}\)|,?\s(?:l[ìi]'?,?\s|il\s)?\d{1,2}[\s./]")
EPONYM = before(
    r"(?:legge|riforma|decreto|rito|direttiva|regolamento|convenzione|trattato|protocollo"
    r"|tabelle|codice|metodo"
    r"|morbo|sindrome|formula|c\.\s?d\.|cd\.|cosiddett[oa]|sentenza|caso|causa"
    r"|c-\d{1,4}/\d\d,)\s(?:di\s)?[\"“«']?"
)
SEQUEL = re.compile(r"[\s-](?:bis|ter|quater)\b")  # of a law that bears a minister's name
EUROPEAN_CASE = re.compile(
    r"(?:\se\saltri)?\s(?:c\.|contro|v\.|vs\.?)\s(?:italia|francia|germania|regno\sunito)|,\sc-\d"
)
LEGAL_FORM = re.compile(
    r"(?=[salgipbno&])(?:\b(?:(?P<partnership>s\.?\s?n\.?\s?c|s\.?\s?a\.?\s?s|s\.d\.f)"
    r"|s\.?\s?r\.?\s?l(?:\.?s)?|s\.?\s?p\.?\s?a|s\.?\s?c\.?\s?(?:a\.?\s?)?r\.?\s?l|s\.?c\.?p\.?a"
    r"|s\.?a\.?p\.?a|a\sr\.?\s?l|soc(?:\.|ietà)\s?coop(?:erativa)?"
    r"|ltd|gmbh|llc|inc|plc|limited|s\.a(?=\.)|b\.v|n\.v|onlus)\b\.?|&\s?(?P<partners>c\b\.?|figli|f\.lli))"
)

_JUDGE = before(
    r"(?:relat(?:ore|rice)|estensore|referendari[oa]|consiglier[ea]\s(?:rel|est|di\sstato)"
    r"|giudice\s(?:unico|monocratico|onorario|istruttore|designato|delegato|ausiliario|rel|est)|g\.o\.[tp]"
    r"|(?:sost(?:\.|ituto|ituta)\s?|vice\s?)(?:procurat(?:ore|rice)|proc\.|p\.\s?g)(?:\s?gen(?:erale)?)?"
    r"|procurat(?:ore|rice)\s(?:regionale|della\srepubblica)|avvocato\sgenerale|anno\s\d{4}\spresidente"
    r"|persona\sdel(?:la)?\s(?:giudice|magistrato)|pres\.|rel\.|est\.|giud\."
    rf"|[sv]\.p\.g\.)[\s.:,)-]{{0,3}}{_TITLES}"
    r"|(?:giudice(?:\sdel\slavoro|\sdi\space)?|magistrato|pubblico\sministero|p\.\s?[mg]\."
    r"|g\.?[iu]\.?p\.?|cancelliere|v\.?p\.?g\.?|assistenza\sdel(?:la)?\ssegretari[oa])[\s,]{1,2}(?:(?:in"
    rf"|nella)\spersona\sdel(?:la)?\s)?{_ACADEMIC}[\s.]{{1,2}}"
)
_REPORTER = re.compile(
    r"\b(?:relat(?:ore|rice)|(?:udit|sentit|ascoltat)[oaie],?\s[^;\f]{0,80}?(?:relazione"
    r"|pubblico\sministero|p\.\s?m\.))"
    r"[^;\f]{0,170}?\b(?:consiglier[ea]|cons\.|giudice|presidente|magistrato|procuratore\sgenerale"
    rf"|(?<=\d\d[\s,])\s?(?:il|la)\s{_ACADEMIC})[\s.:,]{{0,3}}{_TITLES}$"
    r"|\b(?:udit[oa]\sil|(?:conclusioni|requisitoria)\s(?:\w+\s)?del)\s(?:procuratore\sgenerale"
    rf"|p\.\s?[mg]\.),?\s{_TITLES}$"
)
_COURT_OFFICE = (
    r"(?:presidente|consiglier[ea]|giudic[ei]|cancelliere|referendari[oa]|componente"
    r"|(?<![a-z,] (?:il|la) )segretari[oa])"  # within a sentence, anybody's
)
_OFFICE_BEFORE = before(
    rf"(?<!\bal\s)(?<!\balla\s)(?:{_COURT_OFFICE}|magistrat[oi]|funzionario\sgiudiziario|redattore|f\.to)"
    r"(?:\s(?:del\slavoro|di\space|di\ssezione|f\.f|titolare|aggiunto"
    rf"|delegat[oa]))?[\s.:,(-]{{0,4}}{_TITLES}"
)
_OFFICE_AFTER = re.compile(
    rf"[\s,()-]{{1,4}}(?:primo\s|rel\.\s)?(?:{_COURT_OFFICE}|relat(?:ore|rice)|estensore|redattore"
    r"|in\sfunzione\sdi\sgiudice)"
)
_JUDGE_AFTER = re.compile(
    r",\s(?:in\sfunzione\sdi\s)?giudice\s(?:del\slavoro|unico|monocratico|relatore|estensore)"
)
_COURT = re.compile(
    r"corte|tribunale|consiglio|commissione|giudice|repubblica|magistrat|compost[ao]|sez\b|sezione"
)
_PANEL = re.compile(r"\b(?:compost[ao]|composizione|magistrati|(?:in|nell[ae])\sperson[ae]\sde)")
_PARTIES = re.compile(
    r"\bha\s(?:pronun[cz]iato|emesso|reso)|\bsu[li]\sricors|\bnell[ae]\s(?:caus[ae]|controversia)"
    r"|\bnel\s(?:giudizio|proc)"
    r"|\bpro(?:post|moss)[oai]\sda|\bcontro\b|\btra\b|\bnei\sconfronti|\bimputat"
    r"|\bavv\w*\b(?<!\.\savv)(?<!-\savv)(?<!pace\savv)|\bricorrent"
)
# The list of judges is over where prose about the case begins.
_PANEL_ENDS = re.compile(
    r"\b(?:vist[oaie]|lett[oaie]|udit[oaie]|sentit[oaie]|esaminat[oaie]|sciog\w{3,8}|decid\w{3,6}|ricors[oi]"
    r"|reclamo|istanza|domanda|opposizione|attor[ei]|attrice|convenut[oaie]|appell(?:ant|at)[oaie]|minore"
    r"|test[ei]|c\.?t\.?u|padre|madre|nat[oa])\b"
)
_RULING = re.compile(r"p(?:(?<!\w.)\.?\s?q\.?\s?m\b|er\squesti\smotivi)")
_SIGNATURES = re.compile(
    r"Cos[ìi]'?\sdeciso|COS[ÌI]'?\sDECISO|\b(?:Il|IL|La|LA|L')\s?(?:Pres|PRES|Giud|GIUD|Cons|CONS|EST)"
)


def is_title(word: str) -> bool:
    """Whether this lower-case word says what the person named after it is."""
    return any(cue.search(f"{word} ") for cue in (TITLE, PROFESSION, ROLE, _JUDGE, _OFFICE_BEFORE))


class Surroundings:
    def __init__(self, text: str) -> None:
        self.lowered = text.lower()
        parties = _PARTIES.search(self.lowered, 0, _OPENING_REACH)
        has_opening = parties and _COURT.search(self.lowered, 0, parties.start())
        self._opening_end = parties.start() if parties and has_opening else 0
        panel = _PANEL.search(self.lowered, 0, self._opening_end)
        is_closed = parties and parties[0].startswith("ha")
        self._panel_start = panel.start() if panel and is_closed else self._opening_end
        prose = _PANEL_ENDS.search(self.lowered, self._panel_start, self._opening_end)
        self._panel_end = prose.start() if prose else self._opening_end
        rulings = [ruling.end() for ruling in _RULING.finditer(self.lowered)]
        signatures = _SIGNATURES.search(text, rulings[-1] if rulings else max(0, len(text) - 400))
        is_signed = signatures and (rulings or signatures[0].lower().startswith("cos"))
        self._signatures_start = signatures.start() if signatures and is_signed else len(text)

    def preceded(self, cue: re.Pattern[str], start: int, reach: int = 40) -> bool:
        return cue.search(self.lowered, max(0, start - reach), start) is not None

    def followed(self, cue: re.Pattern[str], end: int) -> bool:
        return cue.match(self.lowered, end) is not None

    def names_the_bench(self, start: int, end: int) -> bool:
        """Firms have presidents too, so such titles count only above the parties and in the signatures."""
        if self._panel_start <= start < self._panel_end:
            return True
        if not self._opening_end <= start < self._signatures_start and (
            self.preceded(_OFFICE_BEFORE, start, _REACH) or self.followed(_OFFICE_AFTER, end)
        ):
            return True
        return (
            self.preceded(_JUDGE, start, _REACH)
            or self.preceded(_REPORTER, start, 220)
            or self.followed(_JUDGE_AFTER, end)
        )
