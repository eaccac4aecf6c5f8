"""Pretrained encoders: a sentence-transformers model, or an OpenAI-compatible endpoint."""

import logging
import os
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from titolario.batching import batches
from titolario.enrich.matrices import Floats, unit_rows
from titolario.errors import ModelError
from titolario.extras import require
from titolario.model.options import KEY_VARIABLE, EnrichOptions
from titolario.workers import cluster_address, spread

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BATCH = 32
_SHARE = 512  # texts that one worker encodes at a time
_TIME_OUT_SECONDS = 120


class LocalEncoder:
    """Runs on a GPU when there is one, and on a Ray cluster if named. A model's own code is never run."""

    library = "sentence-transformers"

    def __init__(self, name: str) -> None:
        require("bertopic", "an encoder", "sentence_transformers")
        from sentence_transformers import SentenceTransformer

        # It warns of a hub that it cannot reach, which the error below says better.
        logging.getLogger("sentence_transformers.util.file_io").setLevel(logging.ERROR)
        try:
            self._model = SentenceTransformer(name, trust_remote_code=False)
        except Exception as error:  # the hub, the tokeniser and torch each raise their own
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"the encoder {name} cannot be loaded ({cause}). Check its name and the connection, "
                'or pass a folder as --encoder; the libraries come with pip install ".[bertopic]"'
            ) from error
        self.name = name
        self.window = min(self._model.max_seq_length or 512, 1 << 15)  # in tokens; a word is at least one
        self.details: dict[str, Any] = {"device": self._model.device.type, "window": self.window}

    def __call__(self, texts: Sequence[str]) -> Floats:
        # Cut alike everywhere, because a text's neighbours in a batch change the last digits of its vector.
        shares = list(batches(texts, _SHARE))
        if cluster_address() and len(shares) > 1:
            encoded = spread(partial(_encode_there, self.name), ([share] for share in shares), on_gpu=True)
            return np.concatenate(list(encoded))
        return np.concatenate([self.encode(share) for share in shares or [[]]])

    def encode(self, texts: list[str]) -> Floats:
        return unit_rows(np.asarray(self._model.encode(texts, batch_size=_BATCH, show_progress_bar=False)))


_loaded_there = cache(LocalEncoder)


def _encode_there(name: str, texts: list[str]) -> Floats:
    return _loaded_there(name).encode(texts)


class RemoteEncoder:
    library = "openai"
    window = 2_000  # words and signs: about half of the 8,192 tokens that most services accept

    def __init__(self, name: str, endpoint: str) -> None:
        require("endpoint", "an embedding endpoint", "openai")
        import openai

        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{KEY_VARIABLE} holds characters that no key has")
        self.name = name
        self.details: dict[str, Any] = {"endpoint": endpoint, "window": self.window}
        self._client = openai.OpenAI(
            base_url=endpoint,
            api_key=key or "none",  # left empty, the client would send OPENAI_API_KEY to this server
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
            timeout=_TIME_OUT_SECONDS,
        )

    def __call__(self, texts: Sequence[str]) -> Floats:
        return unit_rows(np.concatenate([self._ask(batch) for batch in batches(texts, _BATCH)]))

    def _ask(self, texts: Sequence[str]) -> Floats:
        import openai

        # A server's own message is never passed on: it can quote the key or the text.
        where = f"the endpoint {self.details['endpoint']}"
        try:
            reply = self._client.embeddings.create(
                model=self.name, input=[text or "." for text in texts], encoding_format="float"
            )
            by_index = {item.index: item.embedding for item in reply.data}
            rows = np.array([by_index[index] for index in range(len(texts))], dtype=np.float32)
            if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
                raise ValueError
        except openai.APIStatusError as error:
            hint = (
                KEY_VARIABLE if error.status_code in (401, 403) else f"its address and its model {self.name}"
            )
            raise ModelError(f"{where} answered with status {error.status_code}: check {hint}") from None
        except openai.APIConnectionError:
            raise ModelError(f"{where} cannot be reached, or did not answer in time") from None
        except (openai.OpenAIError, AttributeError, KeyError, TypeError, ValueError):
            raise ModelError(f"{where} did not answer with one embedding for each text") from None
        return rows


Encoder = LocalEncoder | RemoteEncoder


def load_encoder(options: EnrichOptions) -> Encoder:
    if options.endpoint:
        return RemoteEncoder(options.encoder, options.endpoint)
    return LocalEncoder(options.encoder or DEFAULT_ENCODER)
