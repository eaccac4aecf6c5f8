"""Words that need their own treatment in a label. A noun or adjective stands for its other endings too."""

# Never part of a label, beside the lexicon's stop words: the joints of legal prose, and bare measures.
EMPTY_NOUNS = """
    abrogazione accezione affermazione aggiornamento aggiunta alternativa ammontare ampiezza analogia
    annualità apporto argomentazione argomento aspetto assunto attesa attinenza ausilio avvertenza avviso
    biennio bimestre cadenza canto cap capitolo carattere carico categoria causa cenno centimetro chilogrammo
    chilometro circostanza coerenza complesso concetto concomitanza configurazione confronto connotazione
    conseguenza considerazione contempo contenuto contesto contrario controparte corrispondenza cosa decaduto
    decennio decorrenza deroga dettaglio dettato differenza dizione doppio dubbio effetto elemento entità
    epigrafe epoca esempio esigenza esistenza esito esplicazione espressione estremo ettaro eventualità
    evidenza fattispecie fatto favore fenomeno finalità fisionomia formulazione fronte grammo guardasigilli
    guisa importo impossibilità inciso indice inesistenza inizio insieme insussistenza intento ipotesi istante
    lato litro livello locuzione luce mancanza maniera margine massimo meccanismo metro metà minimo momento
    motivo natura necessità novella nozione occasione occorrenza opportunità ora ordine ottica parametro pari
    peculiarità percento pluralità portata possibilità prassi preambolo precetto precisazione premessa
    presenza presupposto previsione profilo proporzione proposito prospettazione prospettiva quadriennio
    quadro qualificazione quantità quinquennio quintale raffronto ragione ratio realtà remittente resto
    riguardo rilievo rimettente risultato salvezza scopo sede semestre serie settimana sfera significato
    situazione somma sorta sostanza specie specificazione spettanza stregua supplemento sussistenza tema
    tenore tesi tipo tipologia titoletto tonnellata totale triennio trimestre uopo vaglio veste vigenza virtù
    vista volta
"""

# Abbreviations, Latin and other forms that are left out exactly as written.
STOP_FORMS = """
    aa all arch att avv bis bonam bonis cass ce ceca cee civ cod combinato comparationis conv cosidetta
    decidendi decidendum dicta dictum disp dott dottor dottoressa error errores euratom extra facti geom ictu
    ing initio interim intorno ispecie itinere iudicando iudicium iure iuris ius legge-delega legge-quadro
    legis legisl lex lgt limine malam mass messa modif multis nonies nunc obiter oculi officio ord ordd ore
    ossequio partem parti pen petitum plurimis posteriori priori pro proc procedendo prof prot prov qua quater
    quibus quo ratione rationes recte reg relationem riscuotere sent sentt seppur sez siccome sig signor
    signora ssa superveniens tab tantum temporis tertia tertium thema tunc tuttora ue upb vedasi vedi venir
    ventuno vice vulnus
"""

# What an act does to its subject. They may open a label ("tutela dei minori") but are never one.
ACTIONS = """
    abolizione accelerazione accertamento acquisizione adeguamento adempimento adozione affidamento ammissione
    ampliamento applicabilità applicazione approvazione assegnazione assenza assoggettamento assolvimento
    attivazione attribuzione attuazione aumento avvio calcolo cambio cancellazione cessazione collocazione
    compimento completamento composizione computo concessione conclusione condivisione conferimento conferma
    conseguimento conservazione consolidamento contenimento contrasto conversione coordinamento corresponsione
    creazione decisione declaratoria deduzione definizione delega delimitazione denominazione designazione
    destinazione determinazione dichiarazione differimento diffusione diminuzione divieto durata effettuazione
    efficacia elaborazione eliminazione emanazione erogazione esame esaurimento esclusione esecuzione
    esercizio espletamento esposizione estensione evocazione fissazione fruizione funzionamento gestione
    identificazione impiego incentivazione inclusione incremento indicazione individuazione inosservanza
    inserimento instaurazione integrazione interpretazione intervento introduzione irrogazione iscrizione
    istituzione lesione limitazione lotta mantenimento miglioramento misura modificazione mutamento obbligo
    omissione operatività ordinanza organizzazione osservanza perseguimento potenziamento predisposizione
    presentazione prevenzione promozione proposizione proroga prosecuzione protezione provvidenza
    pubblicazione quantificazione questione rafforzamento raggiungimento ratifica razionalizzazione
    realizzazione recepimento recupero redazione regolamentazione regolazione repressione restituzione
    revisione riapertura riassetto ricezione richiamo richiesta riconoscimento rideterminazione riduzione
    rifinanziamento riforma rilancio rilascio rilevanza rinnovo rinvio riordinamento riordino riorganizzazione
    ripartizione riparto ripristino salvaguardia scelta soppressione sospensione sostegno sostituzione
    suddivisione superamento supporto sviluppo svolgimento trasferimento trasformazione trasmissione tutela
    uso utilizzazione utilizzo valorizzazione valutazione variazione verifica violazione
"""

