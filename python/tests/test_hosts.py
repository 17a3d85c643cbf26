import pickle
import shutil
from importlib.resources import files

import pytest
import spacy
from tokenizers import Tokenizer, normalizers
from tokenizers.models import WordLevel

from kireme.huggingface import pre_tokenizer


def pipeline(model):
    tokenizer = {"@tokenizers": "kireme.Tokenizer.v1", "model": str(model)}
    return spacy.blank("ja", config={"nlp": {"tokenizer": tokenizer}})


@pytest.mark.parametrize("text", ["", " ", " 猫 が  鳴いた \n\t𠮷\u3000a=b|c,d ", "猫 \u0301が"])
def test_spacy_keeps_the_text(text):
    assert pipeline("juman")(text).text == text


def test_a_saved_pipeline_needs_no_model_file(tmp_path):
    file = tmp_path / "own.kmodel"
    shutil.copy(files("kireme") / "models" / "unidic.kmodel", file)
    pipeline(file).to_disk(tmp_path / "pipeline")
    file.unlink()
    nlp = pickle.loads(pickle.dumps(spacy.load(tmp_path / "pipeline")))
    word = nlp("猫が鳴いた")[2]
    assert (word.text, word.lemma_, word.tag_, word.pos_) == ("鳴い", "鳴く", "動詞-一般", "VERB")
    assert word.morph.get("Reading") == ["ナイ"]


def test_hugging_face_offsets_are_those_of_the_original(juman):
    tokenizer = Tokenizer(WordLevel({"?": 0, "ガイド": 1}, unk_token="?"))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizer(juman)
    for encoding in tokenizer.encode_batch(["😂 ｶﾞｲﾄﾞを読む"] * 50):
        assert encoding.ids == [0, 1, 0, 0]
        assert [start for start, _ in encoding.offsets] == [0, 2, 7, 8]
