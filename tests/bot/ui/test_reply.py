import pytest

from bot.ui.controls import button
from bot.ui.reply import Reply


@pytest.mark.parametrize(
    ("labels", "kept", "folded"), [("abcde", "abcde", ""), ("abcdef", "abcd", "ef"), ("abcdefgh", "abcde", "fgh")]
)
def test_the_last_buttons_move_into_a_menu(labels, kept, folded):
    reply = Reply(None, controls=[button(label, "act", label) for label in labels]).item(
        "A game", button("Play", "play")
    )
    controls = reply.fold_buttons().controls
    assert "".join(each.label for each in controls[: len(kept)]) == kept
    options = [option for menu in controls[len(kept) :] for option in menu.options]
    assert [(each.label, each.value) for each in options] == [(label, f"friendless|act|{label}") for label in folded]
