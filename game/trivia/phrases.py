"""Everything that the quiz says, in English and in Italian."""

_DIALOGUE = {
    "ask nickname": ("Enter your nickname: ", "Inserisci il tuo nickname: "),
    "bad nickname": (
        "A nickname is 1 to 32 printable characters.",
        "Il nickname deve avere da 1 a 32 caratteri stampabili.",
    ),
    "question": ("Level {level}) {text}", "Livello {level}) {text}"),
    "ask answer": ("Enter your answer: ", "Inserisci la risposta: "),
    "bad answer": ("Answer with a number from 1 to 4.", "Rispondi con un numero da 1 a 4."),
    "right": ("Correct answer!", "Risposta corretta!"),
    "wrong": (
        "Wrong answer! The correct answer was: {number}",
        "Risposta sbagliata! La risposta corretta era: {number}",
    ),
    "total": ("You scored {points}!", "Hai totalizzato {points}!"),
    "one point": ("1 point", "1 punto"),
    "points": ("{count} points", "{count} punti"),
}

_FAULTS = {
    "at line": ("{path}, line {line}", "{path}, riga {line}"),
    "missing": (
        "There is no such file. Check its name.",
        "Il file non esiste. Controlla il nome.",
    ),
    "not text": (
        "It is not plain text. Save it again as text in UTF-8.",
        "Non è testo semplice. Salvalo di nuovo come testo in UTF-8.",
    ),
    "too long": (
        "It is over 32 MiB. Check that it is the right file.",
        "Supera i 32 MiB. Controlla che sia il file giusto.",
    ),
    "too many lines": (
        "It has over two million lines. Check that it is the right file.",
        "Ha più di due milioni di righe. Controlla che sia il file giusto.",
    ),
    "no file": (
        "It is not an ordinary file. Move it away or rename it.",
        "Non è un file normale. Spostalo o cambiagli nome.",
    ),
    "shut": (
        "It cannot be opened ({reason}). Check its name and its permissions.",
        "Non si può aprire ({reason}). Controlla il nome e i permessi.",
    ),
    "no questions": (
        "It holds no questions. Write six lines for each: the text, the level, the right answer "
        "and three wrong ones.",
        "Non contiene domande. Scrivi sei righe per ognuna: il testo, il livello, la risposta "
        "corretta e tre sbagliate.",
    ),
    "short question": (
        'The question "{text}" has only {count} of its 6 lines. It needs the text, the level, '
        "the right answer and three wrong ones.",
        'La domanda "{text}" ha solo {count} delle sue 6 righe. Servono il testo, il livello, '
        "la risposta corretta e tre sbagliate.",
    ),
    "long question": (
        '"{text}" is a seventh line of the question at line {start}. Keep only the right answer '
        "and three wrong ones.",
        '"{text}" è una settima riga della domanda alla riga {start}. Lascia solo la risposta '
        "corretta e tre sbagliate.",
    ),
    "bad level": (
        'The level "{text}" is not a number. Write a whole number, 0 or more, on the line after '
        "the question's text.",
        'Il livello "{text}" non è un numero. Scrivi un intero, da 0 in su, nella riga dopo il '
        "testo della domanda.",
    ),
    "missing level": (
        "No question has level {level}, though line {line} has level {above}. Add one, or "
        "renumber the levels so that they run from 0 without gaps.",
        "Nessuna domanda ha il livello {level}, ma alla riga {line} c'è il livello {above}. "
        "Aggiungine una, o rinumera i livelli da 0 senza salti.",
    ),
    "bad row": (
        '"{text}" is not a nickname, a space and a whole number, as in "Ada 3". Mend the row or '
        "delete it.",
        '"{text}" non è un nickname seguito da uno spazio e da un intero, come "Ada 3". Correggi '
        "la riga o cancellala.",
    ),
    "unwritable": (
        "It cannot be written ({reason}). Check its permissions and the free space, or choose "
        "another file with --scores.",
        "Il file non si può scrivere ({reason}). Controlla i permessi e lo spazio libero, o "
        "scegline un altro con --scores.",
    ),
    "full": (
        "It would grow past 32 MiB or two million rows. Delete some rows, or choose another "
        "file with --scores.",
        "Il file supererebbe i 32 MiB o i due milioni di righe. Cancella qualche riga, o "
        "scegline un altro con --scores.",
    ),
    "no output": (
        "The game stopped because its output cannot be written ({reason}).",
        "La partita è finita perché l'output non si può scrivere ({reason}).",
    ),
    "not saved": (
        "The score was not saved. {reason}",
        "Il punteggio non è stato salvato. {reason}",
    ),
}

