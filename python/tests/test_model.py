import gc
import multiprocessing
import pickle
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

import kireme

TEXTS = [f"猫が{count}匹、庭で鳴いた。" for count in range(200)]


def test_whole_words(juman):
    word = juman.tag("𠮷田の猫が鳴いた")[-1]
    assert (word.text, word.start, word.end) == ("鳴いた", 5, 8)
    assert (word.pos, word.reading, word.lemma, word.conjugation_form) == ("動詞", "ないた", "鳴く", "タ形")
    assert (word.bunsetsu, word.long_unit) == ("B", None)
    assert "bunsetsu" in juman.fields


def test_terms_travel_with_a_model(juman):
    terms = {source.name: source.terms for source in juman.recipe.sources}
    assert "no formal licence" in terms["KWDLC"]


def test_own_words_act_and_survive_pickling():
    model = kireme.load_model(words=["非小細胞肺癌", kireme.ListedWord("もふる", pos="動詞")])
    words = pickle.loads(pickle.dumps(model)).tag("非小細胞肺癌の猫をもふった")
    assert [word.lemma for word in words] == ["非小細胞肺癌", "の", "猫", "を", "もふる"]


def test_an_exported_model_keeps_the_projects_words(node, tmp_path):
    project, file = tmp_path / "a.kireme", tmp_path / "a.kmodel"
    node("dist/cli.js", "init", project)
    node("dist/cli.js", "dictionary", "add", project, "非小細胞肺癌")
    node("dist/cli.js", "model", "export", project, "current", file)
    sent = pickle.dumps(kireme.load_model(file))
    file.unlink()
    assert pickle.loads(sent).cut("非小細胞肺癌の患者")[0] == "非小細胞肺癌"


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes(juman, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(juman.tag, TEXTS) == juman.tag_all(TEXTS)


def test_threads(juman):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(juman.tag, TEXTS * 5)) == juman.tag_all(TEXTS * 5)
        assert list(pool.map(juman.tag_all, [TEXTS] * 8)) == [juman.tag_all(TEXTS)] * 8
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda model: model.segment(b"abc"), TypeError, "not bytes"),
        (lambda model: model.tag_all(["猫", None]), TypeError, "not NoneType"),
        (lambda model: model.cut_all("猫"), TypeError, "in a list"),
        (lambda model: model.tag("猫\ud842が"), kireme.KiremeError, "lone surrogate.*offset 1"),
        (lambda model: kireme.load_model(7), TypeError, "not int"),
        (lambda model: kireme.load_model("ipadic"), FileNotFoundError, '"juman" and "unidic"'),
        (lambda model: kireme.load_model(words="猫"), TypeError, "in a list"),
        (lambda model: kireme.load_model(words=["猫 犬"]), kireme.KiremeError, "hold a space"),
        (lambda model: kireme.load_model(b""), kireme.KiremeError, "truncated"),
        (lambda model: kireme.load_model(__file__), kireme.KiremeError, r"test_model\.py: This is not"),
        (lambda model: kireme.load_model(bytes(model)[:5000]), kireme.KiremeError, "truncated"),
        (lambda model: kireme.load_model(bytes(model)[:-9] + b"different"), kireme.KiremeError, "damaged"),
    ],
)
def test_mistakes_are_named_and_harm_nothing(juman, call, error, message):
    with pytest.raises(error, match=message):
        call(juman)
    assert juman.cut("猫が鳴いた") == ["猫", "が", "鳴いた"]


def test_a_network_that_needs_javascript_is_refused_with_the_way_out(trained):
    with pytest.raises(kireme.KiremeError, match="kireme distill"):
        kireme.load_model(trained("paper"))


def checksum(file):
    total = 0
    for value in memoryview(file)[20:].cast("I"):
        total = ((total << 13 | total >> 19) ^ value) * 0x85EBCA6B & 0xFFFFFFFF
    return total


def test_a_model_that_only_cuts_and_damage_that_its_checksum_hides(trained):
    model = kireme.load_model(trained("fast"))
    with pytest.raises(kireme.KiremeError, match="no parts of speech"):
        model.tag("猫が")
    assert "".join(model.cut("猫が鳴いた")) == "猫が鳴いた"

    draw, refused = random.Random(1), 0
    for _ in range(100):
        file = bytearray(bytes(model))
        file[draw.randrange(24, 24 + struct.unpack_from("<I", file, 20)[0])] = draw.choice(b'09"{[,x\xff')
        struct.pack_into("<I", file, 16, checksum(file))
        try:
            assert "".join(kireme.load_model(bytes(file)).cut("猫が鳴いた")) == "猫が鳴いた"
        except kireme.KiremeError:
            refused += 1
    assert 0 < refused < 100
