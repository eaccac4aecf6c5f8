"""BERTScore: how well each token of one text is matched, in context, by some token of another."""

from typing import Any, NamedTuple

from titolario.errors import ModelError
from titolario.extras import require

DEFAULT_SCORER = "google-bert/bert-base-multilingual-cased"
_DEPTH = 0.75  # layer 9 of 12, which the metric's authors chose for the default model
_MOST_TOKENS = 512


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


class Scorer:
    """With no idf weights and no rescaling."""

    def __init__(self, name: str) -> None:
        require("transformers", "BERTScore", "torch", "transformers")
        from transformers import AutoModel, AutoTokenizer

        try:
            self._tokeniser: Any = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self._network = AutoModel.from_pretrained(name, trust_remote_code=False)
        except Exception as error:  # the hub, the tokeniser and torch each raise their own
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"the model {name} cannot be loaded ({cause}): check --scorer") from error
        self.layer = round(_DEPTH * self._network.config.num_hidden_layers)

    def __call__(self, candidate: str, reference: str) -> Score:
        (ours, our_words), (theirs, their_words) = self._encode(candidate), self._encode(reference)
        if not (our_words.any() and their_words.any()):
            return Score(0.0, 0.0, 0.0)
        cosines = ours @ theirs.T
        # The marks at a text's ends can be matched, and need no match themselves.
        precision, recall = (
            cosines.amax(1)[our_words].mean().item(),
            cosines.amax(0)[their_words].mean().item(),
        )
        return Score(precision, recall, 2 * precision * recall / (precision + recall))

    def _encode(self, text: str) -> tuple[Any, Any]:
        import torch

        tokens = self._tokeniser(
            text,
            truncation=True,
            max_length=_MOST_TOKENS,
            return_special_tokens_mask=True,
            return_tensors="pt",
        )
        is_word = tokens.pop("special_tokens_mask")[0] == 0
        with torch.inference_mode():
            [states] = self._network(**tokens, output_hidden_states=True).hidden_states[self.layer]
        return torch.nn.functional.normalize(states, dim=1), is_word
