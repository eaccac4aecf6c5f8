"""Pretrained models for tests."""

import re

import numpy as np
import pytest

from tests.invented import PHRASES


def downloaded(name):
    """The model's folder."""
    pytest.importorskip("transformers")
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    except OSError:
        pytest.skip(f"{name} cannot be downloaded")


def word_averaging_encoder(folder):
    """The folder of a sentence-transformers model that averages random word vectors."""
    library = pytest.importorskip("sentence_transformers")
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    words = ["?", *sorted(set(re.findall(r"\w{5,}", " ".join(PHRASES.values()))))]
    tokeniser = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "?"))
    tokeniser.normalizer, tokeniser.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    weights = np.random.default_rng(0).normal(size=(len(words), 96)).astype(np.float32)
    weights[0] *= 0.01
    library.SentenceTransformer(modules=[StaticEmbedding(tokeniser, weights)]).save(
        str(folder), create_model_card=False
    )
    return str(folder)
