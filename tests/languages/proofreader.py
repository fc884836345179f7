"""Watches a stage that speaks the pseudo-language, and lists what is wrong with each screen."""

import logging
import re
import threading
from contextlib import contextmanager
from unittest.mock import patch

from babel import Locale
from matplotlib.text import Text

from bot.runtime.processes import Workers
from bot.ui import render
from friendless import pseudo, wording
from tests.languages import proofreading
from tests.languages.marked import marked


class Proofreader(logging.Handler):
    def __init__(self):
        super().__init__()
        self.faults = {}  # with the step at which each was first seen
        self.names, self.charts_read = proofreading.Names(), 0
        self._step, self._read = "before the first step", 0
        self._requests, self._drawn, self._cuts = [], [], []
        self.english = {text for each in marked() for text in (each.text, each.plural)}

    def allow(self, *names):
        self.names.words.update(word for name in names for word in re.findall(r"[A-Za-z]+", name))

    def allow_whole(self, *phrases):
        self.names.phrases += phrases

    def follow(self, stage):
        self._requests = stage.env.http_requests

    def begin(self, step, unread=False):
        """Reads the step before this one. Pass `unread` if the coming one is meant to be in a real language."""
        bodies = [each.json for each in self._requests[self._read :] if not each.path.endswith("/commands")]
        if self._step:
            found = [fault for body in bodies for fault in proofreading.faults_in_request(body, self.names)]
            found += [fault for text in self._drawn for fault in proofreading.faults_in_chart_text(*text, self.names)]
            for fault in (*found, *self._cuts):
                self.faults.setdefault(fault, self._step)
            self.charts_read += bool(self._drawn)
        self._step, self._read, self._drawn, self._cuts = not unread and step, len(self._requests), [], []

    def report(self):
        self.begin("after the last step")
        return [f"{step}: {fault}" for fault, step in self.faults.items()]

    def emit(self, record):
        self._cuts.append(f"{record.getMessage()}, at {self._step}")

    @contextmanager
    def watching(self):
        draw, lengthened, one_at_a_time = Text.draw, pseudo.lengthened, threading.Lock()

        def draw_and_note(text, renderer):
            draw(text, renderer)
            if text.get_visible() and text.get_text().strip():
                self._drawn.append((text.get_text(), text.get_window_extent(renderer), text.figure.bbox.frozen()))

        def lengthen_and_check(sentence):
            if sentence not in self.english:
                self.faults.setdefault(f"passed to gettext, but in no catalogue: {sentence!r}", self._step)
            return lengthened(sentence)

        def run_here(workers, job):
            with one_at_a_time:
                return job()

        level = render.log.level
        render.log.setLevel(logging.DEBUG)
        render.log.addHandler(self)
        try:
            with (
                patch.object(Workers, "_run_on_own_worker", run_here),  # where the patches below can see it
                patch.object(Text, "draw", draw_and_note),
                patch.object(pseudo, "lengthened", lengthen_and_check),
                # Babel's dates and lists come out in Greek, so that an English month or "and" is known to be ours.
                patch.object(wording, "_locale", _greek_for_pseudo(wording._locale)),
            ):
                yield self
        finally:
            render.log.removeHandler(self)
            render.log.setLevel(level)


def _greek_for_pseudo(locale_of):
    greek = Locale.parse("el")
    return lambda language: greek if language == pseudo.PSEUDO else locale_of(language)
