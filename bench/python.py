"""Run by bench/python.ts: python.py TEXT MECAB_OUTPUT. It needs the kireme package and SudachiPy."""

import csv
import sys
import time
from collections.abc import Callable
from pathlib import Path

began = time.perf_counter()
import kireme  # noqa: E402

model = kireme.load_model("juman")
print(f"Import and load: {time.perf_counter() - began:.2f} s")

from sudachipy import Dictionary, SplitMode  # noqa: E402

lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")[:-1]
chunks = [lines[at : at + 1000] for at in range(0, len(lines), 1000)]


def compare() -> None:
    printed = Path(sys.argv[2]).read_text(encoding="utf-8").split("EOS\n")[:-1]
    tagged = (words for chunk in chunks for words in model.tag_all(chunk))
    different = 0
    for block, words in zip(printed, tagged, strict=True):
        rows = [line.split("\t") for line in block.split("\n")[:-1]]
        theirs = [(text, *next(csv.reader([features]))[:6]) for text, features in rows]
        ours = [
            (word.text, *f"{word.pos or '*'}-*".split("-")[:2], *(value or "*" for value in values))
            for word in words
            for values in [(word.conjugation_type, word.conjugation_form, word.lemma, word.reading)]
        ]
        different += ours != theirs
    print(f"Sentences whose words or fields differ from the command line's: {different} of {len(lines)}")


def seconds(work: Callable[[list[str]], object]) -> float:
    start = time.process_time()
    for chunk in chunks:
        work(chunk)
    return time.process_time() - start


def rows(words: list[kireme.TaggedWord]) -> object:
    return [(word.text, word.pos, word.reading, word.lemma) for word in words]


dictionary = Dictionary()
# Sudachi is quickest when it is told which fields it need not load.
cutter, tagger = (dictionary.tokenizer(SplitMode.A, fields=fields) for fields in [set(), None])
JOBS: dict[str, dict[str, Callable[[list[str]], object]]] = {
    "Words as strings": {
        "SudachiPy": lambda texts: [[word.surface() for word in cutter.tokenize(text)] for text in texts],
        "cut": lambda texts: [model.cut(text) for text in texts],
        "cut_all": model.cut_all,
        "segment": lambda texts: [[word.text for word in model.segment(text)] for text in texts],
    },
    "Word, tag, reading and lemma": {
        "SudachiPy": lambda texts: [
            [
                (word.surface(), word.part_of_speech(), word.reading_form(), word.dictionary_form())
                for word in tagger.tokenize(text)
            ]
            for text in texts
        ],
        "tag": lambda texts: [rows(model.tag(text)) for text in texts],
        "tag_all": lambda texts: list(map(rows, model.tag_all(texts))),
    },
}
for job, ways in JOBS.items():
    times = {name: seconds(work) for name, work in ways.items()}
    for name, spent in times.items():
        print(f"{job}, {name}: {spent:.2f} s, {times['SudachiPy'] / spent:.2f} times SudachiPy's speed")
compare()