# They only say what sort of thing their complement is: "reato di furto" is about "furto".
CLASSIFIERS = """
    attività città comune condizione condotta corpo delitto figura forma iniziativa mondo politica procedura
    professione progetto programma provincia reato regime regione settore sistema stato
"""

# With their complement they name a branch of law: "tutela dei minori".
PROTECTIONS = "tutela protezione difesa"

# A subject by themselves when nothing more exact is at hand.
COMMON_NOUNS = """
    abitante accesso accettazione accordo acquisto aiuto ammissibilità apertura articolazione assistenza
    associazione autorizzazione azienda bilanciamento bilancio chiusura circuito citazione cittadino città
    coefficiente collaborazione compenso competenza complemento comune conflitto connessione conoscenza
    consenso consumo contestazione contingente contributo controllo controversia convocazione copertura
    costruzione credito cumulo cura danno dipendente discussione disegno dispositivo distanza distribuzione
    divisione domicilio emissione entrata equilibrio esonero esperienza estero età fascia finanziamento
    formazione fornitura garanzia graduatoria idoneità illegittimità impianto imposizione impugnativa
    inammissibilità incentivo incertezza incompatibilità incostituzionalità infondatezza ingresso
    inquadramento installazione intesa invito irrilevanza liberazione locale località maggioranza mondo
    monitoraggio nomina notifica offerta opinione opposizione pagamento partecipazione perdita personale
    popolazione preclusione prezzo produzione professione programmazione prova provincia qualifica raccolta
    regione registrazione relatore residenza responsabilità revoca ricostruzione rimborso rimedio rinuncia
    rischio riserva sanzione scena scioglimento seduta segreteria semplificazione sicurezza sindaco
    sistemazione società sperimentazione stabilimento studio tecnica tradizione tragedia unione uomo urgenza
    verbale versamento vigilanza vincolo vizio
"""

# Too broad alone, good with a complement or an adjective ("servizi sociali").
BROAD_NOUNS = """
    accoglimento addetto agenzia altezza amministrazione area assessore assetto attività atto autore autorità
    azione bene beneficiario beneficio camera campo capacità caratteristica carenza carta censura centro
    chiarezza ciclo circolare classe clausola codice collegamento collegio comitato commissione compatibilità
    compito componente comportamento comunicazione comunità condizione condotta consiglio conto
    contraddittorietà contrarietà copia corpo correzione corso corte costituzionalità costo criterio dato
    delibera deliberazione descrizione destinatario difetto dipartimento direttiva direttore direzione diritto
    disponibilità distinzione diversità documentazione documento doglianza domanda dotazione dovere eccezione
    elenco ente erroneità errore esponente estratto evento facoltà fase figura fondamento fondo fonte forma
    formato forza funzione genere genericità giornata giudice giudizio giunta giurisprudenza giustificazione
    governo grado gruppo illustrazione incarico incidenza inconferenza indeterminatezza indirizzo inerenza
    informazione ininfluenza iniziativa interessato interesse interferenza istanza istituto legislatore
    legislazione legittimità lettura limite linea lista materiale membro merito metodo mezzo ministero
    ministro modello modulo motivazione necessario nesso nome nucleo obiettivo omogeneità onere opera
    operatore operazione ordinamento organismo organo orientamento origine oscurità paese parere parlamento
    passaggio percentuale percorso persona piano politica posizione possesso posto potere potestà pratica
    precedenza presidente presidenza prestazione prevalenza principio problema procedimento procedura processo
    prodotto progetto programma pronuncia proposta protocollo provenienza provvedimento pubblico qualità quota
    ramo rango rapporto rappresentante regime registro regno regola regolamento relazione repubblica requisito
    responsabile rete richiedente ricorrente ricorso riga rigetto risorsa ruolo scadenza schema scrutinio
    segno sentenza servizio settore sezione sindacato singolo sistema soggetto soluzione spazio spesa
    spostamento stanziamento stato strumento struttura tempo tendenza termine territorio terzo tessuto
    titolare trattamento trattazione turno ufficio unità valore vita voce zona
"""

