class KiremeError(ValueError):
    """A model or a text that cannot be used. The message gives the cause and the way out."""


NOT_A_MODEL = -1
DAMAGED = -3
TOO_LARGE = -9

# The statuses of docs/engine.md.
_MESSAGES = {
    NOT_A_MODEL: "This is not a Kireme model. Name a .kmodel file.",
    -2: "The model file is truncated. Copy or download it again.",
    DAMAGED: "The model file is damaged. Copy it again, or train a new model.",
    -4: "This model was made by a newer Kireme. Update the kireme package to use it.",
    -5: "This is a language model, which cannot segment. Train a model from it: "
    "kireme train --preset lstm --language-model FILE.",
    -6: "Python cannot run a paper or lstm network. Distil it into a tiny one, and load that: "
    "kireme distill --teacher FILE --text TEXT --out tiny.kmodel.",
    -7: "This model predicts no parts of speech or other fields. Train it on gold that has them.",
    TOO_LARGE: "The text is too long to analyse at once. Break it into parts of under 10 million characters.",
}


def checked(result: int) -> int:
    """Gives what a routine returned, unless that is the status of a failure."""
    if result < 0:
        raise error_of(result)
    return result


def error_of(status: int) -> KiremeError:
    return KiremeError(_MESSAGES.get(status, f"The engine refused a call with the status {status}."))
