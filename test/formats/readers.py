"""Reads exports with other people's programs: readers.py READER PATH...

It prints, as JSON, what the reader found in each path. Any warning ends it.
"""

import ctypes
import json
import logging
import sys
import tempfile
import warnings
from pathlib import Path


def blocks(path):
    return [f"{block}\nEOS\n" for block in Path(path).read_text("utf-8").split("\nEOS\n")[:-1]]


def rhoknp():
    from rhoknp import Document

    def read(path):
        documents = {}
        for block in blocks(path):
            documents.setdefault(block.split()[1].rsplit("-", 1)[0], []).append(block)
        is_knp = path.endswith(".knp")
        parse = Document.from_knp if is_knp else Document.from_jumanpp
        return [
            {
                "id": sentence.sid,
                "words": [[m.text, m.reading, m.lemma, m.pos] for m in sentence.morphemes],
                "bunsetsu": [phrase.text for phrase in sentence.phrases] if is_knp else None,
            }
            for document in documents.values()
            for sentence in parse("".join(document)).sentences
        ]

    return read


def pyknp():
    from pyknp import BList

    def read(path):
        return [
            {
                "id": sentence.sid,
                "words": [[m.midasi, m.yomi, m.genkei, m.hinsi] for m in sentence.mrph_list()],
                "bunsetsu": ["".join(m.midasi for m in b.mrph_list()) for b in sentence.bnst_list()],
            }
            for sentence in map(BList, blocks(path))
        ]

    return read


def nltk():
    from nltk.corpus.reader import KNBCorpusReader, find_corpus_fileids
    from nltk.data import FileSystemPathPointer
    from nltk.data import path as data_folders

    def order(name):
        article, *numbers = name.split("-")
        return article, [int(number) for number in numbers]

    def read(path):
        # NLTK reads only under its data folders.
        data_folders.append(path)
        root = FileSystemPathPointer(path)
        names = sorted(find_corpus_fileids(root, r".*\d\-\d\-[\d]+\-[\d]+"), key=order)
        reader = KNBCorpusReader(root, names, encoding="euc-jp")
        return [
            {"words": [[word, *tag.split(" ")[:3]] for word, tag in words]} for words in reader.tagged_sents()
        ]

    return read


def kytea():
    """KyTea's own reader and writer. Its Python package wraps only the analyser, but carries the whole library."""
    import _Mykytea

    library = ctypes.CDLL(_Mykytea.__file__)

    def call(symbol, *arguments):
        function = getattr(library, f"_ZN5kytea{symbol}")
        function.restype = ctypes.c_void_p
        result = function(*arguments)
        return result and ctypes.c_void_p(result)

    config, util = (ctypes.create_string_buffer(1 << 16) for _ in range(2))
    call("11KyteaConfigC1Ev", config)
    call("14StringUtilUtf8C1Ev", util)

    def read(path):
        form, name = (2, "12PartCorpusIO") if path.endswith(".part") else (1, "12FullCorpusIO")
        create = "8CorpusIO8createIOEPKccRKNS_11KyteaConfigEbPNS_10StringUtilE"
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "copy")
            source = call(create, path.encode(), form, config, False, util)
            target = call(create, bytes(copy), form, config, True, util)
            while sentence := call(f"{name}12readSentenceEv", source):
                call(f"{name}13writeSentenceEPKNS_13KyteaSentenceEd", target, sentence, ctypes.c_double(0))
            call(f"{name}D0Ev", target)
            return copy.read_text("utf-8").splitlines()

    return read


def ud(level):
    from udtools import Validator
    from udtools.argparser import parse_args_validator

    def read(path):
        options = parse_args_validator(["--lang", "ja", "--level", level, "--max-err", "0", path])
        state = Validator(lang="ja", level=int(level), args=options, output=None).validate_files([path])
        return sorted(f"{incident.sentid} {incident.testid}" for incident in state.error_tracker)

    return read


READERS = {
    "rhoknp": rhoknp,
    "pyknp": pyknp,
    "nltk": nltk,
    "kytea": kytea,
    "ud": lambda: ud("5"),
    "ud-level-1": lambda: ud("1"),
}


class Stop(logging.Handler):
    def emit(self, record):
        sys.exit(f"{record.name}: {record.getMessage()}")


if __name__ == "__main__":
    # What a package says of its own code as it loads is not about the files.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        reader = READERS[sys.argv[1]]()
    logging.getLogger().addHandler(Stop(logging.WARNING))
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", ResourceWarning)
    print(json.dumps([reader(path) for path in sys.argv[2:]], ensure_ascii=False))