# They name a source of law: a subject in a title, a citation anywhere else.
SOURCES = "codice costituzione direttiva regolamento statuto trattato convenzione circolare protocollo carta"

# Common words that keep the capital they are written with, as part of an institution's name.
NAME_WORDS = """
    agenzia arma autorità banca camera cassa comitato commissione conferenza consiglio corpo corte
    costituzione fondo forza garante giornata governo guardia istituto ministero ministro nazione
    organizzazione parlamento polizia presidente presidenza regione regno repubblica senato stato unione unito
"""

# Proper names whatever their capitals, and seldom the subject of an act that names them.
PLACES = """
    Abruzzo Basilicata Calabria Campania Emilia-Romagna Friuli-Venezia Giulia Lazio Liguria Lombardia Molise
    Piemonte Puglia Sardegna Sicilia Toscana Trentino-Alto Adige Umbria Aosta Veneto Trento Bolzano Italia
    Europa Roma Milano Napoli Torino Genova Venezia Bologna Firenze Bari Palermo Cagliari Bruxelles
"""

# They end a phrase, or are skipped before it.
EMPTY_ADJECTIVES = """
    accolto adeguato adottato affetto ampio analogo annesso anteriore appartenente applicabile asserito
    assoluto assunto astratto attuale avvenuto capace censurato certo chiaro competente compiuto complessivo
    comprendente compreso concreto conforme connesso conseguente consentito consistente contrario corrente
    corrispondente cosiddetto costante costituente dedotto denunciato derivante designato destinato
    determinato dichiarato differente disponibile distinto diverso dotato dovuto duplice effettivo effettuato
    eguale emesso equivalente erroneo escluso esistente esperito esplicito espresso evidente evocato facente
    finale formulato futuro generico identico idoneo immediato implicito impugnato incluso indispensabile
    inferiore iniziale interessato intero intervenuto inutile invocato lamentato maggiore mancato medesimo
    meritevole mero migliore molteplice notevole noto numeroso nuovo occorrente odierno omesso operante
    opportuno originario particolare peculiare perseguito pertinente pieno possibile posteriore preciso
    predetto preesistente presunto preteso previgente principale privo prospettato prossimo proveniente
    recente reso restante ricordato rientrante rilevante rimanente risultante semplice sfornito significativo
    simile singolo sollevato solo sopracitato sopraindicato sopravvenuto sostenuto spettante sprovvisto
    stretto succitato sufficiente summenzionato superiore suscettibile susseguente svolto tenuto transitorio
    uguale urgente utile utilizzabile valido vario vecchio vero volto
"""

# They belong in a label but do not make a subject of a broad noun.
PALE_ADJECTIVES = """
    aggiuntivo annuale annuo applicativo apposito attuativo autentico centrale comunale comune convivente
    correttivo definitivo esclusivo essenziale fondamentale formale generale giuridico integrativo interno
    italiano locale massimo mensile minimo nazionale negativo normativo obbligatorio oggettivo operativo
    ordinario organico parziale permanente pluriennale positivo provinciale provvisorio regionale residente
    soggettivo sostanziale speciale specifico statale straordinario temporaneo totale triennale ufficiale
    unico
"""

# They keep their place before the noun ("pubblico impiego").
LEADING_ADJECTIVES = """
    alto basso breve buono doppio equo falso giovane giusto grande gratuito grave indebito ingiusto leale
    legittimo libera libero lieve lungo mala manifesto medio mutuo piccolo pronto pubblico
"""

# Adjectives that their ending does not give away, and participles that have become adjectives.
ADJECTIVES = """
    abusivo agevolato aggravante aggravato agricolo ambulante animale anticipato antimafia antincendio
    antiviolenza anziano aperto appaltante armato assistito associato attenuante autonomo autosufficiente blu
    breve campestre celere certificato chiuso cittadino coatto comune concorrente condiviso convenzionato
    coordinato demaniale differenziato diffuso dipendente dirigente disabile docente dolce edile equestre
    estero familiare forte forzato galleggiante giovane grande grave illecito indeterminato indipendente
    indiretto inquinante integrato intelligente itinerante lecito legittimo libero lieve limitato locale
    marittimo medico militare minore misto occulto online organizzato parlamentare permanente perpetuo
    personale postumo privato protetto pubblico qualificato regolamentato retribuito riservato rosa rupestre
    sanitario silvestre specializzato straniero stupefacente subordinato tecnico terrestre umano unito urbano
    verde
"""

