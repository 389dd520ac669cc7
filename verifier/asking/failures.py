"""Why a question has no reading."""

from ..text.failures import UnmodelledError


class UnaskableError(UnmodelledError):
    """This is what the words mean, and it cannot be asked. No less likely parse may answer in its place."""


class RefusalError(Exception):
    """`at` is the index of the first word that no reading gets past, where there is one."""

    def __init__(self, cause: str, at: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.at = cause, at
