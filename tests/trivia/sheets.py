"""Question files for tests. The right answer of level N is "Yes N"."""


def question(level, text=None, answers=None):
    answers = answers or (f"Yes {level}", "No", "Never", "Hardly")
    return "\n".join([text or f"Riddle {level}?", str(level), *answers]) + "\n"


def sheet(levels):
    return "\n".join(map(question, range(levels)))


def write(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
