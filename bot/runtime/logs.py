"""Logging to standard error, with secrets blanked out whichever library writes them."""

import logging
from collections.abc import Iterable


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def start_logging(level: str, secrets: Iterable[str | None] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # Libraries stay at warnings: below that they log usernames, and the tokens of interactions.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for ours in ("bot", "cogs", "storage"):
        logging.getLogger(ours).setLevel(level.upper())
