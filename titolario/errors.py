"""Errors whose message is written for the user."""


class TitolarioError(Exception):
    """Base of every error that Titolario raises on purpose."""


class InputError(TitolarioError):
    """A file or a row cannot be read. The message gives the cause; the caller adds the name."""


class UsageError(TitolarioError):
    """The call itself is wrong: an unknown query, a missing parameter, a bad setting."""


class NotFoundError(TitolarioError):
    """The store holds nothing under that identifier."""


class StoreError(TitolarioError):
    """The store cannot be opened, or refused a statement."""


class ConflictError(StoreError):
    """Another command changed what a statement was reading. Asking again can succeed."""


class TimeLimitError(StoreError):
    """A query ran for longer than its caller allows."""


class ModelError(TitolarioError):
    """A model, or the extra that runs it, is not available."""


class WorkerError(TitolarioError):
    """Work that was given to other processes, or to a Ray cluster, cannot be done."""
