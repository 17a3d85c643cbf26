import subprocess
from pathlib import Path

import pytest

import kireme

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def juman():
    return kireme.load_model("juman")


@pytest.fixture(scope="session")
def node():
    """Runs Node in the checkout, and gives what it prints."""

    def run(*args, text=""):
        command = ["node", *map(str, args)]
        return subprocess.run(command, cwd=ROOT, input=text.encode(), stdout=-1, check=True).stdout.decode()

    return run


@pytest.fixture(scope="session")
def trained(node, tmp_path_factory):
    """Trains a small model that only cuts, and gives its file."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "gold.txt").write_text("猫 が 鳴いた 。\n犬 が 走った 。\n", encoding="utf-8")

    def train(preset):
        project, model = folder / f"{preset}.kireme", folder / f"{preset}.kmodel"
        node("dist/cli.js", "init", project, "--standard", "custom")
        node("dist/cli.js", "import", project, folder / "gold.txt", "--as", "gold", "--split", "train")
        node("dist/cli.js", "train", project, "--preset", preset, "--epochs", "2", "--out", model)
        return model

    return train
