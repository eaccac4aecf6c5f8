"""The three ways to reach a model. The providers' own libraries retry, and wait as Retry-After says."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from titolario.enrich.language_model.questions import CallError, OutageError, Question, RefusalError
from titolario.errors import ModelError
from titolario.extras import require
from titolario.model.language_model import KEY_VARIABLE, LanguageModel, Provider

_NOT_UNDERSTOOD = (400, 422)
_REASONING_TOKENS = 8_000


class Completion(NamedTuple):
    text: str
    input_tokens: int
    output_tokens: int
    cut_short: bool


Client = Callable[[Question], Completion]


class _Service:
    """Servers differ in the parameters they take, so a request has variants: the first to work stays."""

    def __init__(self, model: LanguageModel, library: Any, client: Any, own_key_variable: str) -> None:
        self._model, self._library = model, library
        # A provider's usual key goes to that provider alone.
        variables = [KEY_VARIABLE] if model.endpoint else [KEY_VARIABLE, own_key_variable]
        self._variables = " or ".join(variables)
        key = next(filter(None, (os.environ.get(name, "").strip() for name in variables)), "")
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"{self._variables} holds characters that no key has")
        if not key and not model.endpoint:
            raise ModelError(f"{model.provider} needs a key: set {self._variables}")
        self._client = client(
            base_url=model.endpoint or None,
            api_key=key or "none",  # left empty, the library would look for a key of its own
            http_client=library.DefaultHttpxClient(follow_redirects=False),
            timeout=model.timeout,
            max_retries=model.retries,
        )
        self._accepted = 0

    def __call__(self, question: Question) -> Completion:
        library, where = self._library, self._model.endpoint or self._model.provider
        for position, parameters in list(enumerate(self._variants(question)))[self._accepted :]:
            try:
                completion = self._send(question, parameters)
            except library.APIStatusError as error:
                if (status := error.status_code) not in _NOT_UNDERSTOOD:
                    raise self._failure(f"{where} answered with status {status}", status) from None
            except library.APITimeoutError:
                raise OutageError(f"{where} did not answer within {self._model.timeout:g} s") from None
            except library.APIConnectionError:
                raise OutageError(f"{where} cannot be reached") from None
            except (library.APIError, AttributeError, LookupError, TypeError, ValueError):
                raise OutageError(f"{where} did not answer as a chat service does") from None
            else:
                self._accepted = position
                return completion
        raise CallError(
            f"{where} rejected the request (status {status}): check the model and its context size"
        )

    def _failure(self, message: str, status: int) -> CallError:
        if status in (401, 402, 403):
            return RefusalError(f"{message}: check {self._variables}")
        if status in (404, 405) or status < 400:
            return RefusalError(f"{message}: check the address and the name of the model")
        return OutageError(message) if status in (408, 429) or status >= 500 else CallError(message)

    def _variants(self, question: Question) -> list[dict[str, Any]]:
        raise NotImplementedError

    def _send(self, question: Question, parameters: dict[str, Any]) -> Completion:
        raise NotImplementedError


class _OpenAI(_Service):
    def __init__(self, model: LanguageModel) -> None:
        require("endpoint", "a model behind an OpenAI-compatible endpoint", "openai")
        import openai

        super().__init__(model, openai, openai.OpenAI, "OPENAI_API_KEY")

    def _variants(self, question: Question) -> list[dict[str, Any]]:
        schema = {"name": question.form.task, "schema": question.form.schema(), "strict": True}
        structured = {"response_format": {"type": "json_schema", "json_schema": schema}}
        usual = {"max_tokens": self._model.reply_tokens, "temperature": 0}
        reasoning = {"max_completion_tokens": max(self._model.reply_tokens, _REASONING_TOKENS)}
        return [structured | usual, structured | reasoning, usual]

    def _send(self, question: Question, parameters: dict[str, Any]) -> Completion:
        reply = self._client.chat.completions.create(
            model=self._model.name, messages=question.messages, **parameters
        )
        choice, usage = reply.choices[0], reply.usage
        asked, answered = (
            (int(usage.prompt_tokens or 0), int(usage.completion_tokens or 0)) if usage else (0, 0)
        )
        return Completion(
            str(choice.message.content or ""), asked, answered, choice.finish_reason == "length"
        )


class _Anthropic(_Service):
    def __init__(self, model: LanguageModel) -> None:
        require("anthropic", "a model of Anthropic's", "anthropic")
        import anthropic

        super().__init__(model, anthropic, anthropic.Anthropic, "ANTHROPIC_API_KEY")

    def _variants(self, question: Question) -> list[dict[str, Any]]:
        schema = self._library.transform_schema(question.form.schema())
        return [{"output_config": {"format": {"type": "json_schema", "schema": schema}}}, {}]

    def _send(self, question: Question, parameters: dict[str, Any]) -> Completion:
        reply = self._client.messages.create(
            model=self._model.name,
            system=question.form.instructions,
            messages=question.messages[1:],
            max_tokens=self._model.reply_tokens,
            **parameters,
        )
        text, usage = "".join(block.text for block in reply.content if block.type == "text"), reply.usage
        return Completion(
            text, int(usage.input_tokens), int(usage.output_tokens), reply.stop_reason == "max_tokens"
        )


class _Local:
    """Runs on a GPU when there is one. Code that comes with a model is never run."""

    def __init__(self, model: LanguageModel) -> None:
        require("transformers", "a local language model", "torch", "transformers")
        from transformers import pipeline

        self._model = model
        try:
            loaded = pipeline("text-generation", model.name, trust_remote_code=False)
        except Exception as error:  # the hub, the tokeniser and torch each raise their own
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"the model {model.name} cannot be loaded ({cause}). Check its name, or pass a folder; "
                "for a server's model, pass --llm-endpoint or --llm-provider"
            ) from error
        self._network: Any = loaded.model.float() if loaded.device.type == "cpu" else loaded.model
        self._tokeniser = cast(Any, loaded.tokenizer)
        if not self._tokeniser.chat_template:
            raise ModelError(f"the model {model.name} has no chat template: choose an instruction-tuned one")

    def __call__(self, question: Question) -> Completion:
        # Nothing holds a local model to the schema, so its reply is begun for it.
        begun = f'{{"{next(iter(question.form.reply.model_fields))}":'
        try:
            prompt = self._tokeniser.apply_chat_template(
                [*question.messages, {"role": "assistant", "content": begun}],
                continue_final_message=True,
                return_dict=True,
                return_tensors="pt",
            ).to(self._network.device)
            [tokens] = self._network.generate(
                **prompt,
                do_sample=False,
                repetition_penalty=1.1,
                max_new_tokens=self._model.reply_tokens,
                max_time=self._model.timeout,
                stop_strings=["}"],
                tokenizer=self._tokeniser,
            )
        except Exception as error:  # templates and torch each raise their own
            raise OutageError(f"the model {self._model.name} failed with {type(error).__name__}") from None
        asked = prompt["input_ids"].shape[1]
        text = begun + self._tokeniser.decode(tokens[asked:], skip_special_tokens=True)
        return Completion(text, asked, len(tokens) - asked, len(tokens) - asked >= self._model.reply_tokens)


def connect(model: LanguageModel) -> Client:
    if model.provider == Provider.TRANSFORMERS:
        return _Local(model)
    return _OpenAI(model) if model.provider == Provider.OPENAI else _Anthropic(model)
