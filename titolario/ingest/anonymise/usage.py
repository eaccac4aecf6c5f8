"""Whether the sentence uses a word as someone's name, though it is also a common word or a town.

"Calamaro" and "Caserta" say nothing by their spelling. But a common noun takes no capital and cannot be a
subject without an article, and a town does not sign, testify or inherit.
"""

import re

from titolario.ingest.anonymise import callings, cues
from titolario.ingest.anonymise.capitalised import Word, full_words, starts_sentence
from titolario.ingest.anonymise.lexicon import lexicon
from titolario.ingest.anonymise.spelling import Role, is_acronym

_PREPOSITION = r"(?:ad?|da|di|in|per|su|presso|verso|[tf]ra|(?:a|da|de|ne|su)(?:l|i|gli|ll[aeo]))\s"
_ARTICLE = r"(?:(?:il|l[aeo]|i|gli|un[ao]?|(?:a|da|de|ne|su)(?:l|i|gli|ll[aeo]))\s|\w{0,5}l'|un')"
_AFTER_PREPOSITION = cues.before(rf"{_PREPOSITION}|d'")
_AFTER_ARTICLE = cues.before(_ARTICLE)
_AFTER_SINGULAR_ARTICLE = cues.before(r"(?:il|l[ao]|(?:a|da|de)(?:l|ll[ao]))\s")
_AFTER_PLURAL_ARTICLE = cues.before(r"(?:i|gli|le|(?:a|da|de|ne|su)(?:i|gli|lle))\s")
_PREDICATE = re.compile(
    r"\s(?:(?:non|nulla|si|ne|l[oa]|gli|le)\s){0,2}(?:ha(?:nno)?|sa"
    r"|(?!per[cò]|ciò|può|priva|\w{0,14}[st]iva\b)\w{1,14}(?:[aei]va(?:no)?|ò|(?<=[dv])ette)"
    r"|(?:è|era|fu|va|viene|veniva)\s(?:stat|rimast|intervenut|compars|decedut|condannat|assolt|sentit)[oa]"
    r"|ricorre|resiste|lamenta|deduce|sostiene|riferisce|ricorda|dichiara|afferma|chiede|eccepisce|nega"
    r"|impugna|propone|contesta)\b"
    r"|,\s(?:(?:sentit|escuss|interrogat|nat)[oa]\b|dal\scanto\ssuo|a\ssua\svolta)|:\s?[«\"“]|\sc/\s"
)
# What only a person does, has or is.
_DEALING = cues.before(
    r"(?:(?!partit|arrivat|trasferit|spedit|tornat|giunt|uscit|allontanat|rientrat|spostat|tratt)"
    r"(?:\w{2,14}[aiutn]t|res|emess)[oaie]\sda"
    r"|(?:(?:intestat|cedut|vendut|donat|girat|consegnat|affittat|locat|pagat|versat|ascritt|occors)[oaie]"
    r"|(?:ced|vend|appart[ei]{1,2}n|rifer|consegn|don|\w{0,3}affitt|subentr)(?:[aei]va(?:no)?|ò|e))\sad?"
    r"|(?:firma|mani|favore|danno|confronti|carico|ricors[oi]|motiv[oi]|domanda|difesa|condotta|interesse"
    r"|proprietà|ospite|dipendenze|posizione)\sdi"
    r"|(?:quanto|limitatamente|pagare|restituire|rifondere|insieme|unitamente|ragione|torto|comunichi"
    r"|affidamento|(?:rivolt|rilasciat|indirizzat|conferit|affidat|assegnat|corrispost|prestat|attribuit"
    r"|contestat|dovut|promess|chiest|dett|riferit|credut|telefonat|confidat|lasciat)[oaie]|spetta(?:no)?"
    r"|vendita(?<=in\svendita))\sad?|(?:per\sconto|nome|querela|denuncia|quot[ae]|telefono|cellulare|utenza"
    r"|auto(?:vettura)?|veicolo|lettera|mail|responsabilità|condanna|arresto|interrogatorio|versione|racconto"
    r"|parole|credito|debito|assegno|ruolo|licenziamento|assunzione|delega|testamento|eredità|successione"
    r"|a\scasa|abitazione|appello(?<=l'appello))\sdi|chiamat[oa]\sin\scausa|deposizione|assent[ei]"
    r"|comparsi:\sper|vot[oi]\sper|con|né|rogito|perizia|dep\.|esame|firmato|delega|proprietà|cosca|clan"
    r"|nata)\s"
)
_WITH = cues.before(r"con\s")
# Not even a firm of the same name explains these.
_LIFE = cues.before(
    r"(?:(?:dichiarazion[ei]|deposizione|testimonianza|ered[ei]|figli[oa]?|moglie|marito|morte|decesso)\sdi"
    r"|decedeva|moriva|sposava|accomandatari[oa]|institore|procuratore|legali(?:\sinterni)?|difensore)\s"
)
_IN_PERSON = re.compile(r",?\s(?:personalmente|antistatari[oa]|distrattari[oa])")
_RANK = cues.before(
    r"(?:persona\soffesa|parte\scivile|controparte|vittima)(?:,\s|\s\()"
    r"|(?:col|cap|ten|magg|serg|sovr|ass\.te|app|sc|p\.i|p\.o|dott\.ri|dr\.i)\.?\s(?<!\bcol\s)"
    r"|(?:un\scerto|una\scerta|tal|dottori|m\.llo\scapo|guardia\sgiurata|herr|frau|madame|monsieur)\s"
)
_CLITICS = re.compile(
    r"(?:,\s(?:invece|infatti|però|inoltre|tuttavia|quindi|poi|peraltro),)?"
    r"\s(?:(?:non|nulla|si|ne|l[oa]|gli|le|mi|ci|vi|ti|se|poi|mai|già|invece"
    r"|infatti)\s){0,3}(?P<verb>[a-zà-ù]{3,20})\b"
)
# A town follows a preposition, or a noun that names a kind of place. After any other word it is someone.
_BARE = re.compile(
    r"\b(?!(?:[eo]d?|ovvero|oppure|nonché|come|anche|quali|cioè|contro|oltre|dopo|sino|fino|c|vs"
    r"|sed[ei]|comun[ei]|provinci[ae]|regione|citt[àa]|località|frazione|zona|area|foro|sezione|ufficio"
    r"|direzione|stazione|porto|aeroporto|tratt[ao]|linea|tronco|\w{0,5}strada|statale|ferrovia(?:ri[ao])?"
    r"|\w{1,12}(?:ale|ano|ana)(?<!sociale)|legge|decreto|raggiun\w{2,5}|lasci\w{1,5}|via|denominat[oa])\s$)"
    r"[a-zà-ù]{2,20}\s$"
)
# A small town is seldom named without a word of place before it, and many are surnames too.
_GOVERNED = re.compile(r"\b(?P<governor>[a-zà-ù]{2,24})\s(?:(?:di|ad?|da|[tf]ra|per)\s|d')$")
_LOCATIVE = re.compile(
    r"(?:abit|allontan|and|arriv|avven|collocat|condott|deced|dimor|dirett|dirig|dist|domicil|emigr|giun"
    r"|lavor|nasc|oper|part|port|proven|rec|resid|risied|rientr|ritorn|sbarc|serv|situat|spost|svol|torn"
    r"|trasfer|trov|ubic|viagg|viv|vissut)\w*|\w+(?:al[ei]|ari[oa]|eria|ific?io|zione|porto|strada)|(?:nat"
    r"|mort|sit)[oaie]|agenzia|agro|aree?|area|banca|bacino|borgo|campagna|cantiere|carabinieri|carcere"
    r"|cas[ae]|caserma|catasto|centro|cimitero|circondario|citt[àa]|collegio|comprensorio|comun[ei]|deposito"
    r"|diocesi|discarica|distretto|dogana|fino|foro|giudice|golfo|impianto|isol[ae]|istituto|lago|localit[àa]"
    r"|mercato|negozio|nord|notaio|pace|paese|parco|parrocchia|piana|plesso|polo|presidio|pressi|pret(?:ore"
    r"|ura)|procura|provincia|scuola|immobil[ei]|terren[oi]|fond[oi]|farmacia|appartamento|complesso|punto"
    r"|vendita|base|campo|piazza|mare|sed[ei]|sindaco|sino|spiaggia|stabilimento|sud|svincolo|territorio"
    r"|tratt[ao]|uffici|ufficio|vicino|zona"
)
_BEFORE_NAME_IN_CAPITALS = re.compile(r"\b(?:ad?|d[ai]|ed?|con|per|contro|tra|il|al|d[ae]l)\s$")
_AMID_SENTENCE = re.compile(r"(?:[a-zà-ù%,] |\b(?:[a-z]{1,3}|[a-z]{1,3}ll[ao])\n|\b(?:dep|ud)\. |l')$")
_TITLE_OPENS = re.compile(
    r"[A-Z][\w.]{2,20}(?<!\w\w[aeiou]\.)(?: d(?:i|e[il]|ell[aeo]|egli)| -)?\s$|[A-Z]\w{2,20} dell'$"
)
_CAPITAL = re.compile(r"\s(?:[A-Z]|capitale)")
_TITLE_GOES_ON = re.compile(r"\s(?:d(?:i|e[il]|ell[aeo]|egli)\s|dell')?[A-Z]|\s?(?:n\.\s?)?\d|\.\s?[a-z]")
# Abstract nouns, offices and adjectives, which lawyers capitalise at will.
_ABSTRACT = re.compile(r".{3,}(?:[sz]ion[ei]|ment[oie]|[ae]nt[ei]|tric[ei]|ism[oi]|bil[ei]|ndo)")
_TERM = re.compile(
    r".{3,}(?:ita|[ae]nz[ae]|[st]or[ei]|ur[ae]|ist[aie]|eri[ae]|[ao]ri[oae]?|al[ei]|ic[oai]|iche"
    r"|iv[oaie]|izio|[aiu]t[oaie])|.{10,}"
)
_DIMINUTIVE = re.compile(r"(?:[ei]ll|[eo]tt|[aiu]cci|[aeu]zz|in|aiol)[oaie]$")
_INSTITUTIONS = frozenset(
    {
        "corte",
        "consiglio",
        "camera",
        "cassa",
        "banco",
        "giunta",
        "centro",
        "piano",
        "parco",
        "bando",
        "tesoro",
    }
    | {"terzo", "terzi", "merito", "beni", "grado", "foglio", "capo", "paese", "norma", "giusta", "viale"}
)
_FORMAL_SURNAMES = frozenset(
    {"piazza", "corso", "guida", "chiesa", "palazzo", "aprile", "maggio", "marzo", "giudice", "durante"}
)