# Nouns that look like adjectives, participles or verbs.
NOUNS = """
    accesso ambiente animale anziano appalto artigianato avvocato bando barbiere benessere brevetto
    cancelliere cantiere capitale carabiniere carcere cittadino città comando comitato commissario condominio
    congresso consigliere consorzio contenzioso contrabbando contratto contributo cratere credito debito
    decreto delitto demanio deposito deputato detenuto difesa dipendente dirigente diritto disabile dividendo
    docente dovere edificio ente entrata esemplare esercizio famiglia familiare farmaco figlio finanziere
    fondo funzionario galleggiante genere giornata giovane giudicato giudizio giunta igiene immobile impianto
    imposta imputato infermiere ingegnere ingresso insegnante istituto lavoro locazione magistrato mandato
    mare medico mercato mestiere militare ministro minore mondo notaio notariato operaio ospedale parco parere
    parlamentare patente patrimonio patronato paziente permesso piacere potere processo prodotto professione
    proprietario quartiere reato recesso reclamo reddito referendum rifiuto risultato salario santuario scuola
    segretario senato sequestro servizio sindacato sindaco straniero studente successo taxi territorio
    titolare traffico trattato tribunale tributo ufficio utente veicolo volontariato zona
"""

# Terms of art that would otherwise fall apart, or lose a word.
TERMS = """
    abuso d'ufficio, accesso agli atti, accordi internazionali, accordo di programma, agenzie di viaggio,
    anzianità di servizio, assegno di mantenimento, assegno unico, assegno unico e universale,
    associazione in partecipazione, atto di citazione, autonomie locali, autorità di bacino, banca dati,
    bando di gara, base imponibile, bilancio di previsione, borse di studio, camera di commercio,
    camera di consiglio, canone di locazione, capo dello Stato, Capo di stato maggiore, carta d'identità,
    carta di circolazione, carta di credito, carta di soggiorno, cartella di pagamento, case di cura,
    caso fortuito, cassa di previdenza, casse di risparmio, categorie protette, causa di servizio,
    cessazione della materia del contendere, cinture di sicurezza, circostanze aggravanti,
    circostanze attenuanti, codice della strada, codice fiscale, conferenza di servizi,
    conflitto di attribuzione, conflitto di interessi, Consiglio d'Europa, consiglio di amministrazione,
    Consiglio di Stato, Consiglio superiore della magistratura, consulente tecnico d'ufficio,
    consumo di suolo, conto corrente, contratto di lavoro, corte d'appello, Corte dei conti,
    Corte di cassazione, cosa giudicata, credito d'imposta, cure palliative, datore di lavoro,
    decreto ingiuntivo, decreto penale, delega legislativa, delegazione legislativa,
    dichiarazione dei redditi, difensore d'ufficio, difensore di fiducia, diretta collaborazione,
    diritto alla salute, diritto allo studio, diritto d'autore, diritto di accesso, diritto di cronaca,
    diritto di difesa, diritto di prelazione, diritto di proprietà, diritto di recesso, diritto di sciopero,
    disciplina militare, disparità di trattamento, documenti di identità, eccesso di delega, effetti civili,
    effetto serra, enti locali, esecuzione forzata, esercizio provvisorio, fatto illecito, fine vita,
    fondo di garanzia, fondo di rotazione, fondo di solidarietà, forza maggiore, forze dell'ordine,
    giudice di pace, giudizio di appello, giudizio di ottemperanza, giusta causa, Guardia di finanza,
    identità di genere, immissione in ruolo, imposta di registro, imposta sul reddito,
    imposta sul reddito delle persone fisiche, imposta sul reddito delle società, imposta sul valore aggiunto,
    indennità di accompagnamento, indennità di anzianità, indennità di disoccupazione,
    indennità di espropriazione, indennità di missione, interesse legittimo, interpretazione autentica,
    istituti di credito, istituti di patronato, istruzione superiore, legge di bilancio, legge di stabilità,
    legge elettorale, legge finanziaria, legge penale, leggi costituzionali, libri di testo, limiti di età,
    linee guida, livelli essenziali, luoghi di culto, luoghi di lavoro, made in Italy, maestri di sci,
    magistrato di sorveglianza, materie prime, medaglia d'oro, mezzi di prova, mezzi di trasporto,
    misure alternative, misure cautelari, misure di prevenzione, misure di sicurezza, misure restrittive,
    modello di utilità, motivi di ricorso, mozione di sfiducia, nesso di causalità, non autosufficienza,
    non discriminazione, non punibilità, norme tecniche, nulla osta, numero chiuso, obiezione di coscienza,
    olio di oliva, opere d'arte, opere di urbanizzazione, opposizione di terzo, ordinamento giudiziario,
    ordinanza di rimessione, ordine del giorno, ordine pubblico, ordini professionali, organi collegiali,
    pari opportunità, parità di genere, parità di trattamento, parte civile, parti sociali, partite di giro,
    patente a punti, patente di guida, patto di stabilità, pensione di anzianità, pensione di invalidità,
    pensione di reversibilità, pensione di vecchiaia, pensioni di guerra, permesso di soggiorno,
    personalità giuridica, persone fisiche, persone giuridiche, piano di rientro, piccole e medie imprese,
    politica agricola comune, Polizia di Stato, polizia locale, potestà legislativa, premio di maggioranza,
    presunzione di innocenza, prima casa, prima infanzia, primo soccorso, pro loco, pronto soccorso,
    protezione civile, protezione internazionale, protezione temporanea, protocollo d'intesa,
    pubblica amministrazione, pubblico ministero, pubblico ufficiale, punti vendita, qualità dell'aria,
    qualità della vita, rapporto di lavoro, reddito di cittadinanza, relazioni internazionali,
    relazioni sindacali, rinvio a giudizio, riserva di legge, salario minimo, scuola superiore,
    scuole di specializzazione, segreto d'ufficio, segreto di Stato, sequestro di persona, silenzio assenso,
    società a controllo pubblico, società a partecipazione pubblica, società in accomandita,
    società tra professionisti, soglia di sbarramento, sostanze pericolose, sostanze stupefacenti,
    sportello unico, stato civile, Stato di diritto, stato di ebbrezza, stato di emergenza,
    stato di insolvenza, stato giuridico, stato passivo, statuto regionale, statuto speciale,
    sviluppo economico, sviluppo rurale, sviluppo sostenibile, tassa di circolazione, tasso di interesse,
    tempo determinato, tempo indeterminato, tempo libero, tempo parziale, tempo pieno, terzo settore,
    titoli di credito, titoli di Stato, titoli di viaggio, titoli edilizi, titolo abilitativo,
    titolo di studio, titolo esecutivo, trapianto di organi, trattamento di fine rapporto,
    trattamento di fine servizio, tribunale di sorveglianza, tutela della natura, ufficiale giudiziario,
    Unione europea, usi civici, Valle d'Aosta, valore aggiunto, veicoli a motore, vigili del fuoco,
    violenza di genere
"""

