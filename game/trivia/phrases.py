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
    "unreadable": ("{reason}", "Il file non si può leggere. {reason}"),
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
        "It would grow past 32 MiB. Delete some rows, or choose another file with --scores.",
        "Il file supererebbe i 32 MiB. Cancella qualche riga, o scegline un altro con --scores.",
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

_WINDOW: dict[str, tuple[str, str]] = {}

PHRASES = _DIALOGUE | _FAULTS | _WINDOW
