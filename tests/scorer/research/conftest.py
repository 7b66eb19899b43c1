import json
import warnings
from importlib.util import find_spec

import pytest
from typer.testing import CliRunner

from friendprint.cli.main import app
from friendprint.scorer import load_dataset
from tests.scorer.research.tables import write_tables


def pytest_runtest_setup(item):
    if item.get_closest_marker("deep") and not find_spec("torch"):
        pytest.skip("needs PyTorch: run `make test-deep`")


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def _known_warning():
    """PyTorch Geometric 2.8 calls a private function of `typing` in a way that Python 3.14 deprecates."""
    warnings.filterwarnings("ignore", "Failing to pass a value", DeprecationWarning, "torch_geometric")


@pytest.fixture(autouse=True)
def _narrow_gru(request, monkeypatch):
    """At its full width it would take most of the tests' time."""
    if request.node.get_closest_marker("deep"):
        monkeypatch.setattr("friendprint.scorer.research.deep.networks.GRU_UNITS", 8)


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    return write_tables(tmp_path_factory.mktemp("tables"), range(1, 61), unlabelled=12)


@pytest.fixture(scope="session")
def newcomers(tmp_path_factory):
    """Accounts that `tables` does not have, as a data set."""
    return load_dataset(write_tables(tmp_path_factory.mktemp("newcomers"), range(101, 125)))


@pytest.fixture
def friendprint(fewer_rounds):
    """Runs a command in this process, so that PyTorch is imported once. Returns what it printed."""

    def run(*arguments):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a tiny RoBERTa with random weights, which knows single characters."""
    import torch
    from tokenizers import Regex, Tokenizer, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

    letters = ["<unk>", "<pad>", *map(chr, range(32, 127)), *map(chr, range(0x410, 0x450))]
    tokenizer = Tokenizer(models.WordLevel({letter: at for at, letter in enumerate(letters)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    folder = tmp_path_factory.mktemp("encoder")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    RobertaModel(RobertaConfig(vocab_size=len(letters), **sizes)).save_pretrained(folder)
    return str(folder)