# The set phrases of enactment, publication and citation.
FORMULAS = """
    a fondo perduto, a sua volta, a totale carico, ambito di applicazione, anno finanziario, atti normativi,
    attività di Governo, Bollettino Ufficiale, campo di applicazione, clausola di salvaguardia,
    Commissario del Governo, Commissario di Governo, Consiglio dell'Unione europea, Consiglio della CEE,
    copertura dell'onere, copertura della spesa, copertura finanziaria, d'altra parte, dato a Roma,
    decorrenza del termine, decreto del Presidente del Consiglio dei ministri,
    decreto del Presidente della Repubblica, dichiarazione di urgenza, difesa erariale, entrata in vigore,
    entro il termine, esercizio finanziario, fatti salvi, fatto obbligo, fatto salvo, fondo globale,
    formula di promulgazione, Gazzetta Ufficiale, giudice a quo, giudice remittente, giudice rimettente,
    giudici a quibus, giudizio a quo, Governo della Repubblica, in via principale, invarianza finanziaria,
    legge della Provincia, legge della Regione, neutralità finanziaria, oneri finanziari,
    Parlamento europeo e del Consiglio, parte resistente, Raccolta ufficiale, Repubblica italiana,
    sigillo dello Stato, stanziamento di cassa, stanziamento di competenza, stato di previsione, tenuto conto,
    termini di cassa, termini di competenza, unica soluzione, unità previsionale di base
"""

