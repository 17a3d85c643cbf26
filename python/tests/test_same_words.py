"""Python gives what the JavaScript library and the command line give."""

import json
import random
from pathlib import Path

import pytest

import kireme

PIECES = [
    *["子猫が鳴いた", "売上は1,234,567円だった。", "ｶﾞｲﾄﾞ", "か\u3099", "𠮷野家", "葛\U000e0100城"],
    *["👨\u200d👩\u200d👧", "🇯🇵", "😂", "ＡＢＣ", "support@example.co.jp", '"a,b"', "\\", "ありがとー"],
    *[" ", "  ", "\t", "\n", "\r\n", "\u3000", "\u00a0", "\0", "\ufeff", "\u2028", "\ufffd", "\u0301"],
]
LIBRARY = """
import { readFileSync } from 'node:fs';
import { loadModel } from 'kireme';
const model = await loadModel(readFileSync(process.argv[1]));
const texts = JSON.parse(readFileSync(0, 'utf8'));
console.log(JSON.stringify([model.recipe, texts.map((text) => [model.segment(text), model.tag(text)])]));
"""
SENTENCES = Path(__file__).parents[2] / "test" / "support" / "sentences.txt"


def awkward_texts():
    draw = random.Random(1)
    texts = ["".join(draw.choices(PIECES, k=draw.randrange(9))) for _ in range(400)]
    return [*texts, "猫が鳴いた。" * 20_000]


def as_javascript(word):
    values = {"text": word.text, "start": word.start, "end": word.end, **word.fields._asdict()}
    camel = {name: name[0] + name.title().replace("_", "")[1:] for name in values}
    return {camel[name]: value for name, value in values.items() if value is not None}


@pytest.mark.parametrize("starter", ["juman", "unidic"])
def test_as_the_library(starter, node):
    model, texts = kireme.load_model(starter), awkward_texts()
    printed = node("--input-type=module", "-e", LIBRARY, f"models/{starter}.kmodel", text=json.dumps(texts))
    recipe, expected = json.loads(printed)
    assert [(one.name, one.terms) for one in model.recipe.sources] == [
        (one["name"], one["terms"]) for one in recipe["sources"]
    ]
    found = zip(model.cut_all(texts), model.segment_all(texts), model.tag_all(texts), strict=True)
    for text, (strings, words, tagged), (their_words, their_tags) in zip(texts, found, expected, strict=True):
        assert "".join(strings) == text
        assert strings == [text[word.start : word.end] for word in words]
        assert [word[:3] for word in words] == [
            (one["text"], one["start"], one["end"]) for one in their_words
        ]
        chances = [one["errorProbability"] for one in their_words]
        assert [word.error_probability for word in words] == pytest.approx(chances, abs=1e-6)
        assert list(map(as_javascript, tagged)) == their_tags
        assert (model.cut(text), model.segment(text), model.tag(text)) == (strings, words, tagged)


def test_as_the_command_line(juman, node):
    lines = SENTENCES.read_text(encoding="utf-8").replace(" ", "").splitlines()
    printed = node("dist/cli.js", "segment", text="\n".join(lines) + "\n")
    assert [" ".join(words) for words in juman.cut_all(lines)] == printed.splitlines()


def test_more_words_than_the_engine_remembers(juman):
    texts = [f"{number}円" for number in range(300_000)]
    assert ["".join(words) for words in juman.cut_all(texts)] == texts
    assert juman.cut("猫が鳴いた") == ["猫", "が", "鳴いた"]
