"""python analyse.py sudachi|ginza < TEXT writes a line for each short unit, and EOS after each sentence.

The columns are the surface, part of speech, lemma, UPOS and bunsetsu label. The lemma is the normalised form,
which is the nearest to UniDic's.
"""

import sys
from collections.abc import Iterable, Iterator


def sudachi(texts: Iterable[str]) -> Iterator[list[str]]:
    from sudachipy import Dictionary, SplitMode

    tokenizer = Dictionary().create(SplitMode.A)
    for text in texts:
        words = tokenizer.tokenize(text)
        yield [f"{w.surface()}\t{'-'.join(w.part_of_speech()[:4])}\t{w.normalized_form()}\n" for w in words]


def ginza(texts: Iterable[str]) -> Iterator[list[str]]:
    import spacy
    from ginza import bunsetu_bi_label, set_split_mode

    nlp = spacy.load("ja_ginza", exclude=["ner"])
    set_split_mode(nlp, "A")
    for doc in nlp.pipe(texts, batch_size=32):
        yield [f"{w.text}\t{w.tag_}\t{w.norm_}\t{w.pos_}\t{bunsetu_bi_label(w)}\n" for w in doc]


analyse = {"sudachi": sudachi, "ginza": ginza}[sys.argv[1]]
for lines in analyse(line.rstrip("\n") for line in sys.stdin):
    sys.stdout.write("".join(lines) + "EOS\n")