# What kind of document it is: a formula in its text, and a label for a title that has few others.
KINDS_OF_ACT = """
    conversione in legge, delega al Governo, disegno di legge, giudizio di legittimità costituzionale,
    legge quadro, questione di legittimità costituzionale, ratifica ed esecuzione, testo unico
"""

# Two words, exactly as written, that work as a preposition or an adverb.
IDIOMS = """
    a beneficio, a condizione, a conoscenza, a copertura, a cura, a danno, a domanda, a fronte, a garanzia,
    a mezzo, a partire, a pena, a richiesta, a rigore, a sostegno, a supporto, a titolo, a tutela,
    ad eccezione, al posto, al termine, all'atto, alle dipendenze, allo stato, d'intesa, d'ufficio,
    di concerto, di diritto, di fatto, di regola, di ufficio, in applicazione, in assenza, in atto,
    in attuazione, in campo, in comune, in concorso, in concreto, in contrasto, in corso, in danno,
    in definitiva, in diritto, in effetti, in esecuzione, in fatto, in favore, in forma, in forza,
    in funzione, in generale, in grado, in linea, in merito, in misura, in possesso, in pratica, in qualità,
    in ruolo, in sostituzione, in tempo, in violazione, in vita, nei limiti, nei termini, nel campo,
    nel corso, nel limite, nel merito, nel settore, nell'esercizio, nell'interesse, nell'ipotesi,
    nella misura, nella qualità, per conto, per contrasto, per mezzo, su proposta, su richiesta
"""

# Those who enact and sign: a subject in a title or a short text, a formula in the body of an act.
OFFICES = """
    Avvocatura dello Stato, Avvocatura generale dello Stato, Camera dei deputati, Consiglio dei ministri,
    Consiglio regionale, Corte costituzionale, Giunta regionale, Ministero dell'economia e delle finanze,
    Ministro dell'economia e delle finanze, Presidente del Consiglio dei ministri,
    Presidente della Giunta regionale, Presidente della Regione, Presidente della Repubblica,
    Presidenza del Consiglio dei ministri, Senato della Repubblica
"""

# A person's name follows, and is no subject.
HONORIFICS = "arch avv dott dottor dottoressa dr geom ing on prof rag ra sen sig signor signora ssa"

# The phrase after one of these names the subject: "in materia di", "disciplina del".
SUBJECT_CUES = "materia tema disciplina concernente riguardante"

# The fields of fields.txt whose name reads well as a label, and is true of whatever their words point to.
FIELDS = """
    acque, agricoltura, alimenti, ambiente, animali, aree protette, assicurazioni, assistenza sociale,
    beni culturali, bioetica, calamità, carcere, celebrazioni, cimiteri, circolazione stradale, commercio,
    comunicazioni, consumatori, contratti pubblici, criminalità organizzata, crisi d'impresa, dati personali,
    demanio, disabilità, edilizia, elezioni, energia, enti locali, espropriazione, famiglia, farmaci,
    finanza pubblica, giovani, giustizia amministrativa, imprese, lavoro, malattie, minori, navigazione,
    obbligazioni, ordinamento giudiziario, paesaggio, pesca, previdenza, processo civile, processo penale,
    proprietà intellettuale, pubblico impiego, reati, referendum, religione, rifiuti, salute mentale, sanità,
    scuola, sicurezza pubblica, spettacolo, sport, stranieri, successioni, terzo settore, trasporti, tributi,
    turismo, università
"""

# Alone they do not prove their field: "occupazione abusiva" is not about work.
AMBIGUOUS = """
    affetto albero aliquota ambiente arbitro archivio armamento artistico assunzione attore bacino bordo borgo
    calcio camera carne collaudo collocamento competitività comunale comune concordato concorsuale conducente
    confisca convenuto convivente corruzione costruire criminalità cultura culturale curatore detenzione
    diagnosi disagio disturbo donazione edificio elettrico emissione esenzione fabbricato familiare festa
    fondiario frequenza frutto gara gas graduatoria idrogeologico impiego imposizione imputazione inclusione
    ingiunzione inquadramento international internato internazionale invalido logistico lotto marche mare
    mediazione memoria mobilità nucleare obbligazione occupazione olio organico parco partito passeggero
    patrocinio precetto prestito protocollo qualifica reddito retribuzione riciclaggio ricordo ricostruzione
    riscatto riscossione scrutinio sinistro sostenibile sostenibilità stadio stampa storico strada subordinato
    vettore viaggiatore violenza volontariato voto
"""