_WINDOW = {
    "rules": (
        "Each right answer is a point and a step up the tower.\nOne wrong answer ends the climb.",
        "Ogni risposta corretta vale un punto e un piano della torre.\nAl primo errore si cade.",
    ),
    "play": ("Play", "Gioca"),
    "nickname": ("Nickname", "Nickname"),
    "about nickname": (
        "Your points add up under this name.",
        "I tuoi punti si sommano sotto questo nome.",
    ),
    "language": ("Language", "Lingua"),
    "own name": ("English", "Italiano"),
    "own questions": ("The questions come from {name}.", "Le domande vengono da {name}."),
    "scores": ("Scores", "Classifica"),
    "back": ("Back", "Indietro"),
    "quit": ("Quit", "Esci"),
    "space": ("Space", "Spazio"),
    "erase": ("Erase", "Cancella"),
    "done": ("Done", "Fatto"),
    "level": ("Level {level}", "Livello {level}"),
    "paused": ("Paused", "In pausa"),
    "resume": ("Keep climbing", "Continua a salire"),
    "retire": ("Stop with {points}", "Fermati con {points}"),
    "won": ("You reached the top!", "Sei in cima alla torre!"),
    "fell": ("The climb ends here", "La scalata finisce qui"),
    "retired": ("A wise retreat", "Ritirata strategica"),
    "standing": (
        "Place {place} of {players}, with {points} in all",
        "Posizione {place} su {players}, con {points} in tutto",
    ),
    "again": ("Play again", "Gioca ancora"),
    "save again": ("Try saving again", "Riprova a salvare"),
    "try again": ("Try again", "Riprova"),
    "bad file": ("A file needs mending", "C'è un file da sistemare"),
    "points heading": ("Points", "Punti"),
    "no scores": ("Nobody has played yet.", "Nessuno ha ancora giocato."),
}

# Each has a keyboard's form and a gamepad's.
_HINTS = {
    "menu keys": (
        "Arrows: choose      Enter: confirm      Esc: back",
        "Frecce: scegli      Invio: conferma      Esc: indietro",
    ),
    "menu buttons": (
        "Stick: choose      A: confirm      B: back",
        "Levetta: scegli      A: conferma      B: indietro",
    ),
    "typing keys": (
        "Type, then press Enter      Esc: back",
        "Scrivi e premi Invio      Esc: indietro",
    ),
    "typing buttons": (
        "Stick: choose      A: press      B: back",
        "Levetta: scegli      A: premi      B: indietro",
    ),
    "answer keys": (
        "1 to 4, or arrows and Enter: answer",
        "Da 1 a 4, o frecce e Invio: rispondi",
    ),
    "answer buttons": (
        "Stick: choose      A: answer",
        "Levetta: scegli      A: rispondi",
    ),
    "read on keys": (
        "1 to 4: answer      Left, right or wheel: read on",
        "Da 1 a 4: rispondi      Destra, sinistra o rotella: scorri",
    ),
    "read on buttons": (
        "A: answer      Left, right: read on",
        "A: rispondi      Destra, sinistra: scorri",
    ),
    "pause keys": ("Esc: pause", "Esc: pausa"),
    "pause buttons": ("Start: pause", "Start: pausa"),
    "go on keys": ("Enter: go on", "Invio: avanti"),
    "go on buttons": ("A: go on", "A: avanti"),
    "scroll keys": (
        "Arrows, Home, End: scroll      Esc: back",
        "Frecce, Home, Fine: scorri      Esc: indietro",
    ),
    "scroll buttons": ("Stick: scroll      B: back", "Levetta: scorri      B: indietro"),
}

PHRASES = _DIALOGUE | _FAULTS | _WINDOW | _HINTS