class Usage:
    def __init__(self, text: str, around: cues.Surroundings) -> None:
        self._text, self._around = text, around

    def role(self, words: list[Word], is_place: bool) -> Role | None:
        """PERSON or DOUBTFUL, or nothing if the words are not used as a name."""
        names, known = full_words(words), lexicon()
        if not 0 < len(names) < 3 or any(word.formal for word in names):
            return None
        start, end, around = words[0].start, words[-1].end, self._around
        if any(word.key in known.terms for word in names) or (
            not is_place and all(_ABSTRACT.fullmatch(word.key) for word in names)
        ):
            may_be_name = len(words) == 1 and not words[0].capitals and (is_place or words[0].surname)
            return Role.DOUBTFUL if may_be_name and self._is_surely_someone(start, end) else None
        if is_place and _CAPITAL.match(self._text, end):
            return None
        if len(names) == 2 and (around.preceded(_LIFE, start) or around.followed(_IN_PERSON, end)):
            return Role.PERSON
        is_caps = any(word.capitals for word in names)
        is_term = all(_TERM.fullmatch(word.key) for word in names)
        # Capitals tell nothing, so the word itself must be able to be a surname.
        is_namelike = not is_caps or not (
            (len(words) == 1 and is_acronym(names[0]))
            or (not is_place and (is_term or known.is_verb_or_adverb(names[-1].key)))
        )
        if is_namelike and (self._has_calling(start, end) or around.preceded(cues.ROLE, start, 20)):
            return Role.PERSON if is_place else Role.DOUBTFUL
        if self._is_subject(start, end) and not is_acronym(names[0]):
            return Role.PERSON if names[0].given and not is_caps else Role.DOUBTFUL
        # Capitals amid prose are how courts print a name.
        stands_out = is_namelike and _BEFORE_NAME_IN_CAPITALS.search(self._text, max(0, start - 8), start)
        is_shouted = is_caps and (len(names) < 2 or is_place) and not stands_out
        if is_shouted or _TITLE_GOES_ON.match(self._text, end):
            return None
        if any(around.preceded(cue, start) for cue in (_DEALING, _LIFE)) or callings.follows_kin(
            around.lowered, start
        ):
            return Role.DOUBTFUL
        if is_place:
            is_small = len(words) == 1 and names[0].key not in known.major_places
            is_name = names[0].key in known.towns and (
                self._is_bare(start, end) or (is_small and self._lacks_word_of_place(start))
            )
        else:
            is_diminutive = len(words) == 1 and _DIMINUTIVE.search(names[0].key) is not None
            is_name = (is_diminutive or not is_term) and self._has_needless_capital(start)
        return Role.DOUBTFUL if is_name else None

    def is_surname(self, word: Word) -> bool:
        """Whether a word of the courts' own, such as "Corso" or "Giudice", is here a surname by itself."""
        start, end, around = word.start, word.end, self._around
        if not self.may_be_surname(word):
            return False
        if self._is_surely_someone(start, end):
            return True
        if word.key not in _FORMAL_SURNAMES:
            return around.preceded(_DEALING, start) and not around.preceded(_WITH, start, 4)
        if any(around.preceded(title, start) for title in (cues.ROLE, cues.PROFESSION, cues.TITLE)):
            return True
        return word.key != "giudice" and (around.preceded(_DEALING, start) or self._is_bare_noun(start, end))

    def may_be_surname(self, word: Word) -> bool:
        return (
            word.listed
            and word.key not in _INSTITUTIONS
            and not (word.capitals or _TITLE_GOES_ON.match(self._text, word.end))
        )

    def _is_surely_someone(self, start: int, end: int) -> bool:
        return (
            self._has_calling(start, end)
            or self._is_subject(start, end)
            or self._around.preceded(_LIFE, start)
            or callings.follows_kin(self._around.lowered, start)
        )

    def _has_calling(self, start: int, end: int) -> bool:
        around = self._around
        return around.preceded(_RANK, start, 20) or callings.follows_calling(around.lowered, start, end)

    def is_introduced(self, start: int, end: int) -> bool:
        """Whether the words around leave room for nothing but someone's name."""
        introductions = (cues.PROFESSION, cues.TITLE, cues.ROLE, cues.PARTY, _DEALING, _LIFE)
        around = self._around
        if around.followed(cues.PARTICULARS, end) or around.followed(cues.REPRESENTED, end):
            return True
        is_formula = around.preceded(_WITH, start, 4)  # "CON VITTORIA DI SPESE"
        return not is_formula and any(around.preceded(cue, start) for cue in introductions)

    def _is_bare_noun(self, start: int, end: int) -> bool:
        return self._is_bare(start, end) and not self._around.preceded(_AFTER_ARTICLE, start, 8)

    def _is_subject(self, start: int, end: int) -> bool:
        around = self._around
        return (
            (
                around.followed(_PREDICATE, end)
                or callings.precedes_calling(around.lowered, end)
                or self._has_verb(start, end)
            )
            and not around.preceded(_AFTER_PREPOSITION, start, 8)
            and not around.preceded(_AFTER_ARTICLE, start, 8)
            and not _TITLE_OPENS.search(self._text, max(0, start - 30), start)
        )

    def _has_verb(self, start: int, end: int) -> bool:
        """At the start of a sentence any word has a capital, so there the verb must be a past one."""
        phrase = _CLITICS.match(self._text, end)
        if not phrase or not lexicon().is_finite_verb(phrase["verb"]):
            return False
        return not starts_sentence(self._text, start) or phrase["verb"].endswith(("va", "ò", "ette", "sse"))

    def _is_bare(self, start: int, end: int) -> bool:
        """ "Il Caserta" and "il coordinatore Caserta", but not "l'autostrada Caserta-Salerno"."""
        if self._around.preceded(_AFTER_SINGULAR_ARTICLE, start, 8):
            return True
        return (
            _BARE.search(self._text, max(0, start - 22), start) is not None
            and not self._around.preceded(_AFTER_PREPOSITION, start, 8)
            and not self._text.startswith(("-", " -"), end)
        )

    def _lacks_word_of_place(self, start: int) -> bool:
        """ "Il ricorso di Teano", but not "lo stabilimento di Teano" or "trasferito a Teano"."""
        phrase = _GOVERNED.search(self._text, max(0, start - 30), start)
        return phrase is not None and not _LOCATIVE.fullmatch(phrase["governor"])

    def _has_needless_capital(self, start: int) -> bool:
        """It stands amid a sentence, and is no part of a title such as "Casa di Riposo"."""
        text, reach = self._text, max(0, start - 30)
        return (
            _AMID_SENTENCE.search(text, reach, start) is not None
            and not _TITLE_OPENS.search(text, reach, start)
            and not self._around.preceded(_AFTER_PLURAL_ARTICLE, start, 8)
        )
