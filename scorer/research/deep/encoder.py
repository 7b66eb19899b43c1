"""Texts as vectors from a pretrained encoder, and their signal. Each text is encoded once and kept on disk."""

import hashlib
import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from platformdirs import user_cache_path
from transformers import AutoModel, AutoTokenizer, logging

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.detectors import DEFAULT_ENCODER, Recipe
from friendprint.scorer.research import signals
from friendprint.scorer.research.deep.networks import DEVICE
from friendprint.scorer.research.signals import POSTS, Reading, Signal, fit_on_posts, posts_of, signal
from friendprint.scorer.research.stack.classifiers import fit_classifier
from friendprint.scorer.research.stack.committees import Committee

MOST_TOKENS, TEXTS_AT_ONCE, TEXTS_A_REPORT = 64, 32, 1_024
LATEST_POSTS = 10  # encoding is by far the slowest step


@signal("encoder", "content", POSTS)
class Encoder(Signal):
    """A logistic regression on what the encoder makes of an account's latest posts."""

    name: str
    committee: Committee

    @classmethod
    def fit(cls, dataset: Dataset, recipe: Recipe) -> tuple[Self, Floats]:
        posts, name = posts_of(dataset, LATEST_POSTS), encoder_name(recipe)
        vectors = embed(posts["text"].to_list(), name, recipe.say)
        committee, held_out = fit_on_posts(
            partial(fit_classifier, "logistic"), vectors, posts, dataset, recipe
        )
        return cls(name, committee), held_out

    def read(self, dataset: Dataset) -> Reading:
        posts = posts_of(dataset, LATEST_POSTS)
        log_odds = self.committee.log_odds(embed(posts["text"].to_list(), self.name))
        return Reading(signals.account_means(posts, log_odds, dataset))


def encoder_name(recipe: Recipe) -> str:
    """Name the recipe's encoder. A folder is made absolute, so that the model finds it from anywhere."""
    name = recipe.encoder or DEFAULT_ENCODER
    return str(Path(name).absolute()) if Path(name).is_dir() else name


def embed(texts: Sequence[str], name: str, say: Callable[[str], None] = lambda progress: None) -> Floats:
    folder = user_cache_path("friendprint") / "embeddings" / _digest(name)
    folder.mkdir(parents=True, exist_ok=True)
    files = {text: folder / _digest(text) for text in texts}
    missing = sorted((text for text, file in files.items() if not file.exists()), key=len)
    for start in range(0, len(missing), TEXTS_AT_ONCE):
        if start % TEXTS_A_REPORT == 0:
            say(f"encoding text {start + 1:,} of {len(missing):,}")
        batch = missing[start : start + TEXTS_AT_ONCE]
        for text, vector in zip(batch, _encode(batch, name), strict=True):
            # Another process may be reading, so a file appears whole or not at all.
            vector.tofile(draft := folder / f"draft-{os.getpid()}")
            draft.replace(files[text])
    return np.array([np.fromfile(files[text], dtype=np.float32) for text in texts], dtype=np.float64)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _encode(texts: list[str], name: str) -> Any:
    tokenizer, encoder = _load(name)
    tokens = tokenizer(texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
    tokens = tokens.to(DEVICE)
    with torch.no_grad():
        states, inside = encoder(**tokens).last_hidden_state, tokens["attention_mask"].unsqueeze(2)
        return ((states * inside).sum(dim=1) / inside.sum(dim=1).clamp(min=1)).float().cpu().numpy()


@lru_cache(maxsize=1)
def _load(name: str) -> tuple[Any, Any]:
    logging.set_verbosity_error()  # or it lists the weights of the head that an encoder does not use
    # A model file can name any encoder, so neither its code nor pickled weights are accepted.
    try:
        encoder = AutoModel.from_pretrained(name, use_safetensors=True, trust_remote_code=False)
        return AutoTokenizer.from_pretrained(name, trust_remote_code=False), encoder.to(DEVICE).eval()
    except (OSError, ValueError) as error:
        raise ScorerError(f"The encoder {name} cannot be loaded: {str(error).splitlines()[0]}") from error
